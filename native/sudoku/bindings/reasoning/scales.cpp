#include <nanobind/stl/array.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

#include "sudoku/bindings/reasoning/parts.hpp"
#include "sudoku/scales/graders.hpp"
#include "sudoku/scales/points.hpp"
#include "sudoku/scales/search_effort.hpp"
#include "sudoku/techniques/fillings.hpp"

namespace rizume::bindings::RIZUME_GRIDS {
namespace {

using namespace nb::literals;
using namespace sudoku;

void make_points_model(PointsModel* self, const Ladder& ladder,
                       const std::vector<std::tuple<int64_t, int, int>>& price_rows,
                       const std::vector<std::pair<int64_t, int>>& pool_rows, std::vector<int64_t> limits,
                       int64_t noted_single) {
    std::vector<Price> prices;
    for (const auto& [full, floor, pool] : price_rows) prices.push_back({full, floor, pool});
    std::vector<Pool> pools;
    for (const auto& [discount, most_offers] : pool_rows) pools.push_back({discount, most_offers});
    new (self) PointsModel(ladder, std::move(prices), std::move(pools), std::move(limits), noted_single);
}

// With the position that its path starts from.
struct ScoreWithStart : Score {
    Position start;
    const Ladder* ladder;
};

ScoreWithStart score_of(const PointsModel& model, const Position& position, const Limits& limits,
                        std::optional<int> most_level) {
    require(most_level.value_or(1) >= 1, "levels count from 1");
    Score score;
    run(limits, [&](Budget& budget) {
        score = model.score(position, budget, most_level.value_or(model.top_level()));
    });
    return {std::move(score), position, &model.ladder()};
}

nb::bytes rungs_of(const ScoreWithStart& score) {
    std::vector<uint8_t> rungs;
    for (const StepCost& step_cost : score.costs) rungs.push_back(static_cast<uint8_t>(step_cost.rung));
    return to_bytes(rungs);
}

nb::list costs_of(const ScoreWithStart& score) {
    nb::list costs;
    for (const auto& [rung, offers, cost] : score.costs) costs.append(nb::make_tuple(rung, offers, cost));
    return costs;
}

int64_t cost_beyond_singles(const ScoreWithStart& score) {
    int64_t total = 0;
    for (const auto& [rung, offers, cost] : score.costs)
        total += score.ladder->rungs[rung].is_single ? 0 : cost;
    return total;
}

// The rungs that were used, rising, each with its number of steps.
std::vector<std::pair<int, int>> uses_of(const ScoreWithStart& score) {
    std::vector<std::pair<int, int>> uses(score.ladder->rungs.size());
    for (const StepCost& step : score.costs) uses[step.rung] = {step.rung, uses[step.rung].second + 1};
    std::erase_if(uses, [](const auto& use) { return use.second == 0; });
    return uses;
}

std::optional<int64_t> search_effort_of(const ScoreWithStart& score, const std::array<int, 5>& weights,
                                        int walks, const Limits& limits) {
    for (const int weight : weights) require(weight >= 0 && weight <= 10'000, "visibility out of range");
    const auto [in_block, in_line, naked, same_digit, baseline] = weights;
    const Visibility visibility{in_block, in_line, naked, same_digit, baseline};
    require(in_block && in_line && naked, "every single must be visible");
    require(score.start.geometry().is_classic && score.path.solved, "needs a solved classic grid");
    require(walks >= 1 && walks <= 10'000, "walks out of range");
    std::optional<int64_t> effort;
    run(limits, [&](Budget& budget) {
        effort = search_effort(score.start, score.path, visibility, walks, budget);
        if (budget.spent(0)) effort.reset();
    });
    return effort;
}

constexpr int kHighestGrade = 1'000'000;

void make_se_grader(SeGrader* self,
                    const std::vector<std::tuple<Rung, int, std::vector<int>, bool>>& entries) {
    SeGrader grader;
    for (const auto& [rung, base, lengths, rivals_last] : entries) {
        require(0 <= base && base <= kHighestGrade && std::ranges::is_sorted(lengths), "bad value");
        grader.rungs.push_back(rung);
        grader.step_values.push_back({base, lengths, rivals_last});
    }
    new (self) SeGrader(std::move(grader));
}

void make_rank_grader(RankGrader* self,
                      const std::vector<std::pair<std::vector<Rung>, std::vector<Rung>>>& stages) {
    std::vector<RankGrader::Stage> listed;
    for (const auto& [chained, bare] : stages) listed.push_back({chained, bare});
    new (self) RankGrader(listed);
}

// None if time ran out.
template <class Grade>
std::optional<int> in_time(const Limits& limits, Grade&& grade) {
    std::optional<int> result;
    run(limits, [&](Budget& budget) {
        const int found = grade(std::numeric_limits<int>::max(), budget);
        if (found >= 0 || !budget.spent()) result = found;
    });
    return result;
}

std::optional<int> se_grade(const SeGrader& grader, const Position& position, const Limits& limits) {
    return in_time(limits, [&](int most, Budget& budget) { return grader.grade(position, most, budget); });
}

std::optional<int> rank_grade(const RankGrader& grader, const Position& position, const Limits& limits,
                              const ScoreWithStart* scored) {
    require(!scored || scored->start.candidates() == position.candidates(),
            "the score is of another position");
    return in_time(limits, [&](int most, Budget& budget) {
        if (!scored) return grader.grade(position, most, budget);
        const Precedents precedents(scored->ladder->rungs, position, scored->path);
        return grader.grade(position, most, budget, &precedents);
    });
}

}  // namespace

void bind_scales(nb::module_& module) {
    nb::class_<SeGrader>(module, "SeGrader").def("__init__", make_se_grader).def("grade", se_grade);
    nb::class_<RankGrader>(module, "RankGrader")
        .def("__init__", make_rank_grader)
        .def("grade", rank_grade, "position"_a, "limits"_a, "scored"_a.none() = nb::none());
    nb::class_<ScoreWithStart>(module, "Score")
        .def_ro("points", &Score::points)
        .def_ro("level", &Score::level)
        .def_prop_ro("solved", [](const ScoreWithStart& score) { return score.path.solved; })
        .def_prop_ro("gave_up", [](const ScoreWithStart& score) { return score.path.gave_up; })
        .def_prop_ro("blanks", [](const ScoreWithStart& score) { return score.start.open().size(); })
        .def_prop_ro("rungs", rungs_of)
        .def_prop_ro("uses", uses_of)
        .def("costs", costs_of)
        .def_prop_ro("cost_beyond_singles", cost_beyond_singles)
        .def("search_effort", search_effort_of, "visibility"_a, "walks"_a, "limits"_a);
    nb::class_<PointsModel>(module, "PointsModel")
        .def("__init__", make_points_model, "ladder"_a, "prices"_a, "pools"_a, "limits"_a, "noted_single"_a)
        .def("score", score_of, "position"_a, "limits"_a, "most_level"_a = nb::none(), nb::keep_alive<0, 1>(),
             nb::keep_alive<0, 2>());
}

}  // namespace rizume::bindings::RIZUME_GRIDS
