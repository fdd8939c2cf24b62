// What follows from a choice: singles, intersections and pairs.
#include <algorithm>

#include "sudoku/general/solver.hpp"

namespace rizume::sudoku::general {
namespace {

bool at_most_one(Mask mask) { return !without_lowest(mask); }

}  // namespace

bool Solver::start(std::span<const uint8_t> givens, std::span<const Mask> marks) {
    enter_level(0);
    std::fill_n(options_, demand_count_, 0);
    std::ranges::copy(givens, digits_.begin());
    failures_.assign(demand_count_, 1);
    used_.assign(house_count_, 0);
    const Mask every = low_bits(size_);
    for (int cell = 0; cell < cell_count_; ++cell) {
        if (!givens[cell]) continue;
        const Mask given = bit(givens[cell] - 1);
        if (!marks.empty() && !(marks[cell] & given)) return false;
        for (const Seat& seat : seats_[cell]) {
            if (used_[seat.house] & given) return false;
            used_[seat.house] |= given;
        }
    }
    for (int cell = 0; cell < cell_count_; ++cell) {
        if (givens[cell]) continue;
        Mask left = marks.empty() ? every : marks[cell] & every;
        for (const Seat& seat : seats_[cell]) left &= ~used_[seat.house];
        if (!left) return false;
        options_[cell] = left;
        if (at_most_one(left)) forced_.push_back(cell);
        if (is_pair(left)) narrowed_.push_back(cell);
        for (const Seat& seat : seats_[cell]) {
            for (const int digit : bits(left)) options_[seat.demands + digit] |= seat.bit;
        }
    }
    for (int house = 0; house < house_count_; ++house) {
        for (const int digit : bits(every & ~used_[house])) {
            const int demand = cell_count_ + house * size_ + digit;
            if (!options_[demand]) return false;
            (at_most_one(options_[demand]) ? forced_ : narrowed_).push_back(demand);
        }
    }
    return propagate();
}

inline bool Solver::narrow(int demand, Mask lost) {
    const Mask left = options_[demand] &= ~lost;
    if (!at_most_one(left)) {
        const Mask beyond_two = without_lowest(without_lowest(left));
        const bool few = at_most_one(beyond_two);
        pressure_ += !beyond_two ? 16 : few ? 5 : 1;
        if (demand < cell_count_ ? !beyond_two : few) narrowed_.push_back(demand);
    } else if (left) {
        forced_.push_back(demand);
    } else {
        ++failures_[demand];
    }
    return left;
}

bool Solver::remove(Option option) {
    if (!narrow(option.cell, bit(option.digit))) return false;
    for (const Seat& seat : seats_[option.cell]) {
        if (!narrow(seat.demands + option.digit, seat.bit)) return false;
    }
    return true;
}

bool Solver::remove_from_house(int house, int digit, Mask places) {
    for (const int at : bits(places)) {
        if (!remove({house_cells_[house * size_ + at], digit})) return false;
    }
    return true;
}

bool Solver::place(Option option) {
    const auto [cell, digit] = option;
    for (const int other : bits(options_[cell] & ~bit(digit))) {
        if (!remove({cell, other})) return false;
    }
    for (const Seat& seat : seats_[cell]) {
        if (!remove_from_house(seat.house, digit, options_[seat.demands + digit] & ~seat.bit)) return false;
        options_[seat.demands + digit] = 0;
    }
    options_[cell] = 0;
    digits_[cell] = static_cast<uint8_t>(digit + 1);
    return true;
}

bool Solver::use_naked_pair(int cell) {
    const Mask pair = options_[cell];
    const int one = lowest(pair), other = highest(pair);
    for (const Seat& seat : seats_[cell]) {
        const Mask* places = &options_[seat.demands];
        for (const int at : bits(places[one] & places[other] & ~seat.bit)) {
            if (options_[house_cells_[seat.house * size_ + at]] != pair) continue;
            for (const int digit : {one, other}) {
                if (!remove_from_house(seat.house, digit, places[digit] & ~(seat.bit | bit(at))))
                    return false;
            }
            break;
        }
    }
    return true;
}

bool Solver::use_hidden_pair(int house, int digit) {
    const Mask* places = &options_[cell_count_ + house * size_];
    const int* cells = &house_cells_[house * size_];
    const int one = cells[lowest(places[digit])], other = cells[highest(places[digit])];
    for (const int partner : bits(options_[one] & options_[other] & ~bit(digit))) {
        if (places[partner] != places[digit]) continue;
        for (const int cell : {one, other}) {
            for (const int lost : bits(options_[cell] & ~(bit(digit) | bit(partner)))) {
                if (!remove({cell, lost})) return false;
            }
        }
        break;
    }
    return true;
}

bool Solver::settle(int demand) {
    const Mask places = options_[demand];
    if (at_most_one(places)) return true;
    if (demand < cell_count_) return use_naked_pair(demand);
    const int house = (demand - cell_count_) / size_, digit = (demand - cell_count_) % size_;
    if (is_pair(places) && !use_hidden_pair(house, digit)) return false;
    // Where all of a digit's places in one house lie in another, the rest of that one loses the digit.
    for (const Seat& seat : seats_[house_cells_[house * size_ + lowest(places)]]) {
        if (places & ~overlaps_[house * house_count_ + seat.house] || seat.house == house) continue;
        const Mask outside = options_[seat.demands + digit] & ~overlaps_[seat.house * house_count_ + house];
        if (!remove_from_house(seat.house, digit, outside)) return false;
    }
    return true;
}

bool Solver::propagate() {
    while (!forced_.empty() || !narrowed_.empty()) {
        const bool forced = !forced_.empty();
        std::vector<int>& waiting = forced ? forced_ : narrowed_;
        const int demand = waiting.back();
        waiting.pop_back();
        if (options_[demand] &&
            !(forced ? place(option_of(demand, lowest(options_[demand]))) : settle(demand)))
            return false;
    }
    return true;
}

Solver::Option Solver::option_of(int demand, int index) const {
    if (demand < cell_count_) return {demand, index};
    const int digit = (demand - cell_count_) % size_;
    return {house_cells_[demand - cell_count_ - digit + index], digit};
}

}  // namespace rizume::sudoku::general
