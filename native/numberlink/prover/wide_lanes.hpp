// Eight rows in one 256-bit vector. Included by the kernels for x86.

// The alignment is spelled out for std::vector, which is compiled without these instructions.
using Lanes = uint32_t __attribute__((vector_size(32), aligned(32)));

inline Lanes load(const uint32_t* rows) {
    return Lanes(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(rows)));
}
inline uint32_t lane(Lanes x, int row) { return x[row]; }
inline Lanes only(int row, uint32_t bits) {
    return Lanes(Lanes{0, 1, 2, 3, 4, 5, 6, 7} == static_cast<uint32_t>(row)) & bits;
}
inline bool any(Lanes x) { return !_mm256_testz_si256(__m256i(x), __m256i(x)); }
// A bit for each lane that is not zero.
inline unsigned occupied(Lanes x) { return 0xff ^ _mm256_movemask_ps(__m256(x == 0)); }
inline Lanes from_above(Lanes x) { return __builtin_shufflevector(Lanes{}, x, 7, 8, 9, 10, 11, 12, 13, 14); }
inline Lanes from_below(Lanes x, uint32_t last) {
    return __builtin_shufflevector(x, Lanes{} + last, 1, 2, 3, 4, 5, 6, 7, 8);
}
