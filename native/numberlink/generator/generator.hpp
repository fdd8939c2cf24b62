// Makes boards that have one solution under the plain rules, which fills the board.
#pragma once

#include <optional>
#include <vector>

#include "common/random.hpp"
#include "numberlink/search.hpp"

namespace rizume::numberlink {

struct Order {
    int width, height, pairs;
    int reach;            // See `Weave`.
    uint64_t most_nodes;  // For the proof that the solution is the only one.
};

// Each line's cells from end to end.
using Lines = std::vector<std::vector<int>>;

// One try, of bounded length. The result depends only on the order and `random`, unless the budget runs out.
std::optional<Lines> attempt(const Order& order, Random& random, Budget& budget);

}  // namespace rizume::numberlink
