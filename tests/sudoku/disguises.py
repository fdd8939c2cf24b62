"""Disguises of a grid in plain terms: one at random, and the least of all by trying every one."""

from itertools import permutations, product

from rizume.sudoku import Candidate, Grid

LINE_ORDERS = [
    [3 * band + line for band, lines in zip(bands, within, strict=True) for line in lines]
    for bands in permutations(range(3))
    for within in product(permutations(range(3)), repeat=3)
]


class Disguise:
    def __init__(self, random):
        rows, columns = random.choice(LINE_ORDERS), random.choice(LINE_ORDERS)
        down, across = random.choice([(9, 1), (1, 9)])
        self.sources = [down * row + across * column for row in rows for column in columns]
        self.labels = [0, *random.sample(range(1, 10), 9)]

    def cells(self, cells):
        return cells and bytes(self.labels[cells[source]] for source in self.sources)

    def grid(self, grid):
        marks = grid.marks and tuple(
            sum(1 << self.labels[d + 1] - 1 for d in range(9) if grid.marks[source] >> d & 1)
            for source in self.sources
        )
        return Grid(self.cells(grid.givens), self.cells(grid.placed), marks, grid.marks_are_clues)

    def candidate(self, candidate):
        row, column = divmod(self.sources.index(9 * candidate.row + candidate.column - 10), 9)
        return Candidate(row + 1, column + 1, self.labels[candidate.digit])


def least_by_brute_force(givens):
    """Writes out all 3,359,232 arrangements a cell at a time, and drops each when it falls behind."""
    import numpy as np

    square = np.frombuffer(givens, np.uint8).reshape(9, 9)
    orders = np.array(LINE_ORDERS)
    by_rows = np.concatenate([square[orders], square.T[orders]])
    row_order, column_order = np.indices((len(by_rows), len(orders)), np.int16).reshape(2, -1)
    labels = np.zeros((len(row_order), 10), np.uint8)
    least = []
    for row, column in product(range(9), repeat=2):
        digits = by_rows[row_order, row, orders[column_order, column]]
        written = labels[np.arange(len(digits)), digits]
        written[(digits > 0) & (written == 0)] = max(least, default=0) + 1
        labels[np.arange(len(digits)), digits] = written
        least.append(int(written.min()))
        level = written == least[-1]
        row_order, column_order, labels = row_order[level], column_order[level], labels[level]
    return bytes(least)
