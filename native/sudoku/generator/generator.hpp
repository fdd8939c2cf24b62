// Makes puzzles to order, by local search over the clues.
#pragma once

#include <optional>

#include "common/random.hpp"
#include "sudoku/ladder.hpp"
#include "sudoku/solver/solver.hpp"

namespace rizume::sudoku {

struct Order {
    // Cells that are clues or blanks together. They partition the grid.
    std::vector<std::vector<int>> orbits;
    int fewest_clues = 0, most_clues = 81;
    bool minimal = false;
    // If present, it must solve the puzzle.
    std::optional<Ladder> ladder;
};

struct Puzzle {
    ClassicGrid givens, solution;
};

// One attempt, of bounded length. The result depends on `random` alone, unless the budget runs out.
std::optional<Puzzle> attempt(const Geometry& geometry, const Order& order, Random& random, Budget& budget);

}  // namespace rizume::sudoku
