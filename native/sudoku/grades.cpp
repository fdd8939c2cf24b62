#include "sudoku/grades.hpp"

#include <algorithm>

namespace rizume::sudoku::inline RIZUME_GRIDS {
namespace {

// Steps that were found together may repeat each other.
void apply_what_is_new(const Step& step, Position& position) {
    for (const Candidate c : step.remove) position.remove(cell_of(c), digit_of(c));
    for (const Candidate c : step.place) {
        if (position.value(cell_of(c)) != digit_of(c)) position.place(cell_of(c), digit_of(c));
    }
}

}  // namespace

int Worth::of(const Step& step) const {
    return base + step.breadth +
           static_cast<int>(std::ranges::count_if(lengths, [&](int length) { return step.length > length; }));
}

int Worth::longest_within(int value) const {
    if (value < base) return -1;
    return value - base < static_cast<int>(lengths.size()) ? lengths[value - base] : kAnyLength;
}

int DearestStep::grade(Position position, int most, Budget& budget) const {
    Climber climber(rungs, budget);
    int dearest = 0;
    while (position.open() && !position.broken() && dearest <= most) {
        std::vector<Step> cheapest;
        int value = std::numeric_limits<int>::max();
        for (size_t rung = 0; rung < rungs.size() && (cheapest.empty() || worths[rung].rivals_last); ++rung) {
            const Worth& worth = worths[rung];
            if (worth.base >= value) continue;
            if (cheapest.empty() && worth.base > most && !worth.rivals_last) return worth.base;
            Findings findings(worth.lengths.empty() || rungs[rung].shortest_first ? 1 : Findings::kAll,
                              budget);
            findings.wants_links = false;
            if (!cheapest.empty()) findings.longest = worth.longest_within(value - 1);
            // Steps that cannot raise the grade need not be taken one at a time.
            if (rungs[rung].shortest_first) findings.take_all_within = worth.longest_within(dearest);
            climber.search(rung, position, findings);
            if (budget.spent()) return -1;
            if (findings.steps.empty()) continue;
            const auto best = std::ranges::min_element(findings.steps, {},
                                                       [&](const Step& step) { return worth.of(step); });
            if (worth.of(*best) >= value) continue;
            value = worth.of(*best);
            if (!rungs[rung].shortest_first) {
                std::iter_swap(findings.steps.begin(), best);
                findings.steps.resize(1);
            }
            cheapest = std::move(findings.steps);
            if (value <= dearest && rungs[rung].shortest_first) break;
        }
        if (cheapest.empty()) return -1;
        dearest = std::max(dearest, value);
        for (const Step& step : cheapest) apply_what_is_new(step, position);
    }
    return position.broken() ? -1 : dearest;
}

int FirstStage::grade(const Position& start, int most, Budget& budget) const {
    Position marked = start, bare = start;
    Stage known;
    std::vector<Step> steps;
    for (int number = 1; const Stage& stage : stages) {
        if (number > most) return number;
        known.chained.insert(known.chained.end(), stage.chained.begin(), stage.chained.end());
        known.bare.insert(known.bare.end(), stage.bare.begin(), stage.bare.end());
        Climber with_marks(known.chained, budget);
        // Until something changes, the earlier stages have nothing to offer.
        std::optional<Step> step = Climber(stage.chained, budget).easiest_step(marked);
        if (!step) step = Climber(stage.bare, budget).easiest_step(bare);
        while (step) {
            step->apply(marked);
            steps.clear();
            with_marks.climb(marked, steps);
            if (!marked.open() || marked.broken()) break;
            for (const int cell : bare.open() - marked.open()) bare.place(cell, marked.value(cell));
            step = Climber(known.bare, budget).easiest_step(bare);
        }
        if (marked.solved()) return number;
        if (marked.broken() || budget.spent()) break;
        ++number;
    }
    return -1;
}

}  // namespace rizume::sudoku::inline RIZUME_GRIDS
