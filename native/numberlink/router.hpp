// Finds a solution of a roomy board by negotiation, as in McMurchie and Ebeling's PathFinder. It proves
// nothing when it fails.
#pragma once

#include <optional>

#include "numberlink/search.hpp"

namespace rizume::numberlink {

// `attempt` picks the random choices. No line of the result runs beside itself.
std::optional<Links> route(const Board& board, uint64_t attempt, int rounds, Budget& budget);

}  // namespace rizume::numberlink
