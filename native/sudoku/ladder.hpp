// Solving by reasoning: take the easiest step on offer, then start again from the easiest technique.
#pragma once

#include <optional>

#include "sudoku/techniques/finder.hpp"

namespace rizume::sudoku {

struct Path {
    std::vector<Step> steps;
    bool solved = false;
    bool gave_up = false;
};

class Ladder {
  public:
    explicit Ladder(std::vector<Rung> rungs) : rungs_(std::move(rungs)) {}

    std::optional<Step> easiest_step(const Position& position, Budget& budget) const;
    Path climb(Position position, Budget& budget) const;

  private:
    std::vector<Rung> rungs_;
};

}  // namespace rizume::sudoku
