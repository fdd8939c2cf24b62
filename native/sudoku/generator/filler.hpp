// Moves among unique puzzles that keep their clues in a pattern, and change only the digits.
#pragma once

#include "sudoku/generator/generator.hpp"

namespace rizume::sudoku {

class Filler {
  public:
    Filler(const ClassicGrid& pattern, Random& random, Budget& budget);

    std::optional<Puzzle> first();
    std::optional<Puzzle> neighbour(Puzzle puzzle, bool easier);

  private:
    bool scatter(ClassicGrid& givens, std::span<const int> cells);
    int redraw_a_clue(ClassicGrid& givens);
    std::optional<Puzzle> if_unique(const ClassicGrid& givens);

    ClassicGrid pinned_{};
    std::vector<int> free_cells_;
    std::vector<int> weights_;
    Random& random_;
    Budget& budget_;
    const Solver& solver_ = solvers().front();
};

}  // namespace rizume::sudoku
