#include "cube/two_phase_tables.hpp"

#include <algorithm>
#include <numeric>

#include "common/bits.hpp"

namespace rizume::cube {
namespace {

// Searching further would take longer than it saves: whatever is left is at least one move deeper.
constexpr int kDeepest1 = 10, kDeepest2 = 11, kDeepestSmall = 14;

// The place of an arrangement among all of them, in lexicographic order.
uint16_t order_of(const uint8_t* pieces, int size) {
    int order = 0;
    for (int i = 0; i < size; ++i) {
        order *= size - i;
        for (int later = i + 1; later < size; ++later) order += pieces[later] < pieces[i];
    }
    return static_cast<uint16_t>(order);
}

// Cube number n has its corners, its edges and its slice each in their n-th order.
std::vector<Cubies> cubes_in_every_order() {
    std::vector<Cubies> cubes;
    for (Cubies cube; cubes.size() < kOrders;) {
        cubes.push_back(cube);
        std::ranges::next_permutation(cube.corners);
        std::next_permutation(cube.edges.begin(), cube.edges.begin() + 8);
        std::next_permutation(cube.edges.begin() + 8, cube.edges.end());
    }
    return cubes;
}

int phase2_inverse(int index) {
    return static_cast<int>(std::ranges::find(kPhase2Moves, inverse_move(kPhase2Moves[index])) -
                            kPhase2Moves.begin());
}

bool build_phase1(TwoPhaseTables& tables, const Builder& builder) {
    const Coordinates& coordinates = tables.coordinates;
    const std::vector<int> twists = reduce(tables.twist_classes, [](int twist, const Symmetry& symmetry) {
        return twist_of(conjugate(with_twist({}, twist), symmetry));
    });
    std::array<int, kMoveCount> moves;
    std::iota(moves.begin(), moves.end(), 0);
    const auto pull = [&](size_t row, int move) {
        const Reduced next = tables.twist_classes[coordinates.twist_moves[twists[row]][move]];
        return std::pair(next.row, [&, symmetry = inverse_symmetry(next.symmetry),
                                    undo = inverse_move(move)](unsigned entry) {
            const unsigned flip = entry / kSlices;
            const Edges edges{static_cast<uint16_t>(flip | __builtin_parity(flip) << 11),
                              static_cast<uint16_t>(entry % kSlices)};
            return tables.entry_of(coordinates.moved(coordinates.conjugated(edges, symmetry), undo));
        });
    };
    const size_t width = tables.kPhase1Width, solved = coordinates.slice_of({});
    tables.to_phase2.fill(kDeepest1 + 1);
    return measure_distances(
        {twists.size(), width, 0, solved, moves, kDeepest1, 0.65}, builder, pull,
        [&](size_t row, size_t entry, int distance) { tables.to_phase2.set(row * width + entry, distance); });
}

bool build_phase2(TwoPhaseTables& tables, const Builder& builder) {
    const std::vector<Cubies> cubes = cubes_in_every_order();
    std::array<int, kPhase2Moves.size()> moves;
    std::iota(moves.begin(), moves.end(), 0);
    const auto fill_order = [&](size_t order, const TaskStop&) {
        for (const int move : moves) {
            const Ordered next = orders_of(cubes[order] * kMoves[kPhase2Moves[move]]);
            tables.corner_moves[order][move] = next.corners;
            tables.edge_moves[order][move] = next.edges;
            if (order < kSliceOrders) tables.slice_moves[order][move] = next.slice;
        }
        for (int symmetry = 0; symmetry < kSymmetryCount; ++symmetry) {
            tables.edge_images[symmetry][order] =
                orders_of(conjugate(cubes[order], axial_symmetry(symmetry))).edges;
        }
    };
    if (!run_tasks(kOrders, builder.threads, builder.budget, fill_order)) return false;
    const std::vector<int> corners = reduce(tables.corner_classes, [&](int order, const Symmetry& symmetry) {
        return orders_of(conjugate(cubes[order], symmetry)).corners;
    });

    const auto pull_corners = [&](size_t slice, int move) {
        return std::pair(tables.slice_moves[slice][move], [&, undo = phase2_inverse(move)](int order) {
            return tables.corner_moves[order][undo];
        });
    };
    const auto pull_edges = [&](size_t row, int move) {
        const Reduced next = tables.corner_classes[tables.corner_moves[corners[row]][move]];
        const auto& images = tables.edge_images[inverse_symmetry(next.symmetry)];
        return std::pair(next.row, [&, undo = phase2_inverse(move)](int order) {
            return tables.edge_moves[images[order]][undo];
        });
    };
    const auto into = [](auto& table) {
        return
            [&table](size_t row, size_t entry, int distance) { table.set(row * kOrders + entry, distance); };
    };
    tables.by_corners_and_slice.fill(kDeepestSmall + 1);
    tables.by_corners_and_edges.fill(kDeepest2 + 1);
    return measure_distances({kSliceOrders, kOrders, 0, 0, moves, kDeepestSmall, 0.1}, builder, pull_corners,
                             into(tables.by_corners_and_slice)) &&
           measure_distances({corners.size(), kOrders, 0, 0, moves, kDeepest2, 0.25}, builder, pull_edges,
                             into(tables.by_corners_and_edges));
}

}  // namespace

Ordered orders_of(const Cubies& cube) {
    return {order_of(cube.corners.data(), 8), order_of(cube.edges.data(), 8),
            order_of(cube.edges.data() + 8, 4)};
}

bool TwoPhaseTables::build(const Builder& builder) {
    coordinates.build();
    return build_phase1(*this, builder) && build_phase2(*this, builder);
}

}  // namespace rizume::cube
