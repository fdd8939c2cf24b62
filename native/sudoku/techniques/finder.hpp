// What every technique finder takes, and the registry of their names.
#pragma once

#include <map>
#include <string>

#include "common/budget.hpp"
#include "sudoku/step.hpp"

namespace rizume::sudoku {

// Which form of its pattern a finder looks for. Each finder reads only the options that concern it.
struct Options {
    int size = 0;    // Cells in a subset, lines in a fish, and so on.
    int houses = 0;  // A mask of HouseKind.
    int locked = 0;  // Only subsets that lie in two houses and clear both.
};

// Gathers the steps that a finder offers.
class Findings {
  public:
    Findings(size_t wanted, Budget& budget) : wanted_(wanted), budget_(budget) {}

    // Ignores a step that changes nothing. True once the finder should stop.
    bool offer(Step&& step) {
        if (!step.place.empty() || !step.remove.empty()) steps.push_back(std::move(step));
        return steps.size() >= wanted_;
    }

    Budget& budget() { return budget_; }

    std::vector<Step> steps;

  private:
    size_t wanted_;
    Budget& budget_;
};

using Finder = void(const Position&, const Options&, Findings&);

Finder find_last_cell, find_hidden_single, find_naked_single;
Finder find_pointing, find_claiming;
Finder find_naked_subset, find_hidden_subset;

// A finder in one of its forms.
struct Rung {
    // Throws std::invalid_argument for an unknown name or a value out of range.
    Rung(const std::string& finder_name, const std::map<std::string, int>& named_options);

    Finder* find;
    Options options;
};

}  // namespace rizume::sudoku
