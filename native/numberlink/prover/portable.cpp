// The descent on pairs of 128-bit vectors, which every processor has.
#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>

#include "numberlink/prover/descent.hpp"

namespace rizume::numberlink {
namespace {

using Half = uint32_t __attribute__((vector_size(16)));

// The rows are dealt to the halves in turn, so that a move by one row shuffles only one half.
struct Lanes {
    Half even, odd;
};

inline Lanes operator&(Lanes x, Lanes y) { return {x.even & y.even, x.odd & y.odd}; }
inline Lanes operator|(Lanes x, Lanes y) { return {x.even | y.even, x.odd | y.odd}; }
inline Lanes operator^(Lanes x, Lanes y) { return {x.even ^ y.even, x.odd ^ y.odd}; }
inline Lanes operator~(Lanes x) { return {~x.even, ~x.odd}; }
inline Lanes operator<<(Lanes x, int by) { return {x.even << by, x.odd << by}; }
inline Lanes operator>>(Lanes x, int by) { return {x.even >> by, x.odd >> by}; }

inline Lanes load(const uint32_t* rows) {
    return {Half{rows[0], rows[2], rows[4], rows[6]}, Half{rows[1], rows[3], rows[5], rows[7]}};
}
// Not one subscript after the choice: GCC 12 compiles that wrongly under UBSan.
inline uint32_t lane(const Lanes& x, int row) { return row % 2 ? x.odd[row / 2] : x.even[row / 2]; }
inline Lanes only(int row, uint32_t bits) {
    const auto wanted = static_cast<uint32_t>(row);
    return {Half(Half{0, 2, 4, 6} == wanted) & bits, Half(Half{1, 3, 5, 7} == wanted) & bits};
}
inline bool any(Lanes x) {
    const auto words = std::bit_cast<std::array<uint64_t, 2>>(x.even | x.odd);
    return words[0] | words[1];
}
// A bit for each lane that is not zero.
inline unsigned occupied(Lanes x) {
    const Half bits = (Half(x.even != 0) & Half{1, 4, 16, 64}) | (Half(x.odd != 0) & Half{2, 8, 32, 128});
    const auto words = std::bit_cast<std::array<uint64_t, 2>>(bits);
    return static_cast<unsigned>((words[0] | words[1]) >> 32 | words[0] | words[1]);
}
inline Lanes from_above(Lanes x) { return {__builtin_shufflevector(Half{}, x.odd, 3, 4, 5, 6), x.even}; }
inline Lanes from_below(Lanes x, uint32_t last) {
    return {x.odd, __builtin_shufflevector(x.even, Half{}, 1, 2, 3, 4) | Half{0, 0, 0, last}};
}

#include "numberlink/prover/window.hpp"
// The walk needs the window.
#include "numberlink/prover/walk.hpp"

}  // namespace

Kernel portable_kernel() { return descend; }

}  // namespace rizume::numberlink
