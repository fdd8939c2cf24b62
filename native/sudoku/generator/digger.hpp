// Moves among unique puzzles that take clues away and add others, an orbit at a time.
#pragma once

#include "sudoku/generator/generator.hpp"

namespace rizume::sudoku {

class Digger {
  public:
    Digger(const Order& order, Random& random, Budget& budget);

    std::optional<Puzzle> first();
    std::optional<Puzzle> neighbour(Puzzle puzzle, bool easier);

    // Whether a unique puzzle stays unique without these clues.
    bool can_spare(const Puzzle& puzzle, std::span<const int> cells);

  private:
    void dig(Puzzle& puzzle, int down_to);
    bool add_orbit(Puzzle& puzzle);
    void replace_orbits(Puzzle& puzzle);
    const std::vector<int>& orbit_telling_apart(const ClassicGrid& one, const ClassicGrid& other);

    const Order& order_;
    Random& random_;
    Budget& budget_;
    const Solver& solver_ = solvers().front();
    std::vector<int> orbit_order_;
};

}  // namespace rizume::sudoku
