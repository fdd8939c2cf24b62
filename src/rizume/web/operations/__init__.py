"""What the routes do. Each operation takes a request and returns a record, and runs in a worker process."""

from collections.abc import Callable
from typing import Any, NamedTuple, get_type_hints

from rizume.web import records
from rizume.web.operations import book, cube, magic, numberlink, sudoku, sudoku_files
from rizume.web.operations.shared import Asked, Json
from rizume.web.worker import Work


class Operation(NamedTuple):
    name: str
    function: Callable[[Any, Work], Json]
    record: type[records.Record]
    direct: bool = True
    """Whether /api/NAME answers at once."""
    job: bool = False
    """Whether /api/jobs/NAME starts it as a job."""

    @property
    def request(self) -> type[Asked] | None:
        model: type[Asked] | None = get_type_hints(self.function).get("asked")
        return model


OPERATIONS = (
    Operation("options", sudoku_files.options, records.Options),
    Operation("sudoku/read", sudoku_files.read, records.Listing[records.Entry]),
    Operation("sudoku/solve", sudoku.solve, records.Verdict, job=True),
    Operation("sudoku/rate", sudoku.rate, records.Rating, job=True),
    Operation("sudoku/hint", sudoku.hint, records.Trace[records.HintStep]),
    Operation("sudoku/explain", sudoku.explain, records.Trace[records.Step], job=True),
    Operation("sudoku/step", sudoku.step, records.Stop),
    Operation("sudoku/verify", sudoku.verify, records.Verification),
    Operation("sudoku/tables", sudoku.tables, records.Tables),
    Operation("sudoku/canonical", sudoku.canonical, records.Canonical),
    Operation("sudoku/convert", sudoku_files.convert, records.Converted),
    Operation("sudoku/generate", sudoku_files.generate, records.Delivery[records.NewSudoku], False, True),
    Operation("sudoku/audit", sudoku_files.audit, records.Audit, False, True),
    Operation("sudoku/calibrate", sudoku_files.calibrate, records.Calibration, False, True),
    Operation("numberlink/read", numberlink.read, records.Listing[records.Board]),
    Operation("numberlink/solve", numberlink.solve, records.BoardSolution, job=True),
    Operation("numberlink/check", numberlink.check, records.BoardVerdict),
    Operation("numberlink/convert", numberlink.convert, records.Converted),
    Operation("numberlink/generate", numberlink.generate, records.Delivery[records.NewBoard], False, True),
    Operation("cube/show", cube.show, records.Cube),
    Operation("cube/solve", cube.solve, records.CubeSolution, job=True),
    Operation("cube/scramble", cube.scramble, records.Scramble, job=True),
    Operation("magic/make", magic.make, records.Square),
    Operation("magic/check", magic.check, records.SquareReport),
    Operation("magic/complete", magic.complete, records.Completion, job=True),
    Operation("magic/generate", magic.generate, records.Delivery[records.Square], False, True),
    Operation("book/sample", book.sample, records.Spec),
    Operation("book", book.make, records.Book, False, True),
)
