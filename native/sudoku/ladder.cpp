#include "sudoku/ladder.hpp"

namespace rizume::sudoku {

std::optional<Step> Ladder::easiest_step(const Position& position, Budget& budget) const {
    Findings findings(1, budget);
    for (size_t rung = 0; rung < rungs_.size(); ++rung) {
        rungs_[rung].find(position, rungs_[rung].options, findings);
        // A finder that was cut short may have missed an easier step.
        if (budget.spent()) break;
        if (findings.steps.empty()) continue;
        findings.steps[0].rung = static_cast<int>(rung);
        return std::move(findings.steps[0]);
    }
    return std::nullopt;
}

Path Ladder::climb(Position position, Budget& budget) const {
    Path path;
    path.steps.reserve(position.open().size() + 16);
    while (position.open() && !position.broken()) {
        std::optional<Step> step = easiest_step(position, budget);
        if (!step) break;
        step->apply(position);
        path.steps.push_back(std::move(*step));
    }
    path.solved = position.solved();
    path.gave_up = !path.solved && budget.spent();
    return path;
}

}  // namespace rizume::sudoku
