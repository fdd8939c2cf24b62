// The complete search over taut solutions (see search.hpp), for boards whose tree has millions of nodes.
#pragma once

#include <span>

#include "numberlink/prover/descent.hpp"

namespace rizume::numberlink {

// Those that this processor can run, the fastest first. All visit the same nodes.
std::span<const Kernel> kernels();

// Sizes up the tree from each side, and searches the smallest. It gives up at once if that looks larger than
// `most_nodes`, or if both sides of the board are longer than `kWidestDescent`.
Findings prove(const Board& board, size_t wanted, uint64_t most_nodes, const Kernel& kernel, Budget& budget);

}  // namespace rizume::numberlink
