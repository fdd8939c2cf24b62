"""Finding few changes that meet the targets: every small number in turn, and then a beam search."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

from rizume.sudoku.adjuster.judge import Judge, Solutions, copied, fits, without
from rizume.sudoku.adjuster.moves import Moves
from rizume.sudoku.generator.seeded_random import SeededRandom
from rizume.sudoku.model.grid import allowed

_EXHAUSTIVE_WORK = 40_000
_MOST_EXHAUSTED = 6
_IMPROVING_WORK = 70_000
"""Once so much has been done in all, the best answer stands."""
_FIRST_WIDTH = 2
_WIDEST = 2000
_IMPROVING_ROUNDS = 5
_MOST_COUNTED = 48
_MOST_GAPS_TRIED = 8
_VARIANT_SUCCESSORS = 12
_REPAIRS = 6


class _State(NamedTuple):
    distance: int
    """From the targets. For a puzzle with several solutions, that of the last unique one before it."""
    solutions: int
    cost: int
    givens: bytes
    found: list[bytes]
    too_hard: bool = False


class ImpossibleError(Exception):
    """What may not be changed has no solution."""


class Search:
    """`best` holds the best answer so far, even after a TimeoutError."""

    def __init__(
        self, judge: Judge, moves: Moves, random: SeededRandom, solution: bytes | None, keeps: bool
    ) -> None:
        """`solution` is the puzzle's only one, if it has that. If `keeps`, no new one is allowed."""
        self._judge, self._goal, self._moves, self._random = judge, judge.goal, moves, random
        self._solution, self._keeps = solution, keeps
        self.best: bytes | None = None
        self.cost = len(moves.original) + 1
        """The changes in the best answer."""
        self._ruled_out = 0
        """No puzzle with so many changes, or fewer, meets the targets."""

    @property
    def is_fewest(self) -> bool:
        return self.cost <= self._ruled_out + 1

    def run(self, rounds: int | None = None) -> None:
        """Each round has a wider beam. Without `rounds`, it goes on until it has an answer."""
        moves, began = self._moves, self._goal.work
        if moves.conforms(moves.original):
            self._exhaust(began + _EXHAUSTIVE_WORK)
        for number in count() if rounds is None else range(rounds):
            has_done_enough = number >= _IMPROVING_ROUNDS or self._goal.work > began + _IMPROVING_WORK
            if self.is_fewest or (self.best and has_done_enough):
                return
            self._beam(number, began + _IMPROVING_WORK)
            if len(moves.fixed) == len(moves.original):
                return

    def _accept(self, givens: bytes) -> None:
        """Takes back every change that it can."""
        self.best, self.cost = givens, self._moves.cost(givens)
        if simpler := self._first_hit(self._moves.undoings(givens)):
            self._accept(simpler)

    def _allows(self, solution: bytes) -> bool:
        return not self._keeps or fits(self._moves.original, solution)

    def _first_hit(self, candidates: Iterable[bytes], most_work: float = float("inf")) -> bytes | None:
        for givens, (total, found) in self._judge.solve_each(candidates):
            is_allowed = total == 1 and self._allows(found[0])
            if is_allowed and not self._goal.clue_gap(givens) and not self._judge.miss(givens).distance:
                return givens
            if self._goal.work > most_work:
                break
        return None

    def _exhaust(self, most_work: int) -> None:
        """For each number of changes, those that keep the solution come first."""
        judge, moves, goal, solution = self._judge, self._moves, self._goal, self._solution
        if hit := self._first_hit([moves.original]):
            return self._accept(hit)
        for cost in range(1, _MOST_EXHAUSTED + 1):
            if solution:
                hit = self._first_hit(
                    moves.toward(solution, cost, judge.miss(moves.original).too_hard), most_work
                )
            if not hit and not (self._keeps and solution) and self._ruled_out == cost - 1:
                # Changes to other digits are far more numerous, so they get only part of the budget.
                share = (goal.work + most_work) // 2 if solution else most_work
                hit = self._first_hit(moves.every(cost, judge), share)
                is_complete = goal.work <= share
            else:
                is_complete = self._keeps and solution is not None and goal.work <= most_work
            if hit:
                return self._accept(hit)
            if is_complete and not judge.has_given_up and self._ruled_out == cost - 1:
                self._ruled_out = cost
            if goal.work > most_work:
                break
        return None

    def _beam(self, number: int, most_work: int) -> None:
        """Takes a step at a time from the best few puzzles, for as long as they come nearer."""
        width, patience = min(_FIRST_WIDTH * 2**number, _WIDEST), 4 + 2 * number
        # The first round keeps the solution. A new solution is accepted only if it saves a change.
        any_digit = not self._keeps and (number > 0 or not self._moves.free)
        seen: set[bytes] = set()
        candidates = dict.fromkeys(self._roots(), 0)
        nearest, idle = None, 0
        while candidates and idle < patience:
            seen.update(candidates)
            unique, several = list[_State](), list[_State]()
            self._goal.work += len(candidates)
            for givens, answer in self._judge.solve_each(self._by_cost(candidates), _MOST_COUNTED):
                if self.best and self._goal.work > most_work:
                    return None
                state = self._state(givens, answer, candidates[givens])
                if state and state.solutions == 1 and not state.distance:
                    return self._accept(givens)
                if state and state.cost + 1 < self.cost:
                    (unique if state.solutions == 1 else several).append(state)
            distance = min((state.distance for state in unique), default=None)
            if distance is not None and (nearest is None or distance < nearest):
                nearest, idle = distance, 0
            elif nearest is not None or not self._moves.free:
                idle += 1
            candidates = {}
            for state in self._best_of(unique, width) + self._best_of(
                several, 2 * width if unique else width
            ):
                successors = list(self._successors(state, any_digit))
                if not self._judge.geometry.is_classic and state.solutions == 1:
                    # Variants are slow to rate, so the first rounds try only a sample.
                    successors = self._random.shuffled(successors)[: _VARIANT_SUCCESSORS * width]
                for givens in successors:
                    if givens not in seen:
                        candidates.setdefault(givens, state.distance)
        return None

    def _by_cost(self, candidates: Iterable[bytes]) -> list[bytes]:
        costs = {givens: cost for givens in candidates if (cost := self._moves.cost(givens)) < self.cost}
        return sorted(costs, key=costs.__getitem__)

    def _best_of(self, states: list[_State], width: int) -> list[_State]:
        return sorted(self._random.shuffled(states), key=lambda state: state[:2])[:width]

    def _state(self, givens: bytes, answer: Solutions, distance_before: int) -> _State | None:
        if not answer.total or (answer.total == 1 and not self._allows(answer.found[0])):
            return None
        distance, too_hard = self._judge.miss(givens) if answer.total == 1 else (distance_before, False)
        return _State(distance, answer.total, self._moves.cost(givens), givens, answer.found, too_hard)

    def _successors(self, state: _State, any_digit: bool) -> Iterator[bytes]:
        moves, givens, own = self._moves, state.givens, self._solution
        gaps = moves.gaps(givens)
        if state.solutions == 1:
            clues = len(givens) - givens.count(0)
            # Adding a clue seldom makes a puzzle harder, so fewer additions are tried.
            if not state.too_hard and clues >= self._goal.clues[0]:
                gaps = self._random.shuffled(gaps)[: _MOST_GAPS_TRIED // 2]
            yield from (copied(givens, orbit, state.found[0]) for orbit in gaps)
            yield from moves.removals(givens)
        else:
            wanted = [own] if own and not any_digit and fits(givens, own) else state.found
            if state.solutions < _MOST_COUNTED:
                # To make it unique, a clue must be added where two solutions differ.
                gaps = [
                    one for one in gaps if len({copied(givens, one, it) for it in wanted + state.found}) > 1
                ]
            else:
                masks = allowed(self._judge.geometry, givens)
                gaps = self._random.shuffled(gaps)
                gaps.sort(key=lambda orbit: -sum(masks[cell].bit_count() for cell in orbit) / len(orbit))
                gaps = gaps[:_MOST_GAPS_TRIED]
            yield from (copied(givens, orbit, solution) for orbit in gaps for solution in wanted)
        if any_digit and (state.solutions == 1 or not gaps):
            yield from moves.replacements(givens)

    def _roots(self) -> Iterator[bytes]:
        """The nearest puzzles that have a solution, the symmetry and the pattern."""
        moves = self._moves
        total, found = self._judge.solve(moves.start)
        if self._solution and fits(moves.start, self._solution):
            found = [self._solution]
        elif not total:
            found = [solution for _ in range(_REPAIRS) for solution in self._nearest_solutions()]
        for solution in found:
            yield moves.conformed(moves.start, solution)

    def _nearest_solutions(self) -> list[bytes]:
        """Takes the clues in random order, and passes over each that would leave no solution."""
        start = self._moves.start
        loose = [cell for cell, digit in enumerate(start) if digit and cell not in self._moves.fixed]
        total, found = self._judge.solve(givens := without(start, loose))
        if not total:
            raise ImpossibleError
        for cell in self._random.shuffled(loose):
            more = copied(givens, [cell], start)
            if found and found[0][cell] == start[cell]:
                givens = more
            elif others := self._judge.solve(more).found:
                givens, found = more, others
        return found[:1]
