// Depth-first search over the propagated board.
#pragma once

struct Guess {
    int digit;
    Place place;
};

constexpr auto kPeers = [] {
    // By the cell's band, the peers' band, and the cell's bit.
    std::array<std::array<std::array<uint32_t, 32>, 3>, 3> peers{};
    for (int cell = 0; cell < 81; ++cell) {
        for (int other = 0; other < 81; ++other) {
            const bool same_box = cell / 27 == other / 27 && cell % 9 / 3 == other % 9 / 3;
            if (other == cell || !(same_box || cell / 9 == other / 9 || cell % 9 == other % 9)) continue;
            const Place from = place_of(cell), to = place_of(other);
            peers[from.band][to.band][from.bit] |= 1u << to.bit;
        }
    }
    return peers;
}();

inline uint32_t digits_at(const Board& board, Place place) {
    uint32_t digits = 0;
    for (int digit = 0; digit < 9; ++digit)
        digits |= (board.word(digit, place.band) >> place.bit & 1) << digit;
    return digits;
}

// Of the given cells, the one that sees most open cells, since a guess there reaches furthest. On the hardest
// puzzles this needs half the guesses of taking the first.
inline Place best_connected(const CellWords& cells, const CellWords& open) {
    uint32_t best = 0;
#ifdef RIZUME_AVX512
    Wide scores{};
#pragma GCC unroll 6
    for (uint32_t first = 0; first < 96; first += 16) {
        Wide seen{};
        for (int band = 0; band < 3; ++band) {
            const Wide peers = Wide(_mm512_loadu_si512(&kPeers[first / 32][band][first % 32]));
            seen += Wide(_mm512_popcnt_epi32(__m512i(peers & open[band])));
        }
        const Wide score = seen << 8 | (Wide{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15} + first);
        const auto wanted = static_cast<__mmask16>(cells[first / 32] >> first % 32);
        scores = Wide(_mm512_mask_max_epu32(__m512i(scores), wanted, __m512i(scores), __m512i(score)));
    }
    for (int lane = 0; lane < 16; ++lane) best = std::max(best, scores[lane]);
#else
    for (int band = 0; band < 3; ++band) {
        for (const int bit : bits(cells[band])) {
            const auto seen = [&](int other) { return kPeers[band][other][bit] & open[other]; };
            const int total = std::popcount(uint64_t{seen(0)} << 32 | seen(1)) + std::popcount(seen(2));
            best = std::max<uint32_t>(best, total << 8 | band << 5 | bit);
        }
    }
#endif
    return {static_cast<int>(best >> 5 & 3), static_cast<int>(best & 31)};
}

// Prefers a two-way choice: a cell with two digits, or else a digit with two places in a row.
inline Guess choose(const Board& board, const Tally& tally) {
    const CellWords open = words_of(tally.twice);
    Board options = board;
    Lanes cells = tally.twice & ~tally.thrice;
    if (!any(cells)) {
        for (Lanes& part : options.part) {
            const Lanes later = beyond_first_in_row(part);
            part = part & rows_with_any(later) & ~rows_with_any(beyond_first_in_row(later));
        }
        cells = options.tally().once;
    }
    if (!any(cells)) {
        options = board;
        cells = tally.twice;
    }
    const Place place = best_connected(words_of(cells), open);
    return {std::countr_zero(digits_at(options, place)), place};
}

constexpr uint64_t kGuessesBeforeProbing = 500;

class Search {
  public:
    Search(uint64_t limit, Budget& budget, Solutions& found) : limit_(limit), budget_(budget), found_(found) {
        found.count = 0;
        found.gave_up = false;
    }

    // False once the search should stop.
    bool explore(Board board) {
        while (propagate(board)) {
            const Tally tally = board.tally();
            if (!any(tally.twice)) return record(board);
            if (budget_.spent()) {
                found_.gave_up = true;
                return false;
            }
            const Guess guess = choose(board, tally);
            const uint64_t guesses_before = guesses_++, count_before = found_.count;
            Board branch = board;
            assume(branch, guess.digit, guess.place);
            if (!explore(branch)) return false;
            remove(board, guess.digit, guess.place.band, 1u << guess.place.bit);
            if (guesses_ - guesses_before > kGuessesBeforeProbing && found_.count == count_before)
                probe(board);
        }
        return true;
    }

  private:
    // A long, fruitless branch suggests a contradiction far from where we are guessing, which sparse grids
    // can hide for hours. Trying each candidate once exposes it, at a cost that the branch has already paid.
    static void probe(Board& board) {
        for (int digit = 0; digit < 9; ++digit) {
            for (int band = 0; band < 3; ++band) {
                for (uint32_t left = board.word(digit, band); left; left &= left - 1) {
                    const int bit = std::countr_zero(left);
                    Board trial = board;
                    assume(trial, digit, {band, bit});
                    if (propagate(trial)) continue;
                    remove(board, digit, band, 1u << bit);
                    if (!propagate(board)) return;
                }
            }
        }
    }

    bool record(const Board& board) {
        if (found_.count < 2) write_solution(board.words(), found_.count == 0 ? found_.first : found_.second);
        return ++found_.count < limit_;
    }

    uint64_t limit_;
    Budget& budget_;
    Solutions& found_;
    uint64_t guesses_ = 0;
};

void solve(const ClassicGrid& givens, const ClassicMarks* marks, uint64_t limit, Budget& budget,
           Solutions& found) {
    Board board = board_of(givens);
    if (marks) restrict_to(board, *marks);
    Search(limit, budget, found).explore(board);
}

void solve_differently(const ClassicGrid& givens, const ClassicGrid& known, std::span<const int> cells,
                       Budget& budget, Solutions& found) {
    Search search(1, budget, found);
    Board agreeing = board_of(givens);
    for (const int cell : cells) {
        const Place place = place_of(cell);
        Board differing = agreeing;
        remove(differing, known[cell] - 1, place.band, 1u << place.bit);
        if (!search.explore(differing)) return;
        assume(agreeing, known[cell] - 1, place);
    }
}
