"""Why breadth-first suits an endless tree.

A cube can always be turned again, so depth-first follows its first branch and never comes back, though the
answer is three turns away. Breadth-first tries every short sequence first.
"""

from rizume import cube, search

TURNS = [face + way for face in "UDLRFB" for way in ("", "'")]


class Turning:
    start = cube.parse("R U F")
    goal = start.turn("F' U' R'")

    def is_goal(self, state):
        return state.is_solved

    def successors(self, state):
        return ((turn, state.turn(turn)) for turn in TURNS)

    def predecessors(self, state):
        return ((turn, state.turn(turn[0] if "'" in turn else turn + "'")) for turn in TURNS)


if __name__ == "__main__":
    for method in search.depth_first, search.breadth_first, search.iterative_deepening, search.bidirectional:
        result = method(Turning(), budget=search.Budget(nodes=2000))
        answer = " ".join(result.path) if result.path else result.reason
        print(f"{method.__name__:20}{result.statistics.nodes:6,} nodes   {answer}")
