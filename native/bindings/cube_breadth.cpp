#include <nanobind/stl/vector.h>

#include "bindings/cubes.hpp"
#include "cube/breadth.hpp"

namespace rizume::bindings {
namespace {

using namespace nb::literals;
using namespace cube;

constexpr int kDeepest = 100;

const char* name(Ending ending) {
    constexpr const char* kNames[] = {"found", "none", "time", "memory"};
    return kNames[static_cast<int>(ending)];
}

// A 2x2x2 brings solved edges, which are made to match its corners' parity for the check alone.
Cubies checked_pocket(const nb::bytes& bytes) {
    Cubies cubies;
    require(bytes.size() == sizeof cubies, "a cube is 40 bytes");
    std::memcpy(&cubies, bytes.data(), sizeof cubies);
    if (!is_solvable(cubies)) std::swap(cubies.edges[0], cubies.edges[1]);
    require(is_solvable(cubies), "the cube cannot be solved");
    require(cubies.corners[6] == 6 && cubies.twists[6] == 0, "the DBL corner must be solved");
    return cubies;
}

nb::tuple search(const nb::bytes& pieces, bool pocket, bool quarter, bool both_ends, int max_moves,
                 size_t memory, const Limits& limits) {
    const Cubies cubies = pocket ? checked_pocket(pieces) : checked_cube(pieces);
    require(0 <= max_moves && max_moves <= kDeepest, "max_moves out of range");
    Searched found;
    run(limits, [&](Budget& budget) {
        found = breadth_first(cubies, {pocket, quarter}, both_ends, max_moves, memory, budget);
    });
    return nb::make_tuple(name(found.ending), to_bytes(found.moves), found.lower_bound, found.forward,
                          found.backward);
}

nb::tuple count(bool pocket, bool quarter, int depth, size_t memory, const Limits& limits) {
    require(0 <= depth && depth <= kDeepest, "depth out of range");
    Searched found;
    run(limits, [&](Budget& budget) { found = census({pocket, quarter}, depth, memory, budget); });
    return nb::make_tuple(name(found.ending), found.forward);
}

void make_near(Ball* self, bool quarter, int radius) {
    require(0 <= radius && radius <= 5, "radius out of range");
    nb::gil_scoped_release released;
    Ball ball(Cubies{}, {false, quarter});
    Budget endless;
    Packed unused;
    while (ball.radius() < radius)
        if (ball.grow(nullptr, unused, SIZE_MAX, endless) != Ending::kNone) throw std::bad_alloc();
    new (self) Ball(std::move(ball));
}

nb::tuple approach(const Ball& ball, const nb::bytes& pieces, int max_moves, const Limits& limits) {
    const Cubies cubies = checked_cube(pieces);
    require(0 <= max_moves && max_moves <= kDeepest, "max_moves out of range");
    Moves moves;
    uint64_t nodes = 1;
    Ending ending = Ending::kNone;
    run(limits, [&](Budget& budget) { ending = ball.approach(cubies, max_moves, moves, nodes, budget); });
    return nb::make_tuple(name(ending), to_bytes(moves), nodes);
}

}  // namespace

void bind_cube_breadth(nb::module_& module) {
    module.def("cube_breadth_first", search, "cube"_a, "pocket"_a, "quarter"_a, "both_ends"_a, "max_moves"_a,
               "memory"_a, "limits"_a);
    module.def("cube_census", count, "pocket"_a, "quarter"_a, "depth"_a, "memory"_a, "limits"_a);
    nb::class_<Ball>(module, "NearSolved")
        .def("__init__", make_near, "quarter"_a, "radius"_a)
        .def("solve", approach, "cube"_a, "max_moves"_a, "limits"_a);
}

}  // namespace rizume::bindings
