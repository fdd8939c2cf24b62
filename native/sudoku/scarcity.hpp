// How few singles a person has to choose from, along paths picked at random.
#pragma once

#include "sudoku/ladder.hpp"

namespace rizume::sudoku {

// One placement: the open cells just before it, and how many of them were singles.
struct Moment {
    uint8_t open, singles;
    uint8_t in_block, in_line, naked;  // A cell may be a single in several ways.
};

// Fills the grid `walks` times, each time by singles drawn at random from fixed seeds. Where there is no single,
// a walk takes the next steps of `path`, which must start from `position`.
std::vector<Moment> sample_moments(const Position& position, const Path& path, int walks, int policy);

}  // namespace rizume::sudoku
