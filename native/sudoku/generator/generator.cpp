#include "sudoku/generator/generator.hpp"

#include <algorithm>
#include <numeric>

#include "sudoku/generator/grids.hpp"

namespace rizume::sudoku {
namespace {

constexpr int kMovesPerAttempt = 20000;

int clue_count(const ClassicGrid& givens) { return 81 - static_cast<int>(std::ranges::count(givens, 0)); }

class Attempt {
  public:
    Attempt(const Geometry& geometry, const Order& order, Random& random, Budget& budget)
        : geometry_(geometry),
          order_(order),
          random_(random),
          budget_(budget),
          orbit_order_(order.orbits.size()) {
        std::iota(orbit_order_.begin(), orbit_order_.end(), 0);
    }

    std::optional<Puzzle> run() {
        const ClassicGrid solved = random_solved_grid(solver_, random_);
        Puzzle current{solved, solved};
        dig(current);
        int distance = distance_to_order(current);
        for (int move = 0; distance > 0 && move < kMovesPerAttempt && !budget_.spent(20); ++move) {
            const Puzzle next = neighbour(current);
            const int next_distance = distance_to_order(next);
            // Now and then a step back, to leave a dead end.
            if (next_distance <= distance || random_.below(200) == 0) {
                current = next;
                distance = next_distance;
            }
        }
        if (distance > 0 || budget_.spent()) return std::nullopt;
        return current;
    }

  private:
    static void clear(ClassicGrid& givens, std::span<const int> cells) {
        for (const int cell : cells) givens[cell] = 0;
    }

    static void reveal(Puzzle& puzzle, std::span<const int> cells) {
        for (const int cell : cells) puzzle.givens[cell] = puzzle.solution[cell];
    }

    // Whether a unique puzzle stays unique without these clues.
    bool can_spare(const Puzzle& puzzle, std::span<const int> cells) {
        ClassicGrid rest = puzzle.givens;
        clear(rest, cells);
        Solutions other;
        solver_.solve_differently(rest, puzzle.solution, cells, budget_, other);
        return other.count == 0 && !other.gave_up;
    }

    // Takes out orbits in random order, for as long as the solution stays unique.
    void dig(Puzzle& puzzle) {
        int clues = clue_count(puzzle.givens);
        random_.shuffle(orbit_order_);
        for (const int index : orbit_order_) {
            const std::vector<int>& orbit = order_.orbits[index];
            const int rest = clues - static_cast<int>(orbit.size());
            if (!puzzle.givens[orbit[0]] || (rest < order_.fewest_clues && !order_.minimal)) continue;
            if (!can_spare(puzzle, orbit)) continue;
            clear(puzzle.givens, orbit);
            if (order_.minimal || within_reach(puzzle)) {
                clues = rest;
            } else {
                reveal(puzzle, orbit);
            }
        }
        for (const int index : orbit_order_) {
            const std::vector<int>& orbit = order_.orbits[index];
            if (order_.minimal || clues >= order_.fewest_clues) break;
            if (puzzle.givens[orbit[0]] || clues + static_cast<int>(orbit.size()) > order_.most_clues)
                continue;
            reveal(puzzle, orbit);
            clues += static_cast<int>(orbit.size());
        }
    }

    bool within_reach(const Puzzle& puzzle) {
        return !order_.ladder || order_.ladder->climb(Position(geometry_, puzzle.givens), budget_).solved;
    }

    // Drops an orbit or two, and adds others until the puzzle is unique again, perhaps with a new solution.
    Puzzle neighbour(Puzzle puzzle) {
        random_.shuffle(orbit_order_);
        int to_drop = 1 + random_.below(2);
        for (const int index : orbit_order_) {
            const std::vector<int>& orbit = order_.orbits[index];
            if (puzzle.givens[orbit[0]] && to_drop-- > 0) clear(puzzle.givens, orbit);
        }
        for (bool first = true;; first = false) {
            Solutions found;
            solver_.solve(puzzle.givens, nullptr, 2, budget_, found);
            if (found.count < 2) break;
            if (first) puzzle.solution = random_.below(2) ? found.first : found.second;
            reveal(puzzle, orbit_telling_apart(found.first, found.second));
        }
        dig(puzzle);
        return puzzle;
    }

    const std::vector<int>& orbit_telling_apart(const ClassicGrid& one, const ClassicGrid& other) {
        random_.shuffle(orbit_order_);
        return order_.orbits[*std::ranges::find_if(orbit_order_, [&](int index) {
            return std::ranges::any_of(order_.orbits[index],
                                       [&](int cell) { return one[cell] != other[cell]; });
        })];
    }

    // Zero when the puzzle is all that was ordered.
    int distance_to_order(const Puzzle& puzzle) {
        const int clues = clue_count(puzzle.givens);
        int distance = std::max({0, clues - order_.most_clues, order_.fewest_clues - clues});
        // Digging has tried every single clue already, unless they come in orbits.
        if (order_.minimal && order_.orbits.size() < 81) {
            for (int cell = 0; cell < 81; ++cell)
                distance += puzzle.givens[cell] && can_spare(puzzle, {&cell, 1});
        }
        return distance + !within_reach(puzzle);
    }

    const Geometry& geometry_;
    const Order& order_;
    Random& random_;
    Budget& budget_;
    const Solver& solver_ = solvers().front();
    std::vector<int> orbit_order_;
};

}  // namespace

std::optional<Puzzle> attempt(const Geometry& geometry, const Order& order, Random& random, Budget& budget) {
    return Attempt(geometry, order, random, budget).run();
}

}  // namespace rizume::sudoku
