#include "sudoku/generator/grids.hpp"

#include <numeric>

namespace rizume::sudoku {
namespace {

template <size_t N>
std::array<int, N> permutation(Random& random) {
    std::array<int, N> order;
    std::iota(order.begin(), order.end(), 0);
    random.shuffle(order);
    return order;
}

std::array<int, 9> line_order(Random& random) {
    std::array<int, 9> lines;
    const auto chutes = permutation<3>(random);
    for (int chute = 0; chute < 3; ++chute) {
        const auto within = permutation<3>(random);
        for (int i = 0; i < 3; ++i) lines[3 * chute + i] = 3 * chutes[chute] + within[i];
    }
    return lines;
}

ClassicGrid disguised(const ClassicGrid& solved, Random& random) {
    const auto rows = line_order(random), columns = line_order(random), digits = permutation<9>(random);
    const bool transpose = random.below(2);
    ClassicGrid result;
    for (int cell = 0; cell < 81; ++cell) {
        const int row = rows[cell / 9], column = columns[cell % 9];
        result[cell] =
            static_cast<uint8_t>(digits[solved[transpose ? 9 * column + row : 9 * row + column] - 1] + 1);
    }
    return result;
}

// The disguise hides the solver's liking for low digits.
ClassicGrid completed(const ClassicGrid& start, const Solver& solver, Random& random) {
    Budget unlimited;
    Solutions found;
    solver.solve(start, nullptr, 1, unlimited, found);
    return disguised(found.first, random);
}

}  // namespace

ClassicGrid random_solved_grid(const Solver& solver, Random& random) {
    // The three boxes on a diagonal share no house, and any filling of them can be completed.
    ClassicGrid start{};
    for (int box = 0; box < 3; ++box) {
        const auto digits = permutation<9>(random);
        for (int i = 0; i < 9; ++i)
            start[30 * box + 9 * (i / 3) + i % 3] = static_cast<uint8_t>(digits[i] + 1);
    }
    // That alone reaches few of the essentially different grids, so complete a scattering of one again.
    ClassicGrid grid = completed(start, solver, random);
    const auto cells = permutation<81>(random);
    for (int i = 24; i < 81; ++i) grid[cells[i]] = 0;
    return completed(grid, solver, random);
}

}  // namespace rizume::sudoku
