// An almost locked set is n cells of one house with n + 1 digits. If it loses one, it needs all the others.
#pragma once

#include "sudoku/techniques/finder.hpp"

namespace rizume::sudoku::inline RIZUME_GRIDS {

struct AlmostLockedSet {
    int house;
    int size;
    CellSet cells;
    Mask digits;
    // For each of its digits, the cells that hold it, and the candidates elsewhere that see all of those.
    std::array<CellSet, kMaxSize> holders, watchers;

    Premise premise() const { return {cell_constraints(cells), house_constraints(house, digits)}; }
};

// Smallest first. A cell with two candidates is one too.
std::vector<AlmostLockedSet> almost_locked_sets(const Position& position, Budget& budget);

}  // namespace rizume::sudoku::inline RIZUME_GRIDS
