// The project's own random numbers: the C++ library's distributions differ between platforms.
#pragma once

#include <cstdint>
#include <iterator>
#include <utility>

namespace rizume {

// SplitMix64 (Steele, Lea and Flood, 2014).
class Random {
  public:
    // Each (seed, stream) pair starts at its own, unrelated point of the sequence.
    Random(uint64_t seed, uint64_t stream) : state_(mix(mix(seed + kGamma) ^ stream)) {}

    uint64_t next() { return mix(state_ += kGamma); }

    // A number in [0, bound). The bias, bound / 2^32 at most, is beyond any test's reach.
    int below(int bound) { return static_cast<int>(((next() >> 32) * static_cast<uint64_t>(bound)) >> 32); }

    template <class Range>
    void shuffle(Range&& items) {
        for (int i = static_cast<int>(std::size(items)) - 1; i > 0; --i) {
            std::swap(items[i], items[below(i + 1)]);
        }
    }

  private:
    static constexpr uint64_t kGamma = 0x9e3779b97f4a7c15;

    static uint64_t mix(uint64_t z) {
        z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
        z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
        return z ^ (z >> 31);
    }

    uint64_t state_;
};

}  // namespace rizume
