"""An observer that keeps enough of a search to draw it, however long the search runs.

Up to `MOST_KEPT` nodes it keeps the whole tree. Beyond that it keeps the paths found and the large branches,
and only counts the rest.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rizume.drawing import Drawing
from rizume.errors import OptionError
from rizume.search.branch import Branch
from rizume.search.lettering import shortened
from rizume.search.observer import Node, Observer
from rizume.search.picture import Picture
from rizume.search.problem import Board, Move, State
from rizume.search.recording import Entry, Fate, Recording, Scene, Step
from rizume.search.results import Result
from rizume.search.summary import summarise
from rizume.wording import say

MOST_KEPT = 20_000
MOST_STEPS = 2000
_MOST_PATHS = 4
_MOST_SIBLINGS = 64
_LARGE_SHARE = 0.01


class Recorder(Observer[State, Move]):
    """Pass it to a search as `observer`, and then ask for its `picture()`.

    `show(state, move)` gives a state as text or as a drawing, and `label(move)` names a move.
    Both use `str` by default. Searches that share a recorder are drawn side by side, as rounds.
    """

    def __init__(
        self,
        show: Callable[[State, Move | None], Drawing | str] | None = None,
        label: Callable[[Move], str] = str,
    ) -> None:
        self._show, self._label = show or _as_text, label
        self._recording = Recording()
        self._tops = [Branch(Node(None, None, None, -1, side), None, on_spine=True) for side in (False, True)]
        """Above the roots of each half."""
        self._open: dict[Node[Any, Any], Branch] = {}
        """Parents come before their children. In a depth-first search it is the stack."""
        self._entries: dict[Branch, Entry] = {}
        self._numbers: dict[Branch, int] = {}
        self._last: Node[Any, Any] | None = None
        self._nodes = self._paths = 0
        self._is_playing = True
        self._has_stack = self._is_live = False
        self._reason: str | None = None

    def began(self, search: str) -> None:
        self._close_to(None)
        self._recording.search = search
        self._recording.rounds += 1
        self._has_stack = self._recording.has_stack

    def added(self, node: Node[State, Move]) -> None:
        recording = self._recording
        self._nodes += 1
        levels = recording.levels[node.backward]
        if node.depth == len(levels):
            levels.append(0)
        levels[node.depth] += 1
        if recording.start is None:
            self._is_live = self._has_stack and isinstance(node.state, Board)
            recording.start = self._scene(node.state, None)
        if self._is_playing and self._nodes > MOST_KEPT:
            self._is_playing = False
            if not self._has_stack:
                recording.steps.pop()  # The player would miss some of its children.
        if self._has_stack:
            self._close_to(node.parent)
        elif len(self._open) >= MOST_KEPT:
            self._open[self._unkept(node)[0].parent or node].hide(1, node.depth)
            return
        branch = self._keep(node)
        if self._is_playing:
            parent = self._numbers.get(branch.parent) if branch.parent else None
            step = len(recording.steps) - (not self._has_stack and node.depth > 0)
            self._numbers[branch] = len(self._entries)
            self._entries[branch] = Entry(
                parent, 0, node.depth, self._name(node), step, None, node.cost, node.estimate
            )

    def visited(self, node: Node[State, Move]) -> None:
        recording, self._last = self._recording, node
        recording.visits += 1
        node.order = recording.visits  # The count continues across rounds.
        self._is_playing = self._is_playing and len(recording.steps) < MOST_STEPS
        if self._is_playing:
            self._remove(node, len(recording.steps))
            recording.steps.append(
                Step(self._numbers[self._open[node]], Fate.VISITED, None, self._scene(node.state, node.move))
            )
        self._settle(node, Fate.VISITED)

    def expanded(self, node: Node[State, Move], ways: int) -> None:
        self._recording.dead_ends += not ways
        self._settle(node, Fate.VISITED if ways else Fate.DEAD_END, ways)

    def cut_off(self, node: Node[State, Move]) -> None:
        self._settle(node, Fate.CUT_OFF)

    def replaced(self, node: Node[State, Move]) -> None:
        if self._is_playing:
            self._remove(node, len(self._recording.steps) - 1)

    def found(self, node: Node[State, Move]) -> None:
        self._paths += 1
        if self._paths <= _MOST_PATHS:
            self._keep_way_to(node, is_path=True)
        if self._recording.goal is None:
            self._recording.goal = self._scene(node.state, None)
        self._settle(node, Fate.GOAL)

    def ended(self, result: Result[Move]) -> None:
        recording = self._recording
        if recording.length is None and result.path is not None:
            recording.length = len(result.path)
        if result.limit and self._last and not self._paths:
            self._keep_way_to(self._last, is_path=False)
        recording.widest_frontier = max(recording.widest_frontier, result.statistics.widest_frontier)
        self._reason = result.reason if result.limit or not self._paths else None
        self._last = None
        self._close_to(None)

    def picture(self, title: str = "", reason: str | None = None) -> Picture:
        """`title` names the puzzle. `reason` replaces the search's own account of why it stopped.

        Raises OptionError if no search has been recorded.
        """
        if not self._nodes:
            raise OptionError(
                say("nothing was recorded: first pass the recorder to a search as its observer")
            )
        self._close_to(None)
        marks, places = summarise(self._tops, self._recording, list(self._entries), self._name)
        entries = [one._replace(mark=at) for one, at in zip(self._entries.values(), places, strict=True)]
        levels = self._recording.levels[0][:], self._recording.levels[1][:]
        steps = self._recording.steps[:]
        recording = replace(self._recording, marks=marks, entries=entries, levels=levels, steps=steps)
        return Picture(recording, title, reason or self._reason)

    def _name(self, node: Node[Any, Any]) -> str:
        return shortened(str(self._label(node.move)), 24) if node.depth > 0 else ""  # type: ignore[arg-type]

    def _scene(self, state: State, move: Move | None) -> Scene:
        return Scene(self._show(state, move), None, None) if self._is_live else Scene(state, move, self._show)

    def _remove(self, node: Node[State, Move], step: int) -> None:
        branch = self._open[node]
        self._entries[branch] = self._entries[branch]._replace(removed=step)

    def _settle(self, node: Node[State, Move], fate: Fate, ways: int | None = None) -> None:
        if branch := self._open.get(node):
            branch.fate = fate
        if self._is_playing and node is self._last:
            steps = self._recording.steps
            steps[-1] = steps[-1]._replace(fate=fate, ways=ways)

    def _keep(self, node: Node[Any, Any]) -> Branch:
        parent = self._open[node.parent] if node.parent else self._tops[node.backward]
        self._open[node] = branch = Branch(node, parent, deepest=node.depth)
        parent.children.append(branch)
        return branch

    def _unkept(self, node: Node[Any, Any]) -> list[Node[Any, Any]]:
        """The way down to a node from the nearest one that is kept."""
        way: list[Node[Any, Any]] = []
        above: Node[Any, Any] | None = node
        while above and above not in self._open:
            way.append(above)
            above = above.parent
        return way[::-1]

    def _keep_way_to(self, node: Node[Any, Any], is_path: bool) -> None:
        if (way := self._unkept(node)) and way[0].parent:
            self._open[way[0].parent].hidden -= len(way)
        for one in way:
            self._keep(one).fate = Fate.VISITED if one.order else Fate.WAITING
        branch: Branch | None = self._open[node]
        while branch:
            branch.on_spine, branch.on_path = True, is_path
            branch = branch.parent

    def _close_to(self, node: Node[Any, Any] | None) -> None:
        """Closes the branches that were opened after this node's."""
        while self._open and next(reversed(self._open)) is not node:
            _, branch = self._open.popitem()
            branch.size = 1 + branch.hidden + sum(child.size for child in branch.children)
            branch.deepest = max(branch.deepest, branch.hidden_deepest)
            assert branch.parent
            parent = branch.parent
            parent.deepest = max(parent.deepest, branch.deepest)
            # A search with a queue keeps few enough nodes as it is, unless it is one of many.
            is_crowded = self._nodes > MOST_KEPT and (self._has_stack or self._recording.rounds > _MOST_PATHS)
            if is_crowded and not branch.on_spine and branch.size < _LARGE_SHARE * self._nodes:
                branch.fold()
                if len(parent.children) > _MOST_SIBLINGS and parent.children[-1] is branch:
                    parent.children.pop()
                    parent.hide(branch.size, branch.deepest)


def _as_text(state: object, move: object) -> str:
    """Nothing for an object that would show only its address."""
    is_plain = type(state).__str__ is object.__str__ and type(state).__repr__ is object.__repr__
    return "" if is_plain else str(state)
