// The one form that all disguises of a classic 9x9 grid share.
#pragma once

#include <optional>

#include "sudoku/solver/solver.hpp"

namespace rizume::sudoku {

// Says where each part of a moved grid came from. Everything counts from 0, and the default moves nothing.
struct Transformation {
    using Order = std::array<uint8_t, 9>;
    static constexpr Order kInOrder{0, 1, 2, 3, 4, 5, 6, 7, 8};

    // If set, `rows` names columns of the source and `columns` names its rows.
    bool transposed = false;
    Order rows = kInOrder, columns = kInOrder, digits = kInOrder;

    int source_cell(int cell) const {
        const int row = rows[cell / 9], column = columns[cell % 9];
        return transposed ? column * 9 + row : row * 9 + column;
    }

    // Houses are numbered as in a Geometry: the blocks, the rows, the columns.
    int source_house(int house) const {
        if (house >= 18) return (transposed ? 9 : 18) + columns[house - 18];
        if (house >= 9) return (transposed ? 18 : 9) + rows[house - 9];
        const int corner = source_cell(house / 3 * 27 + house % 3 * 3);
        return corner / 27 * 3 + corner % 9 / 3;
    }

    ClassicGrid apply(const ClassicGrid& source) const;
    ClassicMarks apply(const ClassicMarks& source) const;
};

struct Canonical {
    ClassicGrid form;
    Transformation transformation;  // Applied to the grid, it gives `form`.
};

// The lexicographically least grid, with blanks lowest, under relabelling, transposition and the band, stack,
// row and column permutations. Clues may clash. Empty only if the budget ran out.
std::optional<Canonical> canonical(const ClassicGrid& grid, Budget& budget);

}  // namespace rizume::sudoku
