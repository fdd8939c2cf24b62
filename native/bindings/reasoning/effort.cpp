#include "sudoku/effort.hpp"

#include <nanobind/stl/array.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "bindings/reasoning/parts.hpp"
#include "sudoku/scarcity.hpp"

namespace rizume::bindings::RIZUME_GRIDS {
namespace {

using namespace nb::literals;
using namespace sudoku;

void make_tariff(Tariff* self, const Ladder& ladder,
                 const std::vector<std::tuple<int64_t, int, int>>& price_rows,
                 const std::vector<std::pair<int64_t, int>>& pool_rows, std::vector<int64_t> limits) {
    std::vector<Price> prices;
    for (const auto& [full, floor, pool] : price_rows) prices.push_back({full, floor, pool});
    std::vector<Pool> pools;
    for (const auto& [discount, most_offers] : pool_rows) pools.push_back({discount, most_offers});
    new (self) Tariff(ladder, std::move(prices), std::move(pools), std::move(limits));
}

// Keeps the position that the path belongs to.
struct PlacedTally : Tally {
    Position start;
};

PlacedTally tally_of(const Tariff& tariff, const Position& position, const Limits& limits,
                     std::optional<int> most_level) {
    require(most_level.value_or(1) >= 1, "levels count from 1");
    Tally tally;
    run(limits, [&](Budget& budget) {
        tally = tariff.tally(position, budget, most_level.value_or(tariff.top_level()));
    });
    return {std::move(tally), position};
}

nb::bytes rungs_of(const PlacedTally& tally) {
    std::vector<uint8_t> rungs;
    for (const Charge& charge : tally.charges) rungs.push_back(static_cast<uint8_t>(charge.rung));
    return to_bytes(rungs);
}

nb::list charges_of(const PlacedTally& tally) {
    nb::list charges;
    for (const auto& [rung, offers, cost] : tally.charges) charges.append(nb::make_tuple(rung, offers, cost));
    return charges;
}

std::optional<int64_t> search_effort_of(const PlacedTally& tally, const std::array<int, 5>& weights,
                                        int walks, const Limits& limits) {
    for (const int weight : weights) require(weight >= 0 && weight <= 10'000, "visibility out of range");
    const auto [in_block, in_line, naked, same_digit, baseline] = weights;
    const Visibility visibility{in_block, in_line, naked, same_digit, baseline};
    require(in_block && in_line && naked, "every single must be visible");
    require(walks >= 1 && walks <= 10'000, "walks out of range");
    std::optional<int64_t> effort;
    run(limits, [&](Budget& budget) {
        effort = search_effort(tally.start, tally.path, visibility, walks, budget);
        if (budget.spent(0)) effort.reset();
    });
    return effort;
}

}  // namespace

void bind_effort(nb::module_& module) {
    nb::class_<PlacedTally>(module, "Tally")
        .def_ro("points", &Tally::points)
        .def_ro("level", &Tally::level)
        .def_prop_ro("solved", [](const PlacedTally& tally) { return tally.path.solved; })
        .def_prop_ro("gave_up", [](const PlacedTally& tally) { return tally.path.gave_up; })
        .def_prop_ro("blanks", [](const PlacedTally& tally) { return tally.start.open().size(); })
        .def_prop_ro("rungs", rungs_of)
        .def("charges", charges_of)
        .def("search_effort", search_effort_of, "visibility"_a, "walks"_a, "limits"_a);
    nb::class_<Tariff>(module, "Tariff")
        .def("__init__", make_tariff, "ladder"_a, "prices"_a, "pools"_a, "limits"_a)
        .def("tally", tally_of, "position"_a, "limits"_a, "most_level"_a = nb::none(),
             nb::keep_alive<0, 2>());
}

}  // namespace rizume::bindings::RIZUME_GRIDS
