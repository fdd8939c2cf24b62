#include "numberlink/generator/weave.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace rizume::numberlink {
namespace {

// A step that raises the cost by this much is taken half as often. Whole numbers are the same on every
// platform.
constexpr int kHalving = 64;
// What a cell of reach is worth, while there is too little.
constexpr int kPull = 64;

int cost(int length) {
    if (length == 0) return 0;
    return kHalving * 8 / length + kHalving * 3 * std::max(0, Weave::kShortest - length);
}

bool accepts(int rise, Random& random) {
    return rise <= 0 || rise <= kHalving * std::countr_zero(random.next()) + random.below(kHalving);
}

}  // namespace

Weave::Weave(int width, int height, int wanted_reach)
    : width_(width),
      height_(height),
      stride_(width + 2),
      wanted_reach_(wanted_reach),
      reach_(width * height),
      directions_{1, stride_, -1, -stride_},
      owners_(stride_ * (height + 2), kBorder),
      places_(owners_.size()) {
    for (int row = 1; row <= height; ++row) {
        for (int column = 1; column <= width; ++column) {
            lines_.push_back({row * stride_ + column});
            claim(size() - 1);
        }
    }
}

void Weave::claim(int line) {
    int place = 0;
    for (const int cell : lines_[line]) {
        owners_[cell] = line;
        places_[cell] = place++;
    }
}

int Weave::reach(int from, int to) const {
    return std::abs(from / stride_ - to / stride_) + std::abs(from % stride_ - to % stride_) + 1;
}

int Weave::near(int line, Random& random) const {
    const Line& cells = lines_[line];
    const int cell = cells[random.below(static_cast<int>(cells.size()))];
    const int other = owners_[cell + directions_[random.below(4)]];
    return other == kBorder ? line : other;
}

void Weave::step(int line, int fewest, Random& random) {
    const uint64_t choice = random.next();
    Line& taker = lines_[line];
    const bool at_back = choice & 1, forwards = choice & 2;
    const int joint = (at_back ? taker.back() : taker.front()) + directions_[choice >> 2 & 3];
    const int other = owners_[joint];
    if (other == kBorder || other == line) return;

    Line& giver = lines_[other];
    const int length = static_cast<int>(giver.size()), first = places_[joint];
    const int onward = forwards ? 1 : -1, past = forwards ? length : -1;
    const int taken = std::abs(past - first);
    if (taken == length && size() <= fewest) return;
    for (int place = first; place != past; place += onward) {
        int touches = 0;
        for (const int direction : directions_) touches += owners_[giver[place] + direction] == line;
        if (touches != (place == first)) return;
    }
    const int held = static_cast<int>(taker.size()), left = length - taken;
    const int gain = reach(at_back ? taker.front() : taker.back(), giver[past - onward]) +
                     (left ? reach(forwards ? giver.front() : giver.back(), giver[first - onward]) : 0) -
                     reach(taker.front(), taker.back()) - reach(giver.front(), giver.back());
    const int rise = cost(held + taken) + cost(left) - cost(held) - cost(length) +
                     kPull * (std::min(reach_, wanted_reach_) - std::min(reach_ + gain, wanted_reach_));
    if (left && !accepts(rise, random)) return;

    reach_ += gain;
    if (!at_back) std::reverse(taker.begin(), taker.end());
    for (int place = first; place != past; place += onward) taker.push_back(giver[place]);
    const auto gone = giver.begin() + (forwards ? first : 0);
    giver.erase(gone, gone + taken);
    claim(line);
    if (giver.empty()) {
        giver.swap(lines_.back());
        lines_.pop_back();
    }
    if (other < size()) claim(other);
}

Board Weave::board() const {
    Board board{width_, height_, std::vector<int>(width_ * height_)};
    for (int index = 0; index < size(); ++index) {
        board.labels[inner(lines_[index].front())] = board.labels[inner(lines_[index].back())] = index + 1;
    }
    return board;
}

}  // namespace rizume::numberlink
