// The exhaustive solver for any geometry up to 25x25. It knows a grid only by its houses.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "common/bits.hpp"
#include "common/budget.hpp"

namespace rizume::sudoku::general {

struct Solutions {
    uint64_t count = 0;
    bool gave_up = false;
    // Each is empty unless that many were found.
    std::vector<uint8_t> first, second;
};

// Holds scratch memory, so it serves one thread. No call's result depends on an earlier call.
class Solver {
  public:
    static constexpr int kLargest = 25;
    static constexpr int kMostHousesOfCell = 5;
    static constexpr uint64_t kNoLimit = std::numeric_limits<uint64_t>::max();

    // Each house has `size` different cells.
    Solver(int size, const std::vector<std::vector<int>>& houses);

    int size() const { return size_; }

    // Counts solutions up to `limit`. `marks` is empty, or a mask a cell that binds the solution.
    // Gives up when the budget is spent, or after `most_guesses` in a row have found no solution.
    void solve(std::span<const uint8_t> givens, std::span<const Mask> marks, uint64_t limit, Budget& budget,
               Solutions& found, uint64_t most_guesses = kNoLimit);

    // Each cell's digits after singles and intersections. Empty if those meet a contradiction.
    std::vector<Mask> candidates(std::span<const uint8_t> givens, std::span<const Mask> marks);

  private:
    // Digits count from 0 here.
    struct Option {
        int cell, digit;
    };
    // A cell's house, by that house's first demand, and the cell's bit in it.
    struct Seat {
        int house, demands;
        Mask bit;
    };
    struct Seats {
        const Seat* begin() const { return seats; }
        const Seat* end() const { return seats + count; }
        int count = 0;
        Seat seats[kMostHousesOfCell]{};
    };

    bool start(std::span<const uint8_t> givens, std::span<const Mask> marks);
    bool narrow(int demand, Mask lost);
    bool remove(Option option);
    bool remove_from_house(int house, int digit, Mask places);
    bool place(Option option);
    bool settle(int demand);
    bool propagate();
    int tightest_demand() const;
    Option first_option(int demand) const;
    void enter_level(size_t depth);

    int size_, cell_count_, house_count_, demand_count_;
    std::vector<int> house_cells_;
    std::vector<Seats> seats_;
    // For houses a and b, the places of a that lie in b.
    std::vector<Mask> overlaps_;

    // A demand is that a cell holds a digit, or that a house holds a certain digit somewhere. Its mask has
    // the options left, or is 0 once it is met. Each level of the search has a mask for every demand.
    std::vector<Mask> levels_;
    Mask* options_ = nullptr;
    std::vector<Option> guesses_;
    std::vector<uint8_t> digits_;
    std::vector<Mask> used_;
    // How often each demand has been the one that could not be met, plus one.
    std::vector<uint32_t> failures_;
    // Demands with one option left, and a house's demands that may have become locked.
    std::vector<int> forced_, narrowed_;
};

}  // namespace rizume::sudoku::general
