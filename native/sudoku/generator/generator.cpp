#include "sudoku/generator/generator.hpp"

#include "sudoku/generator/digger.hpp"
#include "sudoku/generator/filler.hpp"

namespace rizume::sudoku {
namespace {

// Digging seldom gets this low, where filling a random pattern soon does.
constexpr int kFewClues = 21;
constexpr int kPerClue = 10;

class Steering {
  public:
    Steering(const Geometry& geometry, const Order& order, Random& random, Budget& budget)
        : geometry_(geometry),
          order_(order),
          random_(random),
          budget_(budget),
          digger_(order, random, budget) {}

    std::optional<Puzzle> run(int moves) {
        if (order_.pattern) return steer(Filler(*order_.pattern, random_, budget_), moves);
        if (order_.most_clues > kFewClues) return steer(digger_, moves);
        const std::optional<ClassicGrid> pattern = random_pattern();
        return pattern ? steer(Filler(*pattern, random_, budget_), moves) : std::nullopt;
    }

  private:
    template <class Mover>
    std::optional<Puzzle> steer(Mover mover, int moves) {
        std::optional<Puzzle> current = mover.first();
        if (!current) return std::nullopt;
        Miss miss = miss_of(*current, std::numeric_limits<int>::max());
        for (int move = 0; miss.distance > 0 && move < moves && !budget_.spent(20); ++move) {
            // A puzzle's neighbours mostly share its hardest spot, so a missing technique is also sought
            // afar.
            const bool afar =
                miss.distance >= kDecisive && std::is_same_v<Mover, Digger> && random_.below(4) > 0;
            const std::optional<Puzzle> next =
                afar ? mover.first() : mover.neighbour(*current, miss.too_hard);
            if (!next) continue;
            // Mostly no step back; now and then a small one, and rarely any, to leave a dead end.
            const int chance = random_.below(200);
            const int tolerated =
                chance == 0 ? std::numeric_limits<int>::max() : miss.distance + (chance < 30 ? 8 : 0);
            if (const Miss next_miss = miss_of(*next, tolerated); next_miss.distance <= tolerated) {
                current = next;
                miss = next_miss;
            }
        }
        return miss.distance > 0 || budget_.spent() ? std::nullopt : current;
    }

    // Stops adding up once the distance is more than `tolerated`.
    Miss miss_of(const Puzzle& puzzle, int tolerated) {
        const int clues = puzzle.clue_count();
        Miss total{kPerClue * std::max({0, clues - order_.most_clues, order_.fewest_clues - clues}), false};
        // Digging has tried every single clue already, unless they come in orbits.
        if (order_.minimal &&
            (order_.orbits.size() < 81 || order_.pattern || order_.most_clues <= kFewClues)) {
            for (int cell = 0; cell < 81; ++cell) {
                if (puzzle.givens[cell] && digger_.can_spare(puzzle, {&cell, 1})) total.distance += kPerClue;
            }
        }
        Subject subject(geometry_, puzzle, budget_);
        for (const Target& target : order_.targets) {
            if (total.distance > tolerated || total.distance >= kDecisive) break;
            const Miss miss = target.miss(subject);
            if (total.distance == 0) total.too_hard = miss.too_hard;
            total.distance += miss.distance;
        }
        return total;
    }

    std::optional<ClassicGrid> random_pattern() {
        std::vector<std::vector<int>> orbits = order_.orbits;
        random_.shuffle(orbits);
        ClassicGrid pattern{};
        int clues = 0;
        for (const std::vector<int>& orbit : orbits) {
            if (clues + static_cast<int>(orbit.size()) > order_.most_clues) continue;
            for (const int cell : orbit) pattern[cell] = kAnyClue;
            clues += static_cast<int>(orbit.size());
        }
        return clues >= order_.fewest_clues ? std::optional(pattern) : std::nullopt;
    }

    const Geometry& geometry_;
    const Order& order_;
    Random& random_;
    Budget& budget_;
    Digger digger_;
};

}  // namespace

std::optional<Puzzle> attempt(const Geometry& geometry, const Order& order, int moves, Random& random,
                              Budget& budget) {
    return Steering(geometry, order, random, budget).run(moves);
}

}  // namespace rizume::sudoku
