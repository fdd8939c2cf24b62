// The pattern behind naked subsets, hidden subsets and fish: in some table, n lines whose entries all fall in
// n cross-lines. The n lines use those cross-lines up, so no other line can have an entry there.
#pragma once

#include "sudoku/position.hpp"

namespace rizume::sudoku::inline RIZUME_GRIDS {

// One mask of cross-lines for each line.
using Table = std::array<Mask, kMaxSize>;

inline Table digits_by_place(const Position& position, int house) {
    Table table{};
    const std::vector<int>& cells = position.geometry().houses[house].cells;
    for (size_t place = 0; place < cells.size(); ++place) table[place] = position.digits(cells[place]);
    return table;
}

namespace detail {

template <class Visit>
bool extend_set(const Table& table, Mask unused, int needed, int width, Mask lines, Mask crossed,
                Visit& visit) {
    if (needed == 0) return count(crossed) == width && visit(lines, crossed);
    for (const int line : bits(unused)) {
        unused &= ~bit(line);
        const Mask wider = crossed | table[line];
        if (count(wider) <= width &&
            extend_set(table, unused, needed - 1, width, lines | bit(line), wider, visit)) {
            return true;
        }
    }
    return false;
}

}  // namespace detail

// Calls visit(lines, cross_lines) for each choice of `size` lines that spans exactly `size + spare`
// cross-lines, until it returns true. Lines with fewer than two entries are singles, and take no part.
template <class Visit>
bool for_each_locked_set(const Table& table, int size, int spare, Visit&& visit) {
    Mask usable = 0;
    for (int line = 0; line < kMaxSize; ++line) {
        if (without_lowest(table[line]) && count(table[line]) <= size + spare) usable |= bit(line);
    }
    return size > 0 && count(usable) >= size &&
           detail::extend_set(table, usable, size, size + spare, 0, 0, visit);
}

}  // namespace rizume::sudoku::inline RIZUME_GRIDS
