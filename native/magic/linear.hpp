// The line sums as simultaneous equations, which fix many cells that no single line does.
//
// Their solutions are `base` plus any mix of `directions`. Arithmetic is modulo a prime: a solution in
// whole numbers is one there too, so whatever is forced there is truly forced.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace rizume::magic {

class Linear {
  public:
    using Vector = std::vector<uint32_t>;

    // No equation yet: each unknown is free.
    explicit Linear(int unknowns) : base_(unknowns), directions_(unknowns, Vector(unknowns)) {
        for (int at = 0; at < unknowns; ++at) directions_[at][at] = 1;
    }

    bool is_forced(int unknown) const {
        return std::ranges::none_of(directions_, [&](const Vector& direction) { return direction[unknown]; });
    }

    int value(int unknown) const { return static_cast<int>(base_[unknown]); }

    // Stops every direction from changing the sum of `unknowns`. Returns the one given up for that, scaled
    // to raise the sum by 1, or an empty one if the sum was fixed already.
    Vector pin(std::span<const int> unknowns) {
        const auto moves = [&](const Vector& direction) { return sum(direction, unknowns) != 0; };
        const auto found = std::ranges::find_if(directions_, moves);
        if (found == directions_.end()) return {};
        Vector lever(base_.size());
        add(lever, *found, inverse(sum(*found, unknowns)));
        directions_.erase(found);
        for (Vector& direction : directions_) {
            if (const uint32_t rise = sum(direction, unknowns)) add(direction, lever, kPrime - rise);
        }
        return lever;
    }

    // Brings a pinned sum to `wanted`, which is not negative. False if it is fixed at something else.
    bool settle(std::span<const int> unknowns, const Vector& lever, int wanted) {
        const uint32_t shortfall = (wanted + kPrime - sum(base_, unknowns)) % kPrime;
        if (lever.empty()) return shortfall == 0;
        add(base_, lever, shortfall);
        return true;
    }

  private:
    static constexpr uint32_t kPrime = 65521;  // a product and a sum still fit 32 bits

    static uint32_t sum(const Vector& vector, std::span<const int> unknowns) {
        uint32_t total = 0;
        for (const int unknown : unknowns) total += vector[unknown];
        return total % kPrime;
    }

    static void add(Vector& to, const Vector& from, uint32_t times) {
        for (size_t at = 0; at < to.size(); ++at) to[at] = (to[at] + times * from[at]) % kPrime;
    }

    // By Fermat's little theorem.
    static uint32_t inverse(uint32_t number) {
        uint32_t result = 1;
        for (uint32_t power = kPrime - 2; power; power >>= 1, number = number * number % kPrime) {
            if (power & 1) result = result * number % kPrime;
        }
        return result;
    }

    Vector base_;
    std::vector<Vector> directions_;
};

}  // namespace rizume::magic
