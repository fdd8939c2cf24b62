// Kociemba's two-phase search, on all three axes of the cube and of its inverse.
#pragma once

#include <optional>

#include "cube/two_phase_tables.hpp"

namespace rizume::cube {

// Phase 1 never needs more than 12 moves, nor phase 2 more than 18.
constexpr int kLongestTwoPhase = 30;

struct TwoPhaseResult {
    std::optional<std::vector<uint8_t>> moves;
    bool gave_up = false;
    uint64_t nodes = 0;
};

// The first solution found of at most `max_moves` half turns. If there is none and it did not give up, none
// exists.
TwoPhaseResult solve_in_two_phases(const TwoPhaseTables& tables, const Cubies& cube, int max_moves,
                                   Budget& budget);

}  // namespace rizume::cube
