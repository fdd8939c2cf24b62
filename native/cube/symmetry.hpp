// Looking at a cube from another side, or in a mirror.
#pragma once

#include "cube/cubie.hpp"

namespace rizume::cube {

// Where each of the faces U R F D L B goes.
using Symmetry = std::array<int, 6>;

// Those that keep the U-D axis. Tables hold one of each 16 positions that they relate.
constexpr int kSymmetryCount = 16;
Symmetry axial_symmetry(int index);
int inverse_symmetry(int index);

// The turn about the URF corner that brings the axis of face `axis` to U-D.
constexpr Symmetry bringing_up(int axis) {
    Symmetry turn{};
    for (int face = 0; face < 6; ++face) turn[face] = face / 3 * 3 + (face + 3 - axis) % 3;
    return turn;
}

// A move as it is called after that turn, and back.
constexpr int move_seen_from(int axis, int move) { return 3 * bringing_up(axis)[face_of(move)] + move % 3; }
constexpr int move_seen_back(int axis, int move) { return move_seen_from((3 - axis) % 3, move); }

// After each face, the moves worth trying, as a mask: not that face again, and opposite faces in one order
// only.
constexpr int kNoFace = 6;
constexpr std::array<uint32_t, kNoFace + 1> kMovesAfter = [] {
    std::array<uint32_t, kNoFace + 1> masks{};
    for (int last = 0; last <= kNoFace; ++last) {
        for (int face = 0; face < 6; ++face) {
            if (last == kNoFace || (face != last && face != last - 3)) masks[last] |= 7u << 3 * face;
        }
    }
    return masks;
}();

// The whole cube is moved, and then recoloured so that its centres are as they were.
Cubies conjugate(const Cubies& cube, const Symmetry& symmetry);

struct Seen {
    int slot, piece, orientation;
};

// The same for one piece in one slot.
Seen conjugate_corner(Seen corner, const Symmetry& symmetry);
Seen conjugate_edge(Seen edge, const Symmetry& symmetry);

}  // namespace rizume::cube
