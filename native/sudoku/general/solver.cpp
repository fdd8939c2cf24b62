#include "sudoku/general/solver.hpp"

#include <algorithm>

namespace rizume::sudoku::general {
namespace {

bool at_most_one(Mask mask) { return !without_lowest(mask); }

}  // namespace

Solver::Solver(int size, const std::vector<std::vector<int>>& houses)
    : size_(size),
      cell_count_(size * size),
      house_count_(static_cast<int>(houses.size())),
      demand_count_(cell_count_ + house_count_ * size),
      seats_(cell_count_),
      overlaps_(house_count_ * house_count_),
      digits_(cell_count_) {
    for (int house = 0; house < house_count_; ++house) {
        for (int at = 0; at < size; ++at) {
            house_cells_.push_back(houses[house][at]);
            Seats& own = seats_[houses[house][at]];
            own.seats[own.count++] = {house, cell_count_ + house * size, bit(at)};
        }
    }
    for (const Seats& own : seats_) {
        for (const Seat& one : own) {
            for (const Seat& other : own) overlaps_[one.house * house_count_ + other.house] |= one.bit;
        }
    }
}

void Solver::enter_level(size_t depth) {
    if (levels_.size() < (depth + 1) * demand_count_) levels_.resize((depth + 1) * demand_count_);
    options_ = &levels_[depth * demand_count_];
    forced_.clear();
    narrowed_.clear();
}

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
        if (demand >= cell_count_) narrowed_.push_back(demand);
    } else if (left) {
        forced_.push_back(demand);
    } else {
        ++failures_[demand];
    }
    return left;
}

inline bool Solver::remove(Option option) {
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

// Where all of a digit's places in one house lie in another, the rest of that one loses the digit.
bool Solver::settle(int demand) {
    const Mask places = options_[demand];
    if (at_most_one(places)) return true;
    const int house = (demand - cell_count_) / size_, digit = (demand - cell_count_) % size_;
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
        if (options_[demand] && !(forced ? place(first_option(demand)) : settle(demand))) return false;
    }
    return true;
}

Solver::Option Solver::first_option(int demand) const {
    const int first = lowest(options_[demand]);
    if (demand < cell_count_) return {demand, first};
    const int digit = (demand - cell_count_) % size_;
    return {house_cells_[demand - cell_count_ - digit + first], digit};
}

// The fewest options for its failures (Boussemart and others, 2004), or -1 when every demand is met.
int Solver::tightest_demand() const {
    int best = -1;
    uint64_t best_options = 1, best_failures = 0;
    for (int demand = 0; demand < demand_count_; ++demand) {
        // An open demand has at least two options, which rules most out uncounted.
        if (2 * best_failures >= best_options * failures_[demand] || !options_[demand]) continue;
        const uint64_t options = count(options_[demand]);
        if (options * best_failures >= best_options * failures_[demand]) continue;
        best = demand;
        best_options = options;
        best_failures = failures_[demand];
    }
    return best;
}

void Solver::solve(std::span<const uint8_t> givens, std::span<const Mask> marks, uint64_t limit,
                   Budget& budget, Solutions& found, uint64_t most_guesses) {
    found.count = 0;
    found.gave_up = false;
    found.first.clear();
    found.second.clear();
    guesses_.clear();
    uint64_t guesses_left = most_guesses;
    for (bool alive = start(givens, marks);;) {
        if (const int demand = alive ? tightest_demand() : -1; demand >= 0) {
            found.gave_up = guesses_left-- == 0 || budget.spent(size_ / 4);
            if (found.gave_up) return;
            guesses_.push_back(first_option(demand));
            enter_level(guesses_.size());
            std::copy_n(options_ - demand_count_, demand_count_, options_);
            alive = place(guesses_.back()) && propagate();
            continue;
        }
        if (alive) {
            if (found.count < 2) (found.count ? found.second : found.first) = digits_;
            if (++found.count >= limit) return;
            guesses_left = most_guesses;
        }
        if (guesses_.empty()) return;
        const Option tried = guesses_.back();
        guesses_.pop_back();
        enter_level(guesses_.size());
        alive = remove(tried) && propagate();
    }
}

std::vector<Mask> Solver::candidates(std::span<const uint8_t> givens, std::span<const Mask> marks) {
    if (!start(givens, marks)) return {};
    std::vector<Mask> masks(options_, options_ + cell_count_);
    for (int cell = 0; cell < cell_count_; ++cell) {
        if (!masks[cell]) masks[cell] = bit(digits_[cell] - 1);
    }
    return masks;
}

}  // namespace rizume::sudoku::general
