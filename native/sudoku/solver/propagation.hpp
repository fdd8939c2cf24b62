// The deductions made between guesses: singles and locked candidates, on the layout of board.hpp.
#pragma once

// The first rules take any vector `V` of words.

// All nine bits of each row that is not empty.
template <class V>
V rows_with_any(V words) {
    const V carries = (words + kBand) & kSpares;
    return carries - (carries >> 9);
}

// Without the lowest bit of each row. The spare bits stop an empty row from borrowing.
template <class V>
V beyond_first_in_row(V words) {
    return words & (words + kBand);
}

// Within a band a digit takes each row once and each box once: a permutation of the 3x3 table of
// row-box crossings. A crossing survives if the 2x2 table left without its row and box has a full diagonal.
// This finds pointing and claiming along rows, and makes a single in a box a single in its row.
template <class V>
V filter_band(V words) {
    const uint32_t low_two = 0333 * kEachRow;
    const V open = (((words & low_two) + low_two) | words) & (0444 * kEachRow);
    const V next = open >> kRowStride | open << 2 * kRowStride;
    const V last = open << kRowStride | open >> 2 * kRowStride;
    const V neighbours = (next & last >> 3) | (last & next >> 3);  // Boxes 1 and 2; boxes 2 and 3.
    const V ends = (next & last >> 6) | (last & next >> 6);        // Boxes 1 and 3.
    const V kept = open & (neighbours << 6 | neighbours >> 3 | ends << 3);
    return words & ((kept << 1) - (kept >> 2));
}

// Each column takes the bit of the next column in its box.
template <class V>
V next_column(V columns) {
    return (columns >> 1 & 0333u) | (columns << 2 & 0444u);
}

template <class V>
V in_every_row(V columns) {
    return columns | columns << kRowStride | columns << 2 * kRowStride;
}

// Only the first row of the result counts.
template <class V>
V columns_with_any(V words) {
    return words | words >> kRowStride | words >> 2 * kRowStride;
}

// The same rule turned on its side, for the 3x3 table of band-column crossings in each stack.
inline void filter_stacks(Board& board) {
    Lanes open[4], next[4];
    for (int i = 0; i < 4; ++i) {
        open[i] = columns_with_any(board.part[i]);
        next[i] = next_column(open[i]);
    }
    for (int band = 0; band < 3; ++band) {
        const int a = (band + 1) % 3, b = (band + 2) % 3;
        const Lanes kept = next_column((open[a] & next[b]) | (open[b] & next[a]));
        board.part[band] = board.part[band] & in_every_row(kept);
    }
    const Lanes nine = open[kNinePart], next_nine = next[kNinePart];
    const Lanes kept = next_column((pick<1, 2, 0, 0>(nine, nine) & pick<2, 0, 1, 1>(next_nine, next_nine)) |
                                   (pick<2, 0, 1, 1>(nine, nine) & pick<1, 2, 0, 0>(next_nine, next_nine)));
    board.part[kNinePart] = board.part[kNinePart] & in_every_row(kept);
}

// A cell with one digit clears that digit from the rest of its row. Returns bits that show a contradiction.
inline Lanes apply_naked_singles(Board& board) {
    const Tally tally = board.tally();
    const Board shared = Board::everywhere(tally.twice);
    Lanes broken = tally.once ^ splat(kBand);
    for (int i = 0; i < 4; ++i) {
        const Lanes singles = board.part[i] & ~shared.part[i];
        broken = broken | beyond_first_in_row(singles);
        board.part[i] = (board.part[i] & ~rows_with_any(singles)) | singles;
    }
    return broken;
}

// A digit with one place in a row clears the other digits from that cell. Returns as above.
inline Lanes apply_hidden_singles(Board& board) {
    Board singles;
    for (int i = 0; i < 4; ++i) {
        singles.part[i] = board.part[i] & ~rows_with_any(beyond_first_in_row(board.part[i]));
    }
    const Tally tally = singles.tally();
    const Board taken = Board::everywhere(tally.once);
    for (int i = 0; i < 4; ++i) board.part[i] = (board.part[i] & ~taken.part[i]) | singles.part[i];
    return tally.twice;
}

// Applies the rules until none changes the board. False on a contradiction.
[[gnu::flatten]] inline bool propagate(Board& result) {
    Board board = result;
    while (true) {
        Lanes broken = apply_naked_singles(board);
        for (Lanes& part : board.part) part = filter_band(part);
        filter_stacks(board);
        // A digit with no way through one band now has none through the others.
        broken = broken | is_zero(board.part[0]) | is_zero(board.part[kNinePart]);
        broken = broken | apply_hidden_singles(board);
        if (any(broken)) return false;
        Lanes changed = splat(0);
        for (int i = 0; i < 4; ++i) changed = changed | (board.part[i] ^ result.part[i]);
        result = board;
        if (!any(changed)) return true;
    }
}
