// An exhaustive search over the taut solutions of a Numberlink board.
//
// Two small changes keep a solution valid: cutting a U-turn short, and pushing a corner across an empty cell.
// A solution is taut if it has no U-turn and no corner that can be pushed in one chosen direction. Every solution
// becomes taut after enough changes, and the last change leaves an empty cell. So:
//
//   - a board without a taut solution has none at all;
//   - a board with just one is unique, unless one of those changes can be undone in it.
#pragma once

#include <cstdint>
#include <vector>

#include "common/budget.hpp"

namespace rizume::numberlink {

constexpr int kMaxSide = 200;

// Row by row, with 0 for a blank. Labels count from 1 without gaps, and each is in two cells.
struct Board {
    int width, height;
    std::vector<int> labels;
};

// For each cell, the neighbours that its line goes on to.
constexpr uint8_t kRight = 1, kDown = 2;
using Links = std::vector<uint8_t>;

struct Query {
    bool fill = false;  // Only solutions that use every cell.
    size_t wanted = 1;
    uint64_t most_nodes = UINT64_MAX;
};

struct Findings {
    std::vector<Links> solutions;
    bool exhausted = false;  // There is no other taut solution.
    uint64_t nodes = 0;
};

// The result depends only on the board and the query, unless the budget runs out.
Findings search(const Board& board, const Query& query, Budget& budget);

}  // namespace rizume::numberlink
