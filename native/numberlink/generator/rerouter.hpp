// A quick way to find most second solutions: lift a few neighbouring lines, and lay them again one by one.
#pragma once

#include <vector>

#include "numberlink/generator/weave.hpp"

namespace rizume::numberlink {

class Rerouter {
  public:
    // A few lines that can be laid another way, or none if no such lines were found.
    std::vector<int> loose_lines(const Weave& weave, int tries, Random& random);

  private:
    bool lay(const Weave& weave, int line, int turn, bool& moved);
    bool lays_otherwise(const Weave& weave, const std::vector<int>& lines, Random& random);

    // A cell is free, or has been reached, when it holds the current stamp.
    std::vector<uint64_t> free_, reached_;
    uint64_t free_stamp_ = 0, reached_stamp_ = 0;
    std::vector<int> parents_, queue_;
};

}  // namespace rizume::numberlink
