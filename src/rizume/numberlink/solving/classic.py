"""The `bfs`, `dfs` and `astar` methods, and what each heuristic saves them."""

from collections.abc import Collection

from rizume.core.deadline import Deadline
from rizume.numberlink.board import Board, Paths, Rules
from rizume.numberlink.detours import detour
from rizume.numberlink.results import Decision
from rizume.numberlink.solving.methods import HEURISTICS
from rizume.numberlink.solving.problem import Assumptions, Move, RoutingProblem, State
from rizume.numberlink.solving.search_states import SearchStates
from rizume.search import Budget, Recorder
from rizume.search.methods import run_method

_UPWARD = (False, False), (False, True)
_USUAL = Assumptions(fill=True, no_touch=True, corners=(*_UPWARD, (True, False), (True, True)))
_LEAST_COMPARED_NODES = 20_000


def search(
    board: Board,
    rules: Rules,
    wanted: int,
    deadline: Deadline,
    method: str,
    heuristics: Collection[str] = HEURISTICS,
    most_nodes: int | None = None,
    recorder: Recorder[State, Move] | None = None,
) -> Decision:
    """Up to `wanted` solutions, which is 1 or 2."""
    solutions: list[Paths] = []
    stats = {"nodes": 0, "widest_frontier": 0}
    for assumptions in _rounds(rules, wanted, heuristics):
        while len(solutions) < wanted:
            routing = RoutingProblem(board, assumptions, heuristics, solutions, deadline)
            nodes = None if most_nodes is None else most_nodes - stats["nodes"]
            # The first round always begins, so that a recorder has a start to draw.
            if stats["nodes"] and (deadline.has_passed() or nodes == 0):
                return Decision(solutions, False, stats)
            try:
                found = run_method(
                    method, routing, routing.estimate, Budget(nodes, deadline.left()), recorder
                )
            except MemoryError:
                return Decision(solutions, False, stats)
            stats["nodes"] += found.statistics.nodes
            stats["widest_frontier"] = max(stats["widest_frontier"], found.statistics.widest_frontier)
            if found.path is None and (found.limit or routing.was_cut_short):
                return Decision(solutions, False, stats)
            if found.path is None:
                break
            solutions.append(routing.paths(found.path))
            if len(solutions) < wanted and rules == Rules() and (other := detour(board, solutions[0])):
                solutions.append(other)
        else:
            return Decision(solutions, False, stats)
    return Decision(solutions, True, stats)


def recorder_for(board: Board) -> Recorder[State, Move]:
    states = SearchStates(board)
    return Recorder(states.show, states.label)


def savings(
    board: Board,
    rules: Rules,
    wanted: int,
    method: str,
    nodes: int,
    deadline: Deadline,
    used: Collection[str] = HEURISTICS,
) -> dict[str, tuple[int, bool]]:
    """The nodes searched without each heuristic in use, and without all, and whether that search finished."""
    choices = {name: set(used) - {name} for name in used}
    if used:
        choices["all"] = set()
    most, results = max(_LEAST_COMPARED_NODES, 2 * nodes), {}
    for name, heuristics in choices.items():
        found = search(board, rules, wanted, deadline, method, heuristics, most)
        results[name] = found.stats["nodes"], found.complete or len(found.solutions) == wanted
    return results


def _rounds(rules: Rules, wanted: int, heuristics: Collection[str]) -> list[Assumptions]:
    """The searches to try in turn. Only the last must be complete."""
    if "taut" not in heuristics:
        return [Assumptions(*rules)]
    if rules.fill and rules.no_touch:
        return [_USUAL]
    if rules.fill or (rules.no_touch and wanted > 1):
        return [_USUAL, Assumptions(*rules)]
    # Any solution becomes a taut one by taking short cuts and pushing corners up across empty cells. The last
    # such change can be undone by a detour, so a lone taut solution with no detour is unique.
    return [_USUAL, Assumptions(fill=False, no_touch=True, corners=_UPWARD)]
