// Along a path of cells with the same two digits, the digits alternate. Two cells an odd number of moves
// apart hold both between them. sets: the two ends. digits: the pair. links: the path, drawn on one digit.
#include "sudoku/techniques/finder.hpp"

namespace rizume::sudoku::inline RIZUME_GRIDS {

void find_remote_pair(const Position& position, const Options&, Findings& findings) {
    const Geometry& geometry = position.geometry();
    const CellSet two_valued = position.cells_with_count(2);
    for (const int start : two_valued) {
        const Mask digits = position.digits(start);
        const int low = lowest(digits), high = highest(digits);
        CellSet unreached = (two_valued & position.cells(low) & position.cells(high)).without(start);
        std::array<int, kMaxCells> previous;
        CellSet frontier = CellSet::of(start);
        for (int moves = 1; frontier; ++moves) {
            CellSet next;
            for (const int cell : frontier) {
                for (const int neighbour : unreached& geometry.peers[cell]) previous[neighbour] = cell;
                next |= unreached & geometry.peers[cell];
                unreached -= next;
            }
            frontier = next;
            for (const int end : moves > 1 && moves % 2 ? frontier : CellSet()) {
                Step step;
                for (const int cell : geometry.peers[start] & geometry.peers[end]) {
                    step.remove_digits(cell, position.digits(cell) & digits);
                }
                if (!step.changes_something()) continue;
                for (int cell = end; cell != start; cell = previous[cell]) {
                    step.uses(cell_constraint(cell));
                    step.link_through({candidate(cell, low), candidate(previous[cell], low)});
                }
                step.uses(cell_constraint(start));
                step.sets = {CellSet::of(start) | CellSet::of(end)};
                step.digits = {low, high};
                if (findings.offer(std::move(step))) return;
            }
        }
    }
}

}  // namespace rizume::sudoku::inline RIZUME_GRIDS
