// A cube crosses from Python as 40 bytes: its corners, twists, edges and flips.
#pragma once

#include "bindings/support.hpp"
#include "cube/cubie.hpp"

namespace rizume::bindings {

inline cube::Cubies checked_cube(const nb::bytes& bytes) {
    cube::Cubies cubies;
    static_assert(sizeof cubies == 40);
    require(bytes.size() == sizeof cubies, "a cube is 40 bytes");
    std::memcpy(&cubies, bytes.data(), sizeof cubies);
    require(is_solvable(cubies), "the cube cannot be solved");
    return cubies;
}

}  // namespace rizume::bindings
