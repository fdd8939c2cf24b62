// The table of the optimal solver, after the design of Tomas Rokicki's nxopt.
//
// It holds the distance to the positions whose corners are untwisted and in their own layers, and whose slice
// edges are in their slice with the other edges unflipped. That is 9,930 classes of corners by 256 flips by
// 495 slices. Nearly all distances are one of three values, so an entry is two bits:
//
//     0  at most `base`      1, 2  that much more      3  at least three more
//
// The gap before each 62 entries holds the least distance among them, which stands in for a 0.
#pragma once

#include "cube/coordinates.hpp"
#include "cube/pruning.hpp"

namespace rizume::cube {

// A cube as seen along one axis.
struct View {
    uint16_t twist, layer;
    Edges edges;
};
using Views = std::array<View, 3>;

struct OptimalTables {
    static constexpr int kVersion = 1;
    static constexpr size_t kCornerClasses = 9930, kWidth = 256 * kSlices;

    bool build(bool quarter_turns, const Builder& builder);

    View moved(View view, int move) const {
        return {coordinates.twist_moves[view.twist][move], coordinates.layer_moves[view.layer][move],
                coordinates.moved(view.edges, move)};
    }

    // The views of a cube, or of its inverse.
    Views views_of(const Cubies& cube, bool inverted) const;

    size_t entry_of(Edges edges) const {
        const auto& halves = outer_flips[edges.slice];
        return size_t{halves[0][edges.flip % 64]} * kSlices + size_t{halves[1][edges.flip / 64]} * kSlices +
               edges.slice;
    }

    size_t index_of(View view) const {
        const auto [row, symmetry] = corner_classes[view.twist * kLayers + view.layer];
        return row * kWidth + entry_of(coordinates.conjugated(view.edges, symmetry));
    }

    void prefetch(size_t index) const { __builtin_prefetch(&entries[index / 4]); }

    int distance(size_t index) const {
        const int code = entries[index / 4] >> index % 4 * 2 & 3;
        return code ? base + code : entries[index / kGroup * kGroup / 4] & 15;
    }

    // What one piece in one slot adds to the coordinates on each axis, packed so that a sum gives them all.
    struct Shares {
        Array2<uint64_t, 8, 24> corners;         // For each axis 20 bits: the twist, then the layer's mask.
        Array2<uint64_t, 12, 24> flips, slices;  // For each axis 16 bits: a mask.
    };

    int base;
    Coordinates coordinates;
    std::array<Shares, 2> shares;
    std::array<Reduced, kTwists * kLayers> corner_classes;
    // For a slice and each half of a flip: the flips of the edges outside the slice, closed up.
    std::array<Array2<uint8_t, 2, 64>, kSlices> outer_flips;
    alignas(64) std::array<uint8_t, kCornerClasses * kWidth / 4> entries;
};

inline Views OptimalTables::views_of(const Cubies& cube, bool inverted) const {
    const Shares& table = shares[inverted];
    uint64_t corners = 0, flips = 0, slices = 0;
    for (int slot = 0; slot < 8; ++slot)
        corners += table.corners[slot][3 * cube.corners[slot] + cube.twists[slot]];
    for (int slot = 0; slot < 12; ++slot) {
        const int edge = 2 * cube.edges[slot] + cube.flips[slot];
        flips += table.flips[slot][edge];
        slices += table.slices[slot][edge];
    }
    Views views;
    for (View& view : views) {
        view = {static_cast<uint16_t>(corners & 0xfff),
                coordinates.layers_by_mask[corners >> 12 & 0xff],
                {static_cast<uint16_t>(flips & 0xfff), coordinates.slices_by_mask[slices & 0xfff]}};
        corners >>= 20;
        flips >>= 16;
        slices >>= 16;
    }
    return views;
}

}  // namespace rizume::cube
