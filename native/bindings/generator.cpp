#include "sudoku/generator/generator.hpp"

#include <nanobind/stl/vector.h>

#include "bindings/support.hpp"

namespace rizume::bindings {
namespace {

using namespace nb::literals;
using namespace sudoku;

void make_order(Order* self, std::vector<std::vector<int>> orbits, int fewest_clues, int most_clues,
                bool minimal, std::optional<Ladder> ladder) {
    CellSet seen;
    for (const auto& orbit : orbits) {
        require(!orbit.empty(), "empty orbit");
        for (const int cell : orbit) {
            require(cell >= 0 && cell < 81 && !seen.has(cell), "bad cell in an orbit");
            seen.add(cell);
        }
    }
    require(seen.size() == 81, "orbits must cover the grid");
    require(0 <= fewest_clues && fewest_clues <= most_clues && most_clues <= 81, "bad range of clues");
    new (self) Order{std::move(orbits), fewest_clues, most_clues, minimal, std::move(ladder)};
}

nb::object attempt_order(const Order& order, const Geometry& geometry, uint64_t seed, uint64_t index,
                         const Limits& limits) {
    require(geometry.size == 9, "only 9x9 grids are generated");
    std::optional<Puzzle> puzzle;
    run(limits, [&](Budget& budget) {
        Random random(seed, index);
        puzzle = attempt(geometry, order, random, budget);
    });
    if (!puzzle) return nb::none();
    return nb::make_tuple(to_bytes(puzzle->givens), to_bytes(puzzle->solution));
}

}  // namespace

void bind_generator(nb::module_& module) {
    nb::class_<Order>(module, "Order")
        .def("__init__", make_order, "orbits"_a, "fewest_clues"_a, "most_clues"_a, "minimal"_a,
             "ladder"_a.none())
        .def("attempt", attempt_order, "geometry"_a, "seed"_a, "index"_a, "limits"_a);
}

}  // namespace rizume::bindings
