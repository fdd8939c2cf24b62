// The bivalue universal grave: a deadly pattern on every open cell.
#include "sudoku/techniques/deadly.hpp"

namespace rizume::sudoku::inline RIZUME_GRIDS {
namespace {

constexpr int kWidestRoof = 6;

class GraveSearch {
  public:
    GraveSearch(const Position& position, const Options& options, Findings& findings)
        : position_(position), geometry_(position.geometry()), options_(options), findings_(findings) {}

    void run() {
        pattern_.cells = position_.open();
        pattern_.roof = pattern_.cells - position_.cells_with_count(2);
        if (pattern_.roof.size() > kWidestRoof) return;
        Tally tally{};
        for (const int cell : pattern_.cells - pattern_.roof) {
            if (!give(cell, position_.digits(cell), tally)) return;
        }
        choose_pairs(pattern_.roof, tally);
    }

  private:
    struct Tally {
        std::array<Mask, kMaxHouses> once, twice;
    };

    // False if some house would then have a digit three times.
    bool give(int cell, Mask pair, Tally& tally) {
        pattern_.pair[cell] = pair;
        for (const int house : geometry_.houses_of[cell]) {
            if (tally.twice[house] & pair) return false;
            tally.twice[house] |= tally.once[house] & pair;
            tally.once[house] |= pair;
        }
        return true;
    }

    bool choose_pairs(const CellSet& left, const Tally& tally) {
        if (!left)
            return tally.once == tally.twice && offer_escapes(position_, pattern_, options_.form, findings_);
        const int cell = left.first();
        for (const int one : bits(position_.digits(cell))) {
            for (const int other : bits(position_.digits(cell) & low_bits(one))) {
                Tally next = tally;
                if (give(cell, bit(one) | bit(other), next) && choose_pairs(left.without(cell), next))
                    return true;
            }
        }
        return findings_.budget().spent();
    }

    const Position& position_;
    const Geometry& geometry_;
    const Options& options_;
    Findings& findings_;
    DeadlyPattern pattern_;
};

}  // namespace

void find_bug(const Position& position, const Options& options, Findings& findings) {
    GraveSearch(position, options, findings).run();
}

}  // namespace rizume::sudoku::inline RIZUME_GRIDS
