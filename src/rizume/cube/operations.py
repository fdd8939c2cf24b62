"""Operations on the cube. The optimal solver is left to the command line, for the size of its tables."""

import io
import re
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate

from typing_extensions import TypedDict

from rizume import cube
from rizume.core.kind import Json
from rizume.core.options import REQUIRED, option
from rizume.core.order import SEED
from rizume.core.record_types import Pictured
from rizume.core.schema import FLAG, WORD, text, whole
from rizume.cube import records
from rizume.cube.faults import BLANK, Cause, faults_in
from rizume.cube.kind import CubeReader
from rizume.cube.shapes import USUAL, named_colours, paints
from rizume.cube.solver import CLASSIC, Solver, read_goal
from rizume.errors import ParseError, check_choice
from rizume.operations.base import Operation, Request, Work
from rizume.operations.searches import Searching
from rizume.wording import say

_METHODS = ("auto", *CLASSIC)


class Show(Request, CubeReader):
    cube: str = option(REQUIRED, text(20_000), "A scramble, or the stickers.", example="R U R' F2")


class Solve(Searching, Show):
    method: str = option("auto", WORD, "The default solver, or a classic search.", choices=_METHODS)
    metric: str = option("half", text(), choices=("half", "quarter"))
    max_moves: int | None = option(None, whole(0, 1000))
    to: str | None = option(None, WORD)
    thorough: bool = option(
        False, FLAG, "Find a shortest solution for stickers too, if it has up to 10 moves."
    )


class Scramble(Request, CubeReader):
    seed: int | None = option(None, SEED)


class _Shown(TypedDict):
    stickers: str
    svg: str


class StickerFault(TypedDict):
    cause: Cause
    colours: str
    stickers: list[int]


class Painting(TypedDict):
    painting: str
    faults: list[StickerFault]
    cubes: int


class ShownCube(records.ValidCube, _Shown):
    pass


class ShownSolution(records.CubeSolution, _Shown, Pictured):
    states: list[str]


class ScrambledCube(records.Scramble, _Shown):
    pass


def show(request: Show, work: Work) -> Json:
    """The net. `cube` names the face that each sticker belongs on, and `stickers` has the input's symbols."""
    found = cube.parse(request.cube, request.size)
    return {"cube": found.stickers, "status": "valid", "solved": found.is_solved} | _shown(found)


def check(request: Show, work: Work) -> Json:
    """The first cube's stickers as W R G Y O B, with . for an unpainted one, and those at fault."""
    painting, count = _as_painted(request.cube, request.size), 1
    if painting is None:
        records = list(cube.read(io.BytesIO(request.cube.encode(errors="replace")), request.size))
        if (found := records[0].cube) is None:
            raise records[0].error or ParseError(say("there is no cube in the input"))
        painting, count = (
            found.stickers.translate(str.maketrans("URFDLB", paints(found.colours))),
            len(records),
        )
    faults = [one._asdict() | {"stickers": list(one.stickers)} for one in faults_in(painting, USUAL)]
    return {"painting": painting, "faults": faults, "cubes": count}


def _as_painted(text: str, size: int) -> str | None:
    """Stickers on one line that name their colours, even if no cube has them. None for any other text."""
    symbols = "".join(text.replace(",", "").split())
    named = named_colours(symbols.replace(BLANK, ""))
    # Moves have the letters of faces too, but seldom one twice in a row.
    if (
        "\n" in text.strip()
        or len(symbols) != 6 * size**2
        or named is None
        or not re.search(r"(.)\1", symbols)
    ):
        return None
    letters = iter(named)
    return "".join(one if one == BLANK else next(letters) for one in symbols)


def solve(request: Solve, work: Work) -> Json:
    """Solve a cube. `states` holds its stickers at the start and after each move."""
    start = cube.parse(request.cube, request.size)
    options = {
        name: getattr(request, name) for name in ("metric", "max_moves", "thorough")
    } | request.search_options()
    # To meet a limit, "auto" could build the optimal solver's table, which takes minutes.
    if check_choice("method", request.method, _METHODS) == "auto" and request.max_moves is not None:
        options["method"] = "two-phase"
    with _table_progress(work):
        goal, timeout = read_goal(request.to, start.size), work.deadline.left()
        found = Solver(size=start.size, to=goal, jobs=work.threads, timeout=timeout, **options)(start)
    states = accumulate((found.moves or "").split(), cube.Cube.turn, initial=start)
    return (
        found.to_json()
        | _shown(start)
        | request.pictured(found.picture)
        | {"states": list(map(_stickers, states))}
    )


def scramble(request: Scramble, work: Work) -> Json:
    """A uniformly random position, and moves that make it."""
    with _table_progress(work):
        found = cube.scramble(size=request.size, seed=request.seed, jobs=work.threads)
    return found.to_json() | _shown(found.cube)


OPERATIONS = (
    Operation("show", show, ShownCube),
    Operation("check", check, Painting, urgent=True),
    Operation("solve", solve, ShownSolution, job=True),
    Operation("scramble", scramble, ScrambledCube, job=True),
)


def _stickers(one: "cube.Cube") -> str:
    return one.stickers.translate(str.maketrans("URFDLB", one.colours))


def _shown(one: "cube.Cube") -> Json:
    return {"stickers": _stickers(one), "svg": cube.draw(one).svg()}


@contextmanager
def _table_progress(work: Work) -> Iterator[None]:
    """The first solution waits for a table, whose building is told in hundredths."""
    from rizume.cube.cache import building

    if sys.platform == "emscripten":  # No thread could watch.
        yield
        return
    ended = threading.Event()

    def watch() -> None:
        while not ended.wait(0.1):
            if table := building():
                work.progress(int(100 * table[1]), 100)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield
    finally:
        ended.set()
        watcher.join()
