// Breadth-first search over a space too large for a queue, to fill a table of distances.
//
// A row is a class of corner positions, and its entries are the edge positions. A move takes a whole row to
// one other row, so each row can pull from its neighbours while they lie in the cache, and no two threads
// write to one place.
#pragma once

#include <atomic>
#include <span>

#include "common/bit_matrix.hpp"
#include "common/workers.hpp"

namespace rizume::cube {

// Read from another thread while a table is built.
struct Progress {
    std::atomic<double> fraction{0};
};

struct Builder {
    int threads;
    Progress& progress;
    Budget& budget;
};

struct Sweep {
    size_t rows, width;
    size_t solved_row, solved_entry;
    std::span<const int> moves;
    int deepest;
    double share;  // Of the whole build's time.
};

// pull(row, move) gives the row that the move leads to, and a function that takes an entry of that row back
// to this one. record(row, entry, distance) is called once for each entry within `deepest`, the nearest
// first. False if the budget ran out.
template <class Pull, class Record>
bool measure_distances(const Sweep& sweep, const Builder& builder, Pull&& pull, Record&& record) {
    BitMatrix within(sweep.rows, sweep.width), wider(sweep.rows, sweep.width);
    within.add(sweep.solved_row, sweep.solved_entry);
    record(sweep.solved_row, sweep.solved_entry, 0);
    std::vector<bool> reached(sweep.rows);
    const double before = builder.progress.fraction;
    for (int distance = 1; distance <= sweep.deepest; ++distance) {
        for (size_t row = 0; row < sweep.rows; ++row) {
            if (!reached[row]) reached[row] = any_common(within[row], within[row], [](int) { return true; });
        }
        const auto fill_row = [&](size_t row, const TaskStop&) {
            const BitRow entries = wider[row];
            unite(entries, within[row]);
            for (const int move : sweep.moves) {
                const auto [source, back] = pull(row, move);
                if (!reached[source]) continue;
                for_each_bit(within[source], [&, &origin = back](int entry) {
                    const size_t own = origin(entry);
                    entries[own / 64] |= uint64_t{1} << own % 64;
                });
            }
            for (size_t word = 0; word < entries.size(); ++word) {
                for (uint64_t fresh = entries[word] & ~within[row][word]; fresh; fresh &= fresh - 1) {
                    record(row, 64 * word + std::countr_zero(fresh), distance);
                }
            }
            // Each level takes several times as long as the one before.
            const double done = (1 + 3.0 * static_cast<double>(row) / static_cast<double>(sweep.rows)) /
                                static_cast<double>(1 << 2 * (sweep.deepest - distance + 1));
            builder.progress.fraction = before + sweep.share * done;
        };
        if (!run_tasks(sweep.rows, builder.threads, builder.budget, fill_row)) return false;
        std::swap(within, wider);
    }
    builder.progress.fraction = before + sweep.share;
    return true;
}

}  // namespace rizume::cube
