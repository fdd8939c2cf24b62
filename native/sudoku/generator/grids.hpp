// Puzzles, random solved grids, and random disguises.
#pragma once

#include <algorithm>

#include "common/random.hpp"
#include "sudoku/canonical.hpp"

namespace rizume::sudoku {

struct Puzzle {
    int clue_count() const { return static_cast<int>(givens.size() - std::ranges::count(givens, 0)); }

    ClassicGrid givens, solution;
};

// Relabels the digits, and if `moves_cells` also shuffles the lines.
Transformation random_disguise(Random& random, bool moves_cells);

// No digit and no cell is favoured over another.
ClassicGrid random_solved_grid(const Solver& solver, Random& random);

}  // namespace rizume::sudoku
