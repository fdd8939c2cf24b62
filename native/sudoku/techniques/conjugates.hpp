// Houses with just two places for a digit: if one is false, the other is true.
#pragma once

#include <vector>

#include "sudoku/position.hpp"

namespace rizume::sudoku::inline RIZUME_GRIDS {

struct Conjugates {
    int house;
    int near, far;
};

// Each pair comes twice, once from either end.
inline std::vector<Conjugates> conjugate_pairs(const Position& position, int digit) {
    const Geometry& geometry = position.geometry();
    std::vector<Conjugates> pairs;
    pairs.reserve(2 * geometry.houses.size());
    for (int house = 0; house < geometry.house_count(); ++house) {
        const Mask places = position.places(house, digit);
        if (!is_pair(places)) continue;
        const std::vector<int>& cells = geometry.houses[house].cells;
        pairs.push_back({house, cells[lowest(places)], cells[highest(places)]});
        pairs.push_back({house, cells[highest(places)], cells[lowest(places)]});
    }
    return pairs;
}

}  // namespace rizume::sudoku::inline RIZUME_GRIDS
