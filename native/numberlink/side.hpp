// The four sides from which a sweep can start.
#pragma once

#include <algorithm>

#include "numberlink/search.hpp"

namespace rizume::numberlink {

// The board as seen from one of its sides.
struct Side {
    bool transposed, upside_down;

    int source(const Board& board, int row, int column) const {
        if (upside_down) row = (transposed ? board.width : board.height) - 1 - row;
        return transposed ? column * board.width + row : row * board.width + column;
    }

    Board view(const Board& board) const {
        Board seen{transposed ? board.height : board.width, transposed ? board.width : board.height, {}};
        for (int row = 0; row < seen.height; ++row) {
            for (int column = 0; column < seen.width; ++column)
                seen.labels.push_back(board.labels[source(board, row, column)]);
        }
        return seen;
    }

    Links restore(const Board& board, const Links& seen) const {
        Links links(seen.size());
        const int width = transposed ? board.height : board.width;
        const auto link = [&](int one, int other) {
            links[std::min(one, other)] |= one / board.width == other / board.width ? kRight : kDown;
        };
        for (int index = 0; index < static_cast<int>(seen.size()); ++index) {
            const int row = index / width, column = index % width;
            if (seen[index] & kRight) link(source(board, row, column), source(board, row, column + 1));
            if (seen[index] & kDown) link(source(board, row, column), source(board, row + 1, column));
        }
        return links;
    }
};

}  // namespace rizume::numberlink
