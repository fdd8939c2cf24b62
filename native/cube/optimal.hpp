// Shortest solutions, by iterative deepening.
#pragma once

#include <optional>

#include "cube/optimal_tables.hpp"

namespace rizume::cube {

// No cube needs more quarter turns.
constexpr int kLongestOptimal = 26;

struct OptimalResult {
    std::optional<std::vector<uint8_t>> moves;
    int lower_bound = 0;  // No solution is shorter.
    uint64_t nodes = 0;
};

// The tables must be those of the metric. The solution does not depend on the number of threads.
OptimalResult solve_optimally(const OptimalTables& tables, bool quarter_turns, const Cubies& cube,
                              int max_moves, int threads, Budget& budget);

}  // namespace rizume::cube
