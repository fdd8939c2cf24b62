// The descent on 256-bit vectors, with AVX-512's three-way logic and its 32 registers.
#ifdef __x86_64__

#include <immintrin.h>

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>

#include "numberlink/prover/descent.hpp"

// A pragma, not a compiler flag: inline functions from the headers above are shared with other files at
// link time, and must stay runnable on any processor.
#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx512f,avx512vl,bmi,bmi2,popcnt"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx512f,avx512vl,bmi,bmi2,popcnt")
#endif

namespace rizume::numberlink {
namespace {

#include "numberlink/prover/wide_lanes.hpp"
// The window needs the lanes.
#include "numberlink/prover/window.hpp"
// The walk needs the window.
#include "numberlink/prover/walk.hpp"

}  // namespace
}  // namespace rizume::numberlink

#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif

rizume::numberlink::Kernel rizume::numberlink::avx512_kernel() { return descend; }

#endif
