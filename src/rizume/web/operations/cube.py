"""Operations on the cube. The optimal solver is left to the command line, for the size of its tables."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate
from typing import Literal

from pydantic import Field

from rizume import cube
from rizume.web.operations.shared import Asked, Json, Seed, Word
from rizume.web.worker import Work


class Sized(Asked):
    size: int = Field(3, ge=2, le=3)


class Cube(Sized):
    cube: str = Field(max_length=20_000, examples=["R U R' F2"], description="A scramble, or the stickers.")


class Solve(Cube):
    metric: Literal["half", "quarter"] = "half"
    max_moves: int | None = Field(None, ge=0, le=1000)
    to: Word | None = None


class Scramble(Sized):
    seed: Seed | None = None


def show(asked: Cube, work: Work) -> Json:
    """The net. `cube` names the face that each sticker belongs on, and `stickers` has the input's symbols."""
    found = cube.parse(asked.cube, asked.size)
    return {"cube": found.stickers, "status": "valid", "solved": found.is_solved} | _shown(found)


def solve(asked: Solve, work: Work) -> Json:
    """Solve a cube. `states` holds its stickers at the start and after each move."""
    start = cube.parse(asked.cube, asked.size)
    options = asked.model_dump(include={"metric", "max_moves", "to"})
    # To meet a limit, "auto" could build the optimal solver's table, which takes minutes.
    method = "auto" if asked.max_moves is None else "two-phase"
    with _table_progress(work):
        found = cube.solve(start, method=method, jobs=work.threads, timeout=work.left(), **options)
    states = accumulate((found.moves or "").split(), cube.Cube.turn, initial=start)
    return found.to_json() | _shown(start) | {"states": list(map(_stickers, states))}


def scramble(asked: Scramble, work: Work) -> Json:
    """A uniformly random position, and moves that make it."""
    with _table_progress(work):
        found = cube.scramble(size=asked.size, seed=asked.seed, jobs=work.threads)
    return found.to_json() | _shown(found.cube)


def _stickers(one: "cube.Cube") -> str:
    return one.stickers.translate(str.maketrans("URFDLB", one.colours))


def _shown(one: "cube.Cube") -> Json:
    return {"stickers": _stickers(one), "svg": cube.draw(one).svg()}


@contextmanager
def _table_progress(work: Work) -> Iterator[None]:
    """The first solution waits for a table, whose building is told in hundredths."""
    from rizume.cube.cache import building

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
