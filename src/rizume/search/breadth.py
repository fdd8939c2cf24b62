"""Searches that try every short path before any longer one, and so find the fewest moves."""

from collections import deque

from rizume.search.meter import Meter
from rizume.search.problem import Move, Problem, Reversible, State
from rizume.search.results import Budget, Result

Trail = dict[State, tuple[Move, State] | None]
"""Each state seen, with the move and the state by which it was reached. The first has None."""


def breadth_first(problem: Problem[State, Move], *, budget: Budget | None = None) -> Result[Move]:
    """A path of the fewest moves. With b moves from each state, depth d takes about b^d nodes, all held."""
    meter = Meter(budget, problem.start)
    meter.admit(problem.start, 0, frontier=1, held=1)
    if problem.is_goal(problem.start):
        return meter.result([])
    trail: Trail[State, Move] = {problem.start: None}
    queue = deque([(problem.start, 0)])
    while queue and not meter.out_of_time():
        state, depth = queue.popleft()
        for move, child in problem.successors(state):
            if child in trail:
                continue
            if not meter.admit((move, child), depth + 1, frontier=len(queue) + 1, held=len(trail) + 1):
                return meter.result()
            trail[child] = move, state
            # Testing a state as it joins the queue, not as it leaves, saves a whole layer.
            if problem.is_goal(child):
                return meter.result(moves_back(trail, child)[::-1])
            queue.append((child, depth + 1))
    return meter.result()


def bidirectional(problem: Reversible[State, Move], *, budget: Budget | None = None) -> Result[Move]:
    """A path of the fewest moves, by searching from both ends until they meet: about 2·b^(d/2) nodes.

    In the statistics, a node's depth is from its own end.
    """
    meter = Meter(budget, (problem.start, problem.goal))
    meter.admit(problem.start, 0, frontier=1, held=1)
    if problem.start == problem.goal:
        return meter.result([])
    if not meter.admit(problem.goal, 0, frontier=2, held=2):
        return meter.result()
    # Side 0 works forwards from the start, and side 1 backwards from the goal.
    neighbours = problem.successors, problem.predecessors
    trails: list[Trail[State, Move]] = [{problem.start: None}, {problem.goal: None}]
    queues = deque([problem.start]), deque([problem.goal])
    depths = [0, 0]
    while all(queues):
        side = 0 if len(queues[0]) <= len(queues[1]) else 1
        queue, trail = queues[side], trails[side]
        depths[side] += 1
        # A whole layer at a time. No shorter path exists, or earlier layers would have met.
        for _ in range(len(queue)):
            if meter.out_of_time():
                return meter.result()
            state = queue.popleft()
            for move, child in neighbours[side](state):
                if child in trail:
                    continue
                trail[child] = move, state
                queue.append(child)
                frontier, held = sum(map(len, queues)), sum(map(len, trails))
                if not meter.admit((move, child), depths[side], frontier=frontier, held=held):
                    return meter.result()
                if child in trails[1 - side]:
                    return meter.result(moves_back(trails[0], child)[::-1] + moves_back(trails[1], child))
    return meter.result()


def moves_back(trail: Trail[State, Move], state: State) -> list[Move]:
    """The moves met on following the trail from `state` to where it began."""
    moves = []
    while step := trail[state]:
        move, state = step
        moves.append(move)
    return moves
