#include "numberlink/generator/rerouter.hpp"

#include <algorithm>

namespace rizume::numberlink {

// Takes a shortest way through the free cells. `turn` breaks ties.
bool Rerouter::lay(const Weave& weave, int line, int turn, bool& moved) {
    int start = weave.line(line).front(), goal = weave.line(line).back();
    if (turn & 4) std::swap(start, goal);
    ++reached_stamp_;
    queue_.assign(1, start);
    for (size_t next = 0; next < queue_.size(); ++next) {
        const int cell = queue_[next];
        for (int side = 0; side < 4; ++side) {
            const int beside = cell + weave.directions()[(side + turn) & 3];
            if (beside == goal) {
                for (int used = cell; used != start; used = parents_[used]) {
                    free_[used] = 0;
                    moved |= weave.owner(used) != line;
                }
                return true;
            }
            if (free_[beside] != free_stamp_ || reached_[beside] == reached_stamp_) continue;
            reached_[beside] = reached_stamp_;
            parents_[beside] = cell;
            queue_.push_back(beside);
        }
    }
    return false;
}

bool Rerouter::lays_otherwise(const Weave& weave, const std::vector<int>& lines, Random& random) {
    ++free_stamp_;
    for (const int line : lines) {
        const Weave::Line& cells = weave.line(line);
        for (size_t place = 1; place + 1 < cells.size(); ++place) free_[cells[place]] = free_stamp_;
    }
    bool moved = false;
    for (const int line : lines) {
        // If the first line stays, the others are a smaller set, which has its own turn.
        if (!lay(weave, line, random.below(8), moved) || !moved) return false;
    }
    return true;
}

std::vector<int> Rerouter::loose_lines(const Weave& weave, int tries, Random& random) {
    free_.resize(weave.cells());
    reached_.resize(weave.cells());
    parents_.resize(weave.cells());
    constexpr int kMostLifted = 8;
    std::vector<int> lines;
    for (int tried = 0; tried < tries; ++tried) {
        // Small sets are cheaper and more often loose, so they come first.
        const size_t wanted = 2 + random.below(1 + kMostLifted * tried / tries);
        lines.assign(1, random.below(weave.size()));
        for (size_t look = 0; look < 8 * wanted && lines.size() < wanted; ++look) {
            const int other = weave.near(lines[random.below(static_cast<int>(lines.size()))], random);
            if (std::ranges::count(lines, other) == 0) lines.push_back(other);
        }
        random.shuffle(lines);
        if (lays_otherwise(weave, lines, random)) return lines;
    }
    return {};
}

}  // namespace rizume::numberlink
