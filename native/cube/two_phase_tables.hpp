// The tables of the two-phase solver.
//
// Phase 1 brings a cube into the group of U, D, R2, F2, L2 and B2, where nothing is twisted or flipped and
// the slice edges are in their slice. Phase 2 solves it there: the order of the corners, of the other eight
// edges, and within the slice.
#pragma once

#include "cube/coordinates.hpp"
#include "cube/pruning.hpp"

namespace rizume::cube {

constexpr std::array<int, 10> kPhase2Moves{0, 1, 2, 4, 7, 9, 10, 11, 13, 16};
constexpr int kOrders = 40320, kSliceOrders = 24;

template <size_t Count>
struct Nibbles {
    int operator[](size_t index) const { return bytes[index / 2] >> index % 2 * 4 & 15; }
    void prefetch(size_t index) const { __builtin_prefetch(&bytes[index / 2]); }
    void fill(int value) { bytes.fill(static_cast<uint8_t>(value * 17)); }
    void set(size_t index, int value) {
        bytes[index / 2] ^= static_cast<uint8_t>(((*this)[index] ^ value) << index % 2 * 4);
    }

    std::array<uint8_t, Count / 2> bytes;
};

struct Oriented {
    uint16_t twist;
    Edges edges;
};

struct Ordered {
    uint16_t corners, edges, slice;
};

// The cube must be in the group.
Ordered orders_of(const Cubies& cube);

struct TwoPhaseTables {
    static constexpr int kVersion = 1;
    static constexpr size_t kTwistClasses = 168, kCornerClasses = 2768;
    static constexpr size_t kPhase1Width = kFlips / 2 * kSlices;

    bool build(const Builder& builder);

    // The twelfth flip follows from the others.
    static size_t entry_of(Edges edges) { return edges.flip % (kFlips / 2) * kSlices + edges.slice; }

    size_t index_of(Oriented cube) const {
        const auto [row, symmetry] = twist_classes[cube.twist];
        return row * kPhase1Width + entry_of(coordinates.conjugated(cube.edges, symmetry));
    }

    size_t index_of(Ordered cube) const {
        const auto [row, symmetry] = corner_classes[cube.corners];
        return size_t{row} * kOrders + edge_images[symmetry][cube.edges];
    }

    Coordinates coordinates;
    std::array<Reduced, kTwists> twist_classes;
    std::array<Reduced, kOrders> corner_classes;
    Array2<uint16_t, kOrders, kPhase2Moves.size()> corner_moves, edge_moves;
    Array2<uint16_t, kSliceOrders, kPhase2Moves.size()> slice_moves;
    Array2<uint16_t, kSymmetryCount, kOrders> edge_images;
    // Lower bounds on the moves left in a phase.
    Nibbles<kOrders * kSliceOrders> by_corners_and_slice;
    Nibbles<kCornerClasses * kOrders> by_corners_and_edges;
    Nibbles<kTwistClasses * kPhase1Width> to_phase2;
};

}  // namespace rizume::cube
