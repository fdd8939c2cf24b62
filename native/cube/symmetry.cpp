#include "cube/symmetry.hpp"

#include <algorithm>

namespace rizume::cube {
namespace {

enum Face { U, R, F, D, L, B };

// Each slot's faces, from the one that orientation is measured by. Corners run clockwise.
constexpr std::array<std::array<int, 3>, 8> kCornerFaces{
    {{U, R, F}, {U, F, L}, {U, L, B}, {U, B, R}, {D, F, R}, {D, L, F}, {D, B, L}, {D, R, B}}};
constexpr std::array<std::array<int, 2>, 12> kEdgeFaces{
    {{U, R}, {U, F}, {U, L}, {U, B}, {D, R}, {D, F}, {D, L}, {D, B}, {F, R}, {F, L}, {B, L}, {B, R}}};

// Following the stickers needs no special case for mirrors.
template <size_t Sides, size_t Slots>
Seen follow_stickers(const std::array<std::array<int, Sides>, Slots>& faces, Seen seen,
                     const Symmetry& symmetry) {
    const auto image = [&](int slot) {
        int moved = 0;
        for (const int face : faces[slot]) moved |= 1 << symmetry[face];
        const auto has_those = [&](const auto& other) {
            return std::ranges::all_of(other, [&](int face) { return moved >> face & 1; });
        };
        return static_cast<int>(std::ranges::find_if(faces, has_those) - faces.begin());
    };
    const int slot = image(seen.slot), piece = image(seen.piece);
    size_t sticker = 0;
    while (symmetry[faces[seen.piece][sticker]] != faces[piece][0]) ++sticker;
    const int lies_on = symmetry[faces[seen.slot][(sticker + seen.orientation) % Sides]];
    return {slot, piece, static_cast<int>(std::ranges::find(faces[slot], lies_on) - faces[slot].begin())};
}

}  // namespace

Symmetry axial_symmetry(int index) {
    Symmetry symmetry = index & 8 ? Symmetry{U, F, R, D, B, L} : Symmetry{U, R, F, D, L, B};
    for (int axis = 0; axis < 3; ++axis) {
        if (index >> axis & 1) std::swap(symmetry[axis], symmetry[axis + 3]);
    }
    return symmetry;
}

int inverse_symmetry(int index) {
    const Symmetry there = axial_symmetry(index);
    for (int other = 0;; ++other) {
        const Symmetry back = axial_symmetry(other);
        if (back[there[U]] == U && back[there[R]] == R && back[there[F]] == F) return other;
    }
}

Seen conjugate_corner(Seen corner, const Symmetry& symmetry) {
    return follow_stickers(kCornerFaces, corner, symmetry);
}
Seen conjugate_edge(Seen edge, const Symmetry& symmetry) {
    return follow_stickers(kEdgeFaces, edge, symmetry);
}

Cubies conjugate(const Cubies& cube, const Symmetry& symmetry) {
    Cubies result;
    for (int slot = 0; slot < 8; ++slot) {
        const Seen seen = conjugate_corner({slot, cube.corners[slot], cube.twists[slot]}, symmetry);
        result.corners[seen.slot] = static_cast<uint8_t>(seen.piece);
        result.twists[seen.slot] = static_cast<uint8_t>(seen.orientation);
    }
    for (int slot = 0; slot < 12; ++slot) {
        const Seen seen = conjugate_edge({slot, cube.edges[slot], cube.flips[slot]}, symmetry);
        result.edges[seen.slot] = static_cast<uint8_t>(seen.piece);
        result.flips[seen.slot] = static_cast<uint8_t>(seen.orientation);
    }
    return result;
}

}  // namespace rizume::cube
