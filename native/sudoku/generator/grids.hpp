// Random solved grids.
#pragma once

#include "common/random.hpp"
#include "sudoku/solver/solver.hpp"

namespace rizume::sudoku {

// No digit and no cell is favoured over another.
ClassicGrid random_solved_grid(const Solver& solver, Random& random);

}  // namespace rizume::sudoku
