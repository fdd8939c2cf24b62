#include "sudoku/grades.hpp"

#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

#include "bindings/reasoning/parts.hpp"

namespace rizume::bindings::RIZUME_GRIDS {
namespace {

using namespace nb::literals;
using namespace sudoku;

constexpr int kHighestGrade = 1'000'000;

void make_dearest_step(DearestStep* self,
                       const std::vector<std::tuple<Rung, int, std::vector<int>, bool>>& entries) {
    DearestStep grader;
    for (const auto& [rung, base, lengths, rivals_last] : entries) {
        require(0 <= base && base <= kHighestGrade && std::ranges::is_sorted(lengths), "bad value");
        grader.rungs.push_back(rung);
        grader.worths.push_back({base, lengths, rivals_last});
    }
    new (self) DearestStep(std::move(grader));
}

void make_first_stage(FirstStage* self,
                      const std::vector<std::pair<std::vector<Rung>, std::vector<Rung>>>& stages) {
    FirstStage grader;
    for (const auto& [chained, bare] : stages) grader.stages.push_back({chained, bare});
    new (self) FirstStage(std::move(grader));
}

// None if time ran out.
template <class Grader>
std::optional<int> grade(const Grader& grader, const Position& position, const Limits& limits) {
    std::optional<int> result;
    run(limits, [&](Budget& budget) {
        const int found = grader.grade(position, std::numeric_limits<int>::max(), budget);
        if (found >= 0 || !budget.spent()) result = found;
    });
    return result;
}

}  // namespace

void bind_grades(nb::module_& module) {
    nb::class_<DearestStep>(module, "DearestStep")
        .def("__init__", make_dearest_step)
        .def("grade", grade<DearestStep>);
    nb::class_<FirstStage>(module, "FirstStage")
        .def("__init__", make_first_stage)
        .def("grade", grade<FirstStage>);
}

}  // namespace rizume::bindings::RIZUME_GRIDS
