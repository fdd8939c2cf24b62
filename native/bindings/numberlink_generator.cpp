#include <nanobind/stl/vector.h>

#include "bindings/support.hpp"
#include "numberlink/generator/generator.hpp"

namespace rizume::bindings {
namespace {

using namespace nb::literals;
using namespace numberlink;

std::optional<Lines> weave_lines(int width, int height, int pairs, int reach, uint64_t most_nodes,
                                 uint64_t seed, uint64_t index, uint64_t retry, const Limits& limits) {
    require(width >= 1 && width <= kMaxSide && height >= 1 && height <= kMaxSide, "size out of range");
    require(pairs >= 1 && pairs <= width * height, "pairs out of range");
    require(reach >= 0 && reach <= width * height, "reach out of range");
    std::optional<Lines> lines;
    run(limits, [&](Budget& budget) {
        Random random(Random(seed, index).next(), retry);
        lines = attempt({width, height, pairs, reach, most_nodes}, random, budget);
    });
    return lines;
}

}  // namespace

void bind_numberlink_generator(nb::module_& module) {
    module.def("weave_lines", weave_lines, "width"_a, "height"_a, "pairs"_a, "reach"_a, "most_nodes"_a,
               "seed"_a, "index"_a, "retry"_a, "limits"_a);
}

}  // namespace rizume::bindings
