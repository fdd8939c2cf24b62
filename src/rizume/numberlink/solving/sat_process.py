"""The SAT model in a process of its own, since the solver ends its whole process when memory runs out."""

import os
import sys
from contextlib import ExitStack, closing
from functools import cache, partial

from rizume.core.deadline import Deadline
from rizume.jobs import batch
from rizume.jobs.child_process import FAILED, ChildEndedError, ChildProcess
from rizume.numberlink.board import Board, Rules
from rizume.numberlink.solving.edges import Lines
from rizume.numberlink.solving.sat import SatModel

# In cells times labels. Such a model takes about 20 MB, and less time to build than a process to start.
_LARGEST_IN_PROCESS = 20_000
# Short calls let a child notice soon that its parent was killed.
_SECONDS_A_CALL = 1.0
_OUT_OF_MEMORY = 3

_model_in_child = cache(SatModel)


def open_model(board: Board, rules: Rules, taut: bool, cleanup: ExitStack) -> "SatModel | SatProcess":
    is_large = len(board.cells) * len(board.ends) > _LARGEST_IN_PROCESS
    if sys.platform != "emscripten" and (is_large or _is_memory_capped()):
        return SatProcess(cleanup.enter_context(closing(ChildProcess(is_quiet=True))), board, rules, taut)
    return SatModel(board, rules, taut=taut)


def _is_memory_capped() -> bool:
    try:
        import resource
    except ImportError:  # Only POSIX has such caps.
        return False
    kinds = resource.RLIMIT_AS, resource.RLIMIT_DATA
    return any(resource.getrlimit(kind)[0] != resource.RLIM_INFINITY for kind in kinds)


class SatProcess:
    """Works like a `SatModel`, and raises MemoryError if its process is aborted or killed."""

    def __init__(self, child: ChildProcess, board: Board, rules: Rules, taut: bool) -> None:
        self.conflicts = 0
        self.exhausted = False
        self._child = child
        self._problem = board, rules, taut
        self._excluded: list[Lines] = []

    def exclude(self, solution: Lines) -> None:
        self._excluded.append(solution)

    def next_solution(self, deadline: Deadline) -> Lines | None:
        found = None
        while found is None and not self.exhausted and not deadline.has_passed():
            batch.check_stopped()
            turn = partial(_in_child, *self._problem, self._excluded, deadline.within(_SECONDS_A_CALL).left())
            self._excluded = []
            try:
                found, self.conflicts, self.exhausted = self._child.call(turn, on_wait=batch.check_stopped)
            except ChildEndedError:
                if self._child.process.wait() == FAILED:
                    raise RuntimeError("the SAT solver's process failed") from None
                raise MemoryError from None
        return found


def _in_child(
    board: Board, rules: Rules, taut: bool, excluded: list[Lines], seconds: float | None
) -> tuple[Lines | None, int, bool]:
    try:
        model = _model_in_child(board, rules, taut=taut)
        for solution in excluded:
            model.exclude(solution)
        return model.next_solution(Deadline(seconds)), model.conflicts, model.exhausted
    except (MemoryError, SystemError):  # PySAT does not check its allocations, which Python reports so.
        os._exit(_OUT_OF_MEMORY)
