"""The native core. Private: its names may change in any release."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from rizume.sudoku.rules.constraints import Allowed, Distinct, Pair, Sum, Table

class Stopped(Exception): ...  # noqa: N818

class StopFlag:
    def __init__(self) -> None: ...
    def set(self) -> None: ...
    def is_set(self) -> bool: ...

class Limits:
    def __init__(self, seconds: float | None, stop: StopFlag | None) -> None: ...

class Shuffler:
    def __init__(self, seed: int, stream: int) -> None: ...
    def permutation(self, count: int) -> list[int]: ...

class MagicRules:
    def __init__(self, cell_count: int, lines: Sequence[tuple[Sequence[int], int]]) -> None: ...
    def complete(
        self, givens: Sequence[int], most: int, effort: int, limits: Limits, shuffler: Shuffler | None = None
    ) -> tuple[int, list[list[int]], bool]:
        """The count, the first two completions, and whether effort or time ran out."""
    def anneal(
        self, givens: Sequence[int], mirrored: bool, effort: int, limits: Limits, shuffler: Shuffler
    ) -> list[int] | None: ...

class SolvedBatch:
    def __len__(self) -> int:
        """How many grids were finished: all of them, unless the stop flag was set."""
    def answer(self, index: int) -> tuple[int, bool, str | None, str | None] | None:
        """The count, whether time ran out, and two solutions. None if the item was not 81 digits and dots."""
    def unique_solutions(self) -> tuple[bytes, list[str | None]]:
        """For each grid, whether it has exactly one solution, and if so that solution."""
    def columns(
        self, start: int, stop: int
    ) -> tuple[list[str], list[int], list[str | None], list[str | None]] | None:
        """The puzzles, counts and two solutions of a run. None unless all of it was read and decided."""

class GeneralSolver:
    def __init__(self, size: int, houses: Sequence[Sequence[int]]) -> None: ...
    def candidates(self, givens: bytes, marks: Sequence[int]) -> list[int]:
        """A mask a cell after singles, intersections and pairs, or nothing if those meet a contradiction."""

class Constraints:
    def __init__(
        self,
        size: int,
        cell_count: int,
        distinct: Sequence[Distinct],
        allowed: Sequence[Allowed],
        pairs: Sequence[Pair],
        sums: Sequence[Sum],
        tables: Sequence[Table],
    ) -> None: ...

class Houses:
    def __init__(
        self, size: int, cell_count: int, houses: Sequence[Sequence[int]], unions: Sequence[Sequence[int]]
    ) -> None: ...
    def solve(
        self,
        constraints: Constraints,
        givens: bytes,
        marks: Sequence[int],
        limit: int,
        limits: Limits,
        most_guesses: int | None = None,
        random: Shuffler | None = None,
    ) -> tuple[int, bool, list[bytes]]:
        """The count, whether time or guesses ran out, and the first two solutions."""

class GeneralSearch:
    def __init__(self, solver: GeneralSolver, givens: bytes, marks: Sequence[int], looking: bool) -> None: ...
    def advance(self, limit: int, most_guesses: int, limits: Limits) -> tuple[int, bool, list[bytes]]:
        """The count so far, whether time or guesses ran out, and the first two solutions."""

def canonical_form(givens: bytes, limits: Limits) -> bytes | None:
    """None if time ran out."""

def canonical_texts(puzzles: list[str], limits: Limits) -> list[str]:
    """For texts of 81 digits and dots. Fewer if time ran out."""

def plain_texts(lines: list[tuple[int, str]], start: int, fewest_blanks: int) -> list[str]:
    """Stops at a line that is not 81 digits and dots, has too few blanks, or has each digit d in column d."""

def solver_names() -> list[str]: ...
def solve_cells(puzzles: Any, solutions: Any, counts: Any, limits: Limits) -> bool: ...
def solve_batch(
    puzzles: list[Any],
    tidy: Callable[[int], str | tuple[str, Sequence[int]] | None],
    limit: int,
    limits: Limits,
    solver: str | None = None,
) -> SolvedBatch: ...
def cube_table_size(name: str, /) -> int: ...
def cube_table_version(name: str, /) -> int: ...
def cube_table_working_memory(name: str, /) -> int:
    """The bytes that a build needs beside the table."""

def cube_kernels() -> int:
    """How many builds of the optimal search this processor can run."""

class TableProgress:
    def __init__(self) -> None: ...
    @property
    def fraction(self) -> float: ...

def build_cube_table(
    name: str, buffer: memoryview, threads: int, progress: TableProgress, limits: Limits, shallower: int = 0
) -> None:
    """Raises Stopped if the limits end it. An optimal table some moves `shallower` is built sooner."""

class TwoPhase:
    def __init__(self, buffer: memoryview) -> None: ...
    def solve(self, cube: bytes, max_moves: int, limits: Limits) -> tuple[bytes | None, bool, int]:
        """The moves, whether it gave up, and the nodes."""

class Optimal:
    def __init__(self, buffer: memoryview, large: bool) -> None: ...
    def solve(
        self, cube: bytes, max_moves: int, threads: int, limits: Limits, kernel: int = 0
    ) -> tuple[bytes | None, int, int]:
        """The moves, the proven lower bound, and the nodes."""

def route_links(
    width: int, height: int, labels: Sequence[int], attempt: int, rounds: int, limits: Limits, /
) -> list[list[int]] | None: ...
def repair_labels(
    width: int,
    height: int,
    labels: Sequence[int],
    solution: Sequence[Sequence[int]],
    fill: bool,
    patience: int,
    first_patience: int,
    limits: Limits,
) -> list[int] | None: ...
def link_kernels() -> int: ...
def prove_links(
    width: int,
    height: int,
    labels: Sequence[int],
    wanted: int,
    most_nodes: int,
    limits: Limits,
    kernel: int = 0,
) -> tuple[list[list[list[int]]], bool, int]:
    """As `search_links` under the default rules, but it declines a tree that looks too large."""

def search_links(
    width: int,
    height: int,
    labels: Sequence[int],
    most_empty: int | None,
    near_trouble: bool,
    no_touch: bool,
    wanted: int,
    most_nodes: int | None,
    limits: Limits,
) -> tuple[list[list[list[int]]], bool, int]:
    """Taut solutions as the cells of each line, whether there are no others, and the nodes."""

def weave_lines(
    width: int,
    height: int,
    pairs: int,
    reach: int,
    most_nodes: int,
    seed: int,
    index: int,
    retry: int,
    limits: Limits,
) -> list[list[int]] | None:
    """One try at the lines of a unique board, each as its cells' indices from end to end."""

large: Any
"""The classes from here to `PointsModel` again, for grids above 9×9."""
overlapping: Any
"""And again, for overlapping grids."""

class Geometry:
    def __init__(
        self,
        size: int,
        grid_count: int,
        cell_count: int,
        houses: Sequence[Sequence[int]],
        is_classic: bool,
        may_relabel: bool,
        may_swap: bool,
    ) -> None: ...
    def with_rules(
        self,
        constraints: Constraints,
        clues: Sequence[tuple[int, Sequence[tuple[int, int]]]],
        cages: Sequence[tuple[int, int]],
        unions: Sequence[Sequence[int]],
    ) -> Geometry:
        """native/sudoku/rules.hpp describes the arguments."""

class Position:
    def __init__(
        self,
        geometry: Geometry,
        givens: bytes,
        placed: bytes | None = None,
        marks: Sequence[int] | None = None,
        marks_are_clues: bool = False,
        anchor: bytes | None = None,
    ) -> None:
        """A classic grid gets the disguise that makes `anchor` canonical. Its steps are mapped back."""
    @property
    def broken(self) -> bool: ...
    @property
    def cell_count(self) -> int: ...
    @property
    def size(self) -> int: ...

class LinkGame:
    def __init__(
        self,
        width: int,
        height: int,
        labels: Sequence[int],
        drawn: Sequence[tuple[int, int]],
        fill: bool,
        no_touch: bool,
        unique: bool,
        /,
    ) -> None: ...
    def reason(
        self,
        solution: Sequence[tuple[int, int]],
        one_link: bool,
        most_inferences: int,
        most_depth: int,
        limits: Limits,
        /,
    ) -> list[tuple[Any, ...]]: ...
    def blame(self, limits: Limits, /) -> list[tuple[int, int]]: ...

class Path:
    @property
    def solved(self) -> bool: ...
    @property
    def gave_up(self) -> bool: ...
    @property
    def rungs(self) -> bytes: ...
    def single(self, index: int, /) -> tuple[int, int]:
        """The constraint and the candidate of a step that is a single."""
    def step(self, index: int, /) -> tuple[Any, ...]:
        """The fields of `rizume.sudoku.reasoning.findings.Finding`."""

class Rung:
    def __init__(self, finder: str, options: Mapping[str, int], inner: Sequence[Rung]) -> None: ...

class Ladder:
    def __init__(self, rungs: Sequence[Rung], /) -> None: ...
    def climb(self, position: Position, limits: Limits, /) -> Path: ...
    def short_paths(
        self,
        position: Position,
        uses: Sequence[int],
        width: int,
        most_steps: int,
        most_searches: int,
        limits: Limits,
        /,
    ) -> list[Path]: ...
    def offers(self, position: Position, all: bool, limits: Limits, /) -> Path: ...

class Target:
    @staticmethod
    def steps_on(ladder: Ladder, steps: int, /) -> Target: ...
    @staticmethod
    def in_turn(targets: Sequence[Target], /) -> Target: ...
    @staticmethod
    def stuck_on(ladder: Ladder, /) -> Target: ...
    @staticmethod
    def path_using(ladder: Ladder, groups: Sequence[Sequence[int]], none_harder: bool, /) -> Target: ...
    @staticmethod
    def level_within(model: PointsModel, least: int, most: int, fewest_points: int, /) -> Target: ...
    @staticmethod
    def points_within(
        model: PointsModel, least: int, most: int, hardest: Sequence[int], most_level: int, /
    ) -> Target: ...
    @staticmethod
    def grade_within(grader: SeGrader | RankGrader, least: int, most: int, /) -> Target: ...
    @staticmethod
    def judged_by(judge: Callable[[bytes], int], /) -> Target: ...

class Order:
    def __init__(
        self,
        orbits: Sequence[Sequence[int]],
        fewest_clues: int,
        most_clues: int,
        minimal: bool,
        pattern: bytes | None,
        targets: Sequence[Target],
    ) -> None: ...
    def miss(self, geometry: Geometry, givens: bytes, limits: Limits) -> tuple[int, bool, list[int]]:
        """How far a unique puzzle is from the targets, whether it is too hard, and in which cells."""
    def dig_many(
        self, geometry: Geometry, seed: int, indices: Sequence[int], limits: Limits, solver: str | None = None
    ) -> list[tuple[str, str, bytes] | None] | None:
        """Each first attempt that needs no move, with its canonical form. None if the order does not suit."""
    def attempt(
        self,
        geometry: Geometry,
        seed: int,
        index: int,
        retry: int,
        moves: int,
        limits: Limits,
        solution: bytes | None = None,
    ) -> tuple[bytes, bytes] | None: ...

class SeGrader:
    def __init__(self, prices: Sequence[tuple[Rung, int, Sequence[int], bool]], /) -> None: ...
    def grade(self, position: Position, limits: Limits, /) -> int | None:
        """None if time ran out, and -1 if the rungs do not solve it."""

class RankGrader:
    def __init__(self, stages: Sequence[tuple[Sequence[Rung], Sequence[Rung]]], /) -> None: ...
    def grade(self, position: Position, limits: Limits, scored: Score | None = None) -> int | None:
        """A score of the same position spares it the searches that were made for that."""

class Score:
    @property
    def points(self) -> int: ...
    @property
    def level(self) -> int: ...
    @property
    def blanks(self) -> int: ...
    @property
    def solved(self) -> bool: ...
    @property
    def gave_up(self) -> bool: ...
    @property
    def rungs(self) -> bytes: ...
    @property
    def uses(self) -> list[tuple[int, int]]:
        """The rungs that were used, rising, each with its number of steps."""
    @property
    def cost_beyond_singles(self) -> int: ...
    def costs(self) -> list[tuple[int, int, int]]:
        """For each step: its rung, the moves on offer, and its cost in thousandths of a point."""
    def search_effort(self, visibility: Sequence[int], walks: int, limits: Limits) -> int | None:
        """See search_effort.hpp. None if time ran out."""

class PointsModel:
    def __init__(
        self,
        ladder: Ladder,
        prices: Sequence[tuple[int, int, int]],
        pools: Sequence[tuple[int, int]],
        limits: Sequence[int],
        noted_single: int,
    ) -> None:
        """The rows hold the fields of `Price` and `Pool` in points.hpp."""
    def score(self, position: Position, limits: Limits, most_level: int | None = None) -> Score: ...

def cube_breadth_first(
    cube: bytes, pocket: bool, quarter: bool, both_ends: bool, max_moves: int, memory: int, limits: Limits
) -> tuple[str, bytes, int, list[int], list[int]]:
    """How it ended (found, none, time, memory), the moves, the lower bound, and each end's nodes by depth."""

def cube_census(
    pocket: bool, quarter: bool, depth: int, memory: int, limits: Limits
) -> tuple[str, list[int]]:
    """How it ended (none, time, memory), and the complete layers."""

class NearSolved:
    def __init__(self, quarter: bool, radius: int) -> None: ...
    def solve(self, cube: bytes, max_moves: int, limits: Limits) -> tuple[str, bytes, int]:
        """How it ended (found, none, time), a shortest solution if found, and the nodes."""
