// Lines that fill a board and never run beside themselves, and a random walk among such layouts.
#pragma once

#include <array>
#include <vector>

#include "common/random.hpp"
#include "numberlink/search.hpp"

namespace rizume::numberlink {

class Weave {
  public:
    // From end to end. Cells are numbered with a border of one all round.
    using Line = std::vector<int>;
    static constexpr int kBorder = -1;
    // The ends of a shorter line would lie side by side.
    static constexpr int kShortest = 3;

    // Starts with each cell as a line of its own. A line's reach is the length that it would have on an empty
    // board. Ends are pulled apart until the reaches add up to `wanted_reach`, since the less room there is
    // for detours, the likelier a layout is to be the only one, and the shorter the proof.
    Weave(int width, int height, int wanted_reach);

    // One end tries to join a neighbouring line, and takes over all of it that lies to one side. If that
    // is the whole line, and there are more than `fewest`, two lines become one.
    void step(int line, int fewest, Random& random);

    int size() const { return static_cast<int>(lines_.size()); }
    const Line& line(int index) const { return lines_[index]; }
    int owner(int cell) const { return owners_[cell]; }
    int total_reach() const { return reach_; }
    int cells() const { return static_cast<int>(owners_.size()); }
    const std::array<int, 4>& directions() const { return directions_; }
    // The cell's index on the board, without the border.
    int inner(int cell) const { return (cell / stride_ - 1) * width_ + cell % stride_ - 1; }
    // Some line that meets this one, or now and then the line itself.
    int near(int line, Random& random) const;
    // Needs every line to have two ends.
    Board board() const;

  private:
    int reach(int from, int to) const;
    void claim(int line);

    int width_, height_, stride_, wanted_reach_, reach_;
    std::array<int, 4> directions_;
    std::vector<Line> lines_;
    std::vector<int> owners_, places_;
};

}  // namespace rizume::numberlink
