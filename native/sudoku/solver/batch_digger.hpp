// Takes clues out of solved grids, in the lanes of lane_search.hpp. A lane keeps its grid, and asks of one
// orbit after another whether some solution differs there.
#pragma once

// The clues that are left of a solved grid.
class Clues {
  public:
    void fill(const ClassicGrid& solution) {
        solution_ = &solution;
        solved_ = board_of(solution).words();
        blank_ = {};
        unplaced_ = {};
        open_ = {};
        free_for_ = {};
    }

    // Takes a clue out, or puts it back.
    void toggle(int cell) {
        const auto [row, column, box] = houses_of(cell);
        const int digit = (*solution_)[cell] - 1;
        blank_[place_of(cell).band] ^= bit(place_of(cell).bit);
        for (const int house : {row, 9 + column, 18 + box}) unplaced_[house] ^= bit(digit);
        open_[row] ^= bit(column);
        open_[9 + column] ^= bit(row);
        free_for_[digit] ^= bit(row) | bit(9 + column) | bit(18 + box);
    }

    // Whether the clues alone make this blank cell a single. That settles half of a dig without a search.
    bool is_single(int cell) const {
        const auto [row, column, box] = houses_of(cell);
        const Mask free = free_for_[(*solution_)[cell] - 1];
        const Mask rows = free & kRow, columns = free >> 9 & kRow, boxes = free >> 18;
        const int band = row / 3, stack = column / 3;
        const Mask across = boxes >> 3 * band, down = boxes >> stack;
        const Mask in_row = open_[row] & columns & 7 * ((across & 1) | (across & 2) << 2 | (across & 4) << 4);
        const Mask in_column = open_[9 + column] & rows & 7 * (down & 0111);
        const Mask near = rows >> 3 * band;
        const Mask in_box =
            blank_[band] & (columns & 7 << 3 * stack) * ((near & 1) | (near & 2) << (kRowStride - 1) |
                                                         (near & 4) << (2 * kRowStride - 2));
        const Mask digits = unplaced_[row] & unplaced_[9 + column] & unplaced_[18 + box];
        return int{!without_lowest(digits)} | int{!without_lowest(in_row)} | int{!without_lowest(in_column)} |
               int{!without_lowest(in_box)};
    }

    // The puzzle, with the solution's own digit ruled out of a blank cell.
    Words differing_at(int cell) const {
        Words words;
        for (int band = 0; band < 3; ++band) {
            for (int digit = 0; digit < 9; ++digit) words[band][digit] = solved_[band][digit] | blank_[band];
        }
        words[place_of(cell).band][(*solution_)[cell] - 1] ^= bit(place_of(cell).bit);
        return words;
    }

  private:
    static std::array<int, 3> houses_of(int cell) {
        return {cell / 9, cell % 9, cell / 27 * 3 + cell % 9 / 3};
    }

    const ClassicGrid* solution_;
    Words solved_;
    CellWords blank_;
    // Houses are the rows, the columns and then the boxes.
    std::array<Mask, 27> unplaced_;  // A house's digits that are no clue.
    std::array<Mask, 18> open_;      // A line's blank cells.
    std::array<Mask, 9> free_for_;   // The houses in which a digit is no clue.
};

class BatchDigger : public LaneSearch<BatchDigger> {
  public:
    explicit BatchDigger(const Digs& digs) : digs_(digs) {
        for (int at = 0; at < kWidth; ++at) bring_next(at);
    }

    void on_solution(int at, const Words&) {
        Held& held = held_[at];
        for (const int cell : orbit_of(held)) held.clues.toggle(cell);
        ++held.turn;
        ask(at);
    }

    void on_exhausted(int at) {
        drop_orbit(held_[at]);
        ask(at);
    }

    void on_too_long(int at) { bring_next(at); }

  private:
    struct Held {
        Dig* dig;
        Clues clues;
        size_t turn;
        int clue_count;
    };

    const std::vector<int>& orbit_of(const Held& held) const {
        return digs_.orbits[held.dig->turns[held.turn]];
    }

    void drop_orbit(Held& held) {
        for (const int cell : orbit_of(held)) held.dig->givens[cell] = 0;
        held.clue_count -= static_cast<int>(orbit_of(held).size());
        ++held.turn;
    }

    void ask(int at) {
        if (!start_search(at)) bring_next(at);
    }

    // For the next orbit that needs a search. False if the dig has ended.
    bool start_search(int at) {
        Held& held = held_[at];
        while (held.turn < digs_.orbits.size()) {
            const std::vector<int>& orbit = orbit_of(held);
            if (held.clue_count - static_cast<int>(orbit.size()) < digs_.fewest_clues) {
                ++held.turn;
                continue;
            }
            for (const int cell : orbit) held.clues.toggle(cell);
            int doubts = 0;
            for (const int cell : orbit) {
                if (held.clues.is_single(cell)) continue;
                const Words words = held.clues.differing_at(cell);
                doubts++ ? add_board(at, words) : start(at, words);
            }
            if (doubts) return true;
            drop_orbit(held);
        }
        held.dig->is_done = true;
        return false;
    }

    void bring_next(int at) {
        Held& held = held_[at];
        do {
            if (next_ == digs_.digs.size()) return stop(at);
            held.dig = &digs_.digs[next_++];
            held.dig->givens = held.dig->solution;
            held.clues.fill(held.dig->solution);
            held.turn = 0;
            held.clue_count = 81;
        } while (!start_search(at));
    }

    const Digs& digs_;
    size_t next_ = 0;
    std::array<Held, kWidth> held_;
};

void dig_in_batch(const Digs& digs, Budget& budget) { BatchDigger(digs).run(budget); }
