// The solver's board. Each build includes it after defining its own `Lanes`.
//
// A word holds the places left for one digit in one band (three rows). Each row has a spare bit above it,
// which catches the carry when all three rows are tested by one addition.
//
//     bit  29   28 ....... 20  19   18 ....... 10   9    8  7  6   5  4  3   2  1  0
//        spare |  third row  |spare|  second row |spare|  box 3  |  box 2  |  box 1  |  first row
//
// The 27 words lie in four vectors of eight lanes, so that every rule runs on all digits at once, with no
// table look-up and no branch:
//
//     lane       0    1    2    3    4    5    6    7
//     part 0    digits 1 to 8 in the top band
//     part 1    digits 1 to 8 in the middle band
//     part 2    digits 1 to 8 in the bottom band
//     part 3    top  mid  bot  bot  top  mid  bot  bot      digit 9; the repeats keep every lane meaningful
//
// A set of cells is one vector in the shape of part 3.
#pragma once

constexpr int kRowStride = 10;
constexpr int kNinePart = 3;
constexpr uint32_t kEachRow = 1 | 1 << kRowStride | 1 << 2 * kRowStride;
constexpr uint32_t kRow = 0777;
constexpr uint32_t kBand = kRow * kEachRow;
constexpr uint32_t kSpares = (kRow + 1) * kEachRow;

using CellWords = std::array<uint32_t, 3>;
// By band and digit.
using Words = std::array<std::array<uint32_t, 9>, 3>;

struct Place {
    int band, bit;
};

constexpr Place place_of(int cell) { return {cell / 27, cell % 27 + cell % 27 / 9}; }

inline Lanes cells_of(const CellWords& words) {
    return lanes_of({words[0], words[1], words[2], words[2], words[0], words[1], words[2], words[2]});
}

inline CellWords words_of(Lanes cells) { return {cells[0], cells[1], cells[2]}; }

// Sums up, for each cell, how many digits have it.
struct Tally {
    Lanes once, twice, thrice;
};

inline Tally combine(const Tally& a, const Tally& b) {
    return {a.once | b.once, a.twice | b.twice | (a.once & b.once),
            a.thrice | b.thrice | (a.twice & b.once) | (a.once & b.twice)};
}

struct Board {
    Lanes part[4];

    // Digits count from 0 here.
    uint32_t word(int digit, int band) const {
        return digit == 8 ? part[kNinePart][band] : part[band][digit];
    }

    static Board of(const Words& words) {
        Board board;
        for (int band = 0; band < 3; ++band)
            std::memcpy(&board.part[band], words[band].data(), sizeof(Lanes));
        board.part[kNinePart] = cells_of({words[0][8], words[1][8], words[2][8]});
        return board;
    }

    Words words() const {
        Words words;
        for (int band = 0; band < 3; ++band) {
            std::memcpy(words[band].data(), &part[band], sizeof(Lanes));
            words[band][8] = word(8, band);
        }
        return words;
    }

    // Transposes as it adds, so that the three bands share the last steps. The compiler drops the counts
    // that a caller does not read.
    [[gnu::always_inline]] Tally tally() const {
        const Lanes none = splat(0);
        const Tally upper = combine({pick<0, 1, 0, 1>(part[0], part[1]), none, none},
                                    {pick<2, 3, 2, 3>(part[0], part[1]), none, none});
        const Tally lower = combine({part[2], none, none}, {pick<2, 3, 0, 1>(part[2], part[2]), none, none});
        const Tally half = combine(
            {pick<0, 2, 0, 0>(upper.once, lower.once), pick<0, 2, 0, 0>(upper.twice, lower.twice), none},
            {pick<1, 3, 1, 1>(upper.once, lower.once), pick<1, 3, 1, 1>(upper.twice, lower.twice), none});
        const Tally eight =
            combine(half, {swap_halves(half.once), swap_halves(half.twice), swap_halves(half.thrice)});
        return combine(eight, {part[kNinePart], none, none});
    }

    // Every digit at the given cells.
    static Board everywhere(Lanes cells) {
        return {{pick<0, 0, 0, 0>(cells, cells), pick<1, 1, 1, 1>(cells, cells),
                 pick<2, 2, 2, 2>(cells, cells), cells}};
    }
};

// For each band and digit, a board with all bits set in the lanes that hold that word.
constexpr auto kWordLanes = [] {
    std::array<std::array<std::array<std::array<uint32_t, 8>, 4>, 9>, 3> lanes{};
    for (int band = 0; band < 3; ++band) {
        for (int lane = 0; lane < 8; ++lane) {
            lanes[band][lane][band][lane] = ~0u;
            if (std::min(lane % 4, 2) == band) lanes[band][8][kNinePart][lane] = ~0u;
        }
    }
    return lanes;
}();

inline void remove(Board& board, int digit, int band, uint32_t places) {
    for (int i = 0; i < 4; ++i) {
        board.part[i] = board.part[i] & ~(splat(places) & lanes_of(kWordLanes[band][digit][i]));
    }
}

constexpr uint32_t rest_of_row(Place place) {
    return kRow << place.bit / kRowStride * kRowStride ^ 1u << place.bit;
}

// Only clears the rest of the row: propagation draws every other consequence.
inline void assume(Board& board, int digit, Place place) {
    remove(board, digit, place.band, rest_of_row(place));
}

inline Board board_of(const ClassicGrid& givens) {
    Lanes blank = splat(kBand);
    Board board = Board::everywhere(blank);
    for (int plane = 0; plane < 4; ++plane) {
        Lanes set = cells_of(
            {bit_plane(&givens[0], plane), bit_plane(&givens[27], plane), bit_plane(&givens[54], plane)});
        set = (set & splat(kRow)) | (set & splat(kRow << 9)) << 1 | (set & splat(kRow << 18)) << 2;
        blank = blank & ~set;
        const Board spread = Board::everywhere(set);
        for (int i = 0; i < 4; ++i) {
            const Lanes digits = i == kNinePart ? splat(9) : lanes_of({1, 2, 3, 4, 5, 6, 7, 8});
            board.part[i] = board.part[i] & (spread.part[i] ^ is_zero(digits & splat(1u << plane)));
        }
    }
    const Board open = Board::everywhere(blank);
    for (int i = 0; i < 4; ++i) board.part[i] = board.part[i] | open.part[i];
    return board;
}

inline void restrict_to(Board& board, const ClassicMarks& marks) {
    for (int cell = 0; cell < 81; ++cell) {
        const Place place = place_of(cell);
        for (int digit = 0; digit < 9; ++digit) {
            if (!(marks[cell] >> digit & 1)) remove(board, digit, place.band, 1u << place.bit);
        }
    }
}

// The board must be solved: each row of each word has one bit.
inline void write_solution(const Words& solved, ClassicGrid& grid) {
#pragma GCC unroll 3
    for (int band = 0; band < 3; ++band) {
#ifdef RIZUME_AVX512
        __m256i digits = _mm256_setzero_si256();
#pragma GCC unroll 9
        for (char digit = 0; digit < 9; ++digit)
            digits = _mm256_mask_set1_epi8(digits, _pext_u32(solved[band][digit], kBand), digit + 1);
        _mm256_mask_storeu_epi8(&grid[27 * band], low_bits(27), digits);
#else
#pragma GCC unroll 9
        for (int digit = 0; digit < 9; ++digit) {
            const uint32_t word = solved[band][digit];
            for (int row = 0; row < 3; ++row) {
                const int column = __builtin_ctz(word >> row * kRowStride);
                grid[27 * band + 9 * row + column] = static_cast<uint8_t>(digit + 1);
            }
        }
#endif
    }
}
