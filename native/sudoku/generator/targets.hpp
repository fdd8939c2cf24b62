// What an order asks of a puzzle's difficulty, and how far a puzzle is from that.
#pragma once

#include <functional>

#include "sudoku/effort.hpp"
#include "sudoku/generator/oracle.hpp"
#include "sudoku/grades.hpp"

namespace rizume::sudoku::inline RIZUME_GRIDS {

// A miss this wide outweighs any others, so that the search keeps a rare technique once it has found it.
constexpr int kDecisive = 200;

struct Miss {
    int distance = 0;  // Zero for a hit.
    bool too_hard = false;
};

// A unique puzzle to be judged.
class Subject {
  public:
    Subject(const Geometry& geometry, Oracle& oracle, const Puzzle& made, Budget& allowed)
        : puzzle(made), budget(allowed), geometry_(geometry), oracle_(oracle) {}

    Position as_given() const { return Position(geometry_, puzzle.givens); }
    // What `rate` and `explain` start from.
    const Position& as_rated();

    const Puzzle& puzzle;
    Budget& budget;

  private:
    const Geometry& geometry_;
    Oracle& oracle_;
    std::optional<Position> rated_;
};

struct Target {
    std::function<Miss(Subject&)> miss;
};

struct Range {
    int least, most;
};

// The ladder takes at least this many steps, or fills the grid.
Target steps_on(Ladder ladder, int steps);

// The ladder solves the puzzle with a step from each group of its rungs. If `none_harder`, the hardest step
// is one of those.
Target path_using(Ladder ladder, std::vector<std::vector<int>> groups, bool none_harder);

// `fewest_points` is where the least level begins.
Target level_within(Tariff tariff, Range levels, int fewest_points);
Target grade_within(DearestStep grader, Range grades);
Target grade_within(FirstStage grader, Range grades);

}  // namespace rizume::sudoku::inline RIZUME_GRIDS
