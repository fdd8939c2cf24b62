// Colouring: a digit's conjugate pairs join cells into clusters of two colours, of which just one is true.
// sets: the two colours of each cluster. digits: the digit.
#include "sudoku/techniques/conjugates.hpp"
#include "sudoku/techniques/finder.hpp"

namespace rizume::sudoku::inline RIZUME_GRIDS {
namespace {

struct Cluster {
    std::array<CellSet, 2> colour, seen;
    std::vector<Conjugates> pairs;
};

std::vector<Cluster> clusters_of(const Position& position, int digit) {
    const std::vector<Conjugates> pairs = conjugate_pairs(position, digit);
    std::vector<Cluster> clusters;
    CellSet coloured;
    for (const Conjugates& seed : pairs) {
        if (coloured.has(seed.near)) continue;
        Cluster& cluster = clusters.emplace_back();
        const auto paint = [&](const auto& self, int cell, int colour) -> void {
            coloured.add(cell);
            cluster.colour[colour].add(cell);
            cluster.seen[colour] |= position.geometry().peers[cell] & position.cells(digit);
            for (const Conjugates& pair : pairs) {
                if (pair.near != cell || coloured.has(pair.far)) continue;
                cluster.pairs.push_back(pair);
                self(self, pair.far, 1 - colour);
            }
        };
        paint(paint, seed.near, 0);
    }
    return clusters;
}

void add_cluster(Step& step, int digit, const Cluster& cluster, int first_colour) {
    for (const auto [house, near, far] : cluster.pairs) {
        step.uses(house_constraint(house, digit));
        step.link_through({candidate(near, digit), candidate(far, digit)});
    }
    step.sets.push_back(cluster.colour[first_colour]);
    step.sets.push_back(cluster.colour[1 - first_colour]);
    step.digits = {digit};
}

}  // namespace

void find_simple_colouring(const Position& position, const Options&, Findings& findings) {
    for (const int digit : bits(position.geometry().all_digits & findings.fresh_digits)) {
        for (const Cluster& cluster : clusters_of(position, digit)) {
            if (cluster.pairs.size() < 2) continue;
            const auto offer = [&](int colour, const CellSet& victims) {
                if (!victims) return false;
                Step step;
                step.remove_digit(digit, victims);
                add_cluster(step, digit, cluster, colour);
                return findings.offer(std::move(step));
            };
            for (const int colour : {0, 1}) {
                if ((cluster.seen[colour] & cluster.colour[colour]) && offer(colour, cluster.colour[colour]))
                    return;
            }
            if (offer(0, (cluster.seen[0] & cluster.seen[1]) - cluster.colour[0] - cluster.colour[1])) return;
        }
    }
}

void find_multi_colouring(const Position& position, const Options&, Findings& findings) {
    for (const int digit : bits(position.geometry().all_digits & findings.fresh_digits)) {
        const std::vector<Cluster> clusters = clusters_of(position, digit);
        for (const Cluster& one : clusters) {
            for (const Cluster& other : clusters) {
                for (int choice = 0; choice < 4 && &one != &other; ++choice) {
                    // Colours a and b see each other, so at least one of their opposites is true.
                    const int a = choice / 2, b = choice % 2;
                    if (!(one.seen[a] & other.colour[b])) continue;
                    const bool sees_both = bool(one.seen[a] & other.colour[1 - b]);
                    const CellSet trapped =
                        (one.seen[1 - a] & other.seen[1 - b]) - one.colour[a] - other.colour[b];
                    if (!sees_both && !trapped) continue;
                    Step step;
                    step.remove_digit(digit, sees_both ? one.colour[a] : trapped);
                    add_cluster(step, digit, one, a);
                    add_cluster(step, digit, other, b);
                    if (findings.offer(std::move(step))) return;
                }
            }
        }
    }
}

}  // namespace rizume::sudoku::inline RIZUME_GRIDS
