"""Why depth-first suits a finite tree.

Every Sudoku solution lies at the same depth, the number of blanks, and no branch goes deeper. So
breadth-first gains nothing by trying short paths first. It holds a layer where depth-first holds a path.
"""

from rizume import search

PUZZLE = "..478...3.1....2....9..1.8....47.....91.5.34.....16....4.5..9....6....5.1...697.."


def houses(cell):
    row, column = divmod(cell, 9)
    return {("row", row), ("column", column), ("box", row // 3, column // 3)}


PEERS = [[other for other in range(81) if houses(cell) & houses(other)] for cell in range(81)]


def placements(cells):
    """The digits that fit the first blank."""
    cell = cells.index(".")
    seen = {cells[peer] for peer in PEERS[cell]}
    return [(cell, digit) for digit in "123456789" if digit not in seen]


class Copies:
    """A `Problem`: each move makes a new grid, as a queue needs."""

    start = PUZZLE

    def is_goal(self, cells):
        return "." not in cells

    def successors(self, cells):
        for cell, digit in placements(cells):
            yield (cell, digit), cells[:cell] + digit + cells[cell + 1 :]


class PencilAndEraser:
    """A `Board`: one grid, written on and rubbed out."""

    def __init__(self):
        self.cells = list(PUZZLE)

    def is_solved(self):
        return "." not in self.cells

    def moves(self):
        return placements(self.cells)

    def play(self, move):
        cell, digit = move
        self.cells[cell] = digit

    def undo(self, move):
        cell, _ = move
        self.cells[cell] = "."


if __name__ == "__main__":
    board = PencilAndEraser()
    results = {"breadth-first": search.breadth_first(Copies()), "depth-first": search.depth_first(board)}
    print(f"{'':14}{'moves':>6}{'nodes':>9}{'frontier':>10}")
    for name, result in results.items():
        statistics = result.statistics
        print(f"{name:14}{len(result.path):6}{statistics.nodes:9,}{statistics.widest_frontier:10,}")
    for move in results["depth-first"].path:
        board.play(move)
    print("".join(board.cells))
