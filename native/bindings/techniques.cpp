#include <nanobind/stl/map.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "bindings/support.hpp"
#include "sudoku/ladder.hpp"

namespace rizume::bindings {
namespace {

using namespace nb::literals;
using namespace sudoku;

using RungSpec = std::pair<std::string, std::map<std::string, int>>;

void make_ladder(Ladder* self, const std::vector<RungSpec>& specs) {
    require(specs.size() < 256, "too many rungs");
    std::vector<Rung> rungs;
    for (const auto& [finder, options] : specs) rungs.emplace_back(finder, options);
    new (self) Ladder(std::move(rungs));
}

Path climb(const Ladder& ladder, const Geometry& geometry, const nb::bytes& givens, const Limits& limits) {
    const auto cells = checked_cells(givens, geometry.size);
    Path path;
    run(limits, [&](Budget& budget) { path = ladder.climb(Position(geometry, cells), budget); });
    return path;
}

nb::bytes rungs_of(const Path& path) {
    std::vector<uint8_t> rungs;
    for (const Step& step : path.steps) rungs.push_back(static_cast<uint8_t>(step.rung));
    return to_bytes(rungs);
}

}  // namespace

void bind_techniques(nb::module_& module) {
    nb::class_<Geometry>(module, "Geometry")
        .def(nb::init<int, const std::vector<std::vector<int>>&>(), "size"_a, "houses"_a);
    nb::class_<Path>(module, "Path")
        .def_ro("solved", &Path::solved)
        .def_ro("gave_up", &Path::gave_up)
        .def_prop_ro("rungs", rungs_of);
    nb::class_<Ladder>(module, "Ladder")
        .def("__init__", make_ladder, "rungs"_a)
        .def("climb", climb, "geometry"_a, "givens"_a, "limits"_a);
}

}  // namespace rizume::bindings
