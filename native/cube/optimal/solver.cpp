// The search at each length is shared among threads by the solutions' openings. An opening after which the
// last length had many positions to search is more likely to have a solution, so those go first.
#include "cube/optimal/solver.hpp"

#include <algorithm>
#include <numeric>

namespace rizume::cube::optimal {
namespace {

using BlockMap = std::array<uint8_t, kBlocks>;

// What becomes of each block under each turn or reflection that leaves the cube as it is.
std::vector<BlockMap> symmetries_of(const Cubies& cube) {
    std::vector<BlockMap> maps;
    for (int number = 1; number < 3 * kSymmetryCount; ++number) {
        Symmetry symmetry = axial_symmetry(number % kSymmetryCount);
        for (int& face : symmetry) face = bringing_up(number / kSymmetryCount)[face];
        if (conjugate(cube, symmetry) != cube) continue;
        BlockMap& map = maps.emplace_back();
        for (int block = 0; block < kBlocks; ++block) {
            const Cubies image = conjugate(cubies_of(block), symmetry);
            map[block] = static_cast<uint8_t>(16 * (symmetry[block / 16] % 3));
            while (cubies_of(map[block]) != image) ++map[block];
        }
    }
    return maps;
}

// Carries what one length has shown over to the openings of the next.
class Planner {
  public:
    Planner(const Table& table, const Guide& guide, const Cubies& cube)
        : table_(table), guide_(guide), symmetries_(symmetries_of(cube)) {}

    void add(std::vector<Opening>& next, int length, Opening opening, std::span<const uint64_t> nodes) const {
        // An opening with fewer moves after it would cost more to start than it has to search.
        if (opening.cost >= Opening::kDeepest || length - opening.cost <= table_.highest + 1) {
            opening.promise = promise(opening, std::reduce(nodes.begin(), nodes.end()));
            return next.push_back(opening);
        }
        for (uint8_t block = 0; block < kBlocks; ++block) {
            if (block % 16 == 0 || (opening.depth && block / 16 == opening.blocks[opening.depth - 1] / 16))
                continue;
            Opening longer = opening;
            longer.blocks[longer.depth++] = block;
            longer.cost = static_cast<uint8_t>(longer.cost + guide_.costs[block % 16]);
            longer.promise = promise(longer, nodes[block]);
            if (is_first_of_its_images(longer)) next.push_back(longer);
        }
    }

  private:
    // The positions searched, as a share of all that follow the opening.
    float promise(const Opening& opening, uint64_t nodes) const {
        auto share = static_cast<float>(nodes);
        for (int move = 0; move < opening.cost; ++move) share *= table_.quarter_turns ? 9.4f : 13.3f;
        return share;
    }

    bool is_first_of_its_images(const Opening& opening) const {
        const std::span blocks(opening.blocks.data(), opening.depth);
        return std::ranges::none_of(symmetries_, [&](const BlockMap& map) {
            return std::ranges::lexicographical_compare(blocks, blocks, {},
                                                        [&](int block) { return map[block]; });
        });
    }

    const Table& table_;
    const Guide& guide_;
    std::vector<BlockMap> symmetries_;
};

// The highest first, to within an eighth. It counts rather than compares, since the other threads wait for
// it.
std::vector<Opening> by_promise(const std::vector<std::vector<Opening>>& planned) {
    constexpr uint32_t kRanks = 1 << 11;
    const auto rank = [](const Opening& one) {
        return kRanks - 1 - (std::bit_cast<uint32_t>(one.promise) >> 20);
    };
    std::array<uint32_t, kRanks + 1> starts{};
    for (const auto& some : planned) {
        for (const Opening& one : some) ++starts[rank(one) + 1];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<Opening> sorted(starts.back());
    for (const auto& some : planned) {
        for (const Opening& one : some) sorted[starts[rank(one)]++] = one;
    }
    return sorted;
}

std::vector<uint8_t> moves_in(std::span<const uint8_t> steps) {
    std::vector<uint8_t> moves, closing;
    for (const int step : steps) {
        for (const uint8_t move : moves_of(step % kBlocks))
            (step < kBlocks ? moves : closing).push_back(move);
    }
    for (; !closing.empty(); closing.pop_back())
        moves.push_back(static_cast<uint8_t>(inverse_move(closing.back())));
    return moves;
}

bool is_odd(const Cubies& cube) {
    int swaps = 0;
    for (int slot = 0; slot < 8; ++slot) {
        for (int earlier = 0; earlier < slot; ++earlier) swaps += cube.corners[earlier] > cube.corners[slot];
    }
    return swaps % 2;
}

}  // namespace

std::span<const Kernel> kernels() {
    static const std::vector<Kernel> available = [] {
        std::vector<Kernel> found;
#ifdef __x86_64__
        if (__builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt"))
            found.push_back(sse4_kernel());
#endif
        found.push_back(portable_kernel());
        return found;
    }();
    return available;
}

Result solve(const Table& table, const Guide& guide, Kernel kernel, const Cubies& cube, int max_moves,
             int threads, Budget& budget) {
    if (cube == Cubies{}) return {std::vector<uint8_t>(), 0, 0};
    // Each quarter turn changes the parity of the corners.
    const int stride = 1 + table.quarter_turns;
    Result result{{}, table.quarter_turns && !is_odd(cube) ? 2 : 1, 0};
    const std::array cubes{pieces_of(cube), pieces_of(cube.inverse())};
    const Planner planner(table, guide, cube);
    std::vector<Opening> openings(1);
    for (int& length = result.lower_bound; length <= std::min(max_moves, kLongest); length += stride) {
        const size_t tasks = (openings.size() + Task::kOpenings - 1) / Task::kOpenings;
        std::vector<std::vector<Opening>> planned(tasks);
        // The lowest task with a solution wins, whichever finishes first.
        std::atomic<size_t> first_solved{tasks};
        std::mutex mutex;
        const auto run = [&](size_t task, auto is_stopped) {
            if (first_solved < task) return;
            const auto rest = std::span(openings).subspan(task * Task::kOpenings);
            const auto own = rest.first(std::min(rest.size(), Task::kOpenings));
            Outcome outcome;
            kernel({table, guide, cubes, own, length, [&] { return first_solved < task || is_stopped(); }},
                   outcome);
            uint64_t nodes = own.size();
            for (size_t at = 0; at < own.size(); ++at) {
                planner.add(planned[task], length + stride, own[at], outcome.nodes[at]);
                nodes = std::reduce(outcome.nodes[at].begin(), outcome.nodes[at].end(), nodes);
            }
            const std::lock_guard lock(mutex);
            result.nodes += nodes;
            if (!outcome.steps || first_solved < task) return;
            first_solved = task;
            result.moves = moves_in(*outcome.steps);
        };
        bool finished;
        if (tasks == 1) {
            run(0, [&] { return budget.spent(10); });
            finished = !budget.spent();
        } else {
            finished = run_tasks(
                tasks, static_cast<int>(std::min<size_t>(threads, tasks)), budget,
                [&](size_t task, const TaskStop& stop) { run(task, [&] { return stop.is_set(); }); });
        }
        if (!finished || result.moves) break;
        openings = by_promise(planned);
    }
    return result;
}

}  // namespace rizume::cube::optimal
