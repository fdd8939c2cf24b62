"""A problem of your own, the 8-puzzle, under five searches. 0 is the gap."""

from rizume import search

GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)
STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
OPPOSITE = {"up": "down", "down": "up", "left": "right", "right": "left"}


class Tiles:
    goal = GOAL

    def __init__(self, start):
        self.start = start

    def is_goal(self, tiles):
        return tiles == GOAL

    def successors(self, tiles):
        gap = tiles.index(0)
        for move, (down, right) in STEPS.items():
            row, column = gap // 3 + down, gap % 3 + right
            if 0 <= row < 3 and 0 <= column < 3:
                after = list(tiles)
                after[gap], after[3 * row + column] = after[3 * row + column], 0
                yield move, tuple(after)

    def predecessors(self, tiles):
        return ((OPPOSITE[move], before) for move, before in self.successors(tiles))


def distance(tiles):
    """How far the tiles are from home. A move shifts one tile by one, so this never guesses too high."""
    homes = ((at, tile - 1) for at, tile in enumerate(tiles) if tile)
    return sum(abs(at // 3 - home // 3) + abs(at % 3 - home % 3) for at, home in homes)


if __name__ == "__main__":
    problem = Tiles((0, 1, 2, 3, 4, 8, 7, 6, 5))
    results = {
        "breadth-first": search.breadth_first(problem),
        "iterative deepening": search.iterative_deepening(problem),
        "bidirectional": search.bidirectional(problem),
        "A*": search.a_star(problem, distance),
        "IDA*": search.ida_star(problem, distance),
    }
    print(f"{'':20}{'moves':>6}{'nodes':>9}{'frontier':>10}")
    for name, result in results.items():
        statistics = result.statistics
        print(f"{name:20}{len(result.path):6}{statistics.nodes:9,}{statistics.widest_frontier:10,}")
    print("Move the gap:", *results["A*"].path)
