// One puzzle's vectors, for the AVX2 and AVX-512 builds.
#pragma once

using Lanes = uint32_t __attribute__((vector_size(32)));

inline Lanes splat(uint32_t word) { return Lanes(_mm256_set1_epi32(static_cast<int>(word))); }
inline Lanes lanes_of(const std::array<uint32_t, 8>& words) {
    return Lanes(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(words.data())));
}
inline bool any(Lanes x) { return !_mm256_testz_si256(__m256i(x), __m256i(x)); }
inline Lanes is_zero(Lanes x) { return Lanes(x == 0); }
inline Lanes swap_halves(Lanes x) { return Lanes(_mm256_permute4x64_epi64(__m256i(x), 0x4e)); }

// In each half: lanes a and b of x, then lanes c and d of y.
template <int a, int b, int c, int d>
inline Lanes pick(Lanes x, Lanes y) {
    return Lanes(_mm256_shuffle_ps(__m256(x), __m256(y), a | b << 2 | c << 4 | d << 6));
}

// Bit i of the result is bit `plane` of bytes[i], for 27 bytes.
inline uint32_t bit_plane(const uint8_t* bytes, int plane) {
    const auto bits = [plane](const uint8_t* from) {
        const __m128i loaded = _mm_loadu_si128(reinterpret_cast<const __m128i*>(from));
        return static_cast<uint32_t>(_mm_movemask_epi8(_mm_slli_epi16(loaded, 7 - plane)));
    };
    return bits(bytes) | bits(bytes + 11) << 11;
}
