"""Operations on Numberlink."""

import json
from typing import Any

from rizume import numberlink
from rizume.core.kind import Json
from rizume.core.options import REQUIRED, option
from rizume.core.record import Record
from rizume.core.schema import FLAG, WORD, WORDS, either, list_of, table_of, text, whole
from rizume.core.step import DETAILS
from rizume.numberlink import auditing, responses
from rizume.numberlink.conversion import TEXT_FORMATS
from rizume.numberlink.formats.record import Strokes, as_paths
from rizume.numberlink.generator import BoardOrder
from rizume.numberlink.kind import KIND, BoardReader
from rizume.numberlink.reasoning.steps import listed_links
from rizume.numberlink.records import BoardRating, BoardVerification, Link, Paths
from rizume.numberlink.solving.methods import HEURISTICS
from rizume.operations.base import Operation, Request, Work
from rizume.operations.searches import Searching
from rizume.operations.standard import Converted, Delivered, Listing, OrderRequest, Upload, listed

_MOST_DRAWN = 100
_MOST_STEPS_DRAWN = 500


class Boards(Upload, BoardReader):
    pass


class Given(Request):
    board: str | list[list[int | str]] = option(
        REQUIRED,
        either(text(), list_of(list_of(either(whole(), text()), 1000), 1000)),
        "Text in any format, or rows with 0 for a blank.",
        example="1 . 2\n. . .\n1 . 2",
    )

    def text(self) -> str:
        return self.board if isinstance(self.board, str) else json.dumps({"board": self.board})


class Ruled(Given):
    fill: bool = option(False, FLAG)
    no_touch: bool = option(False, FLAG)

    def options(self, work: Work) -> dict[str, Any]:
        return {"fill": self.fill, "no_touch": self.no_touch, "timeout": work.deadline.left()}


class Solve(Searching, Ruled):
    heuristics: str | list[str] | None = option(
        None, WORDS, "For a classic search.", choices=(*HEURISTICS, "all", "none")
    )
    unique: bool = option(False, FLAG)


class Check(Ruled):
    answer: str | Paths | None = option(
        None, either(text(), table_of(list_of(list_of(whole())))), "Text, or the `paths`."
    )


class Reasoned(Ruled):
    marks: bool = option(False, FLAG, "Give each step what a client needs to draw it.")


class Explain(Reasoned):
    svg: bool = option(False, FLAG, f"Draw the first {_MOST_STEPS_DRAWN} steps.")


class Hint(Reasoned):
    lines: str | Paths | list[Link] | None = option(
        None,
        either(text(), table_of(list_of(list_of(whole()))), list_of(list_of(list_of(whole())))),
        "Those drawn so far: text, `paths` that need not be finished, or links.",
    )
    svg: bool = option(True, FLAG, "Draw each detail of each step.")


class Verify(Request):
    trace: dict[str, Any] | str = option(
        REQUIRED, either(table_of(), text()), "The record of explain or hint."
    )


class Convert(Given):
    to: str = option(REQUIRED, WORD, example="url")


class Generate(OrderRequest, BoardOrder):
    pass


def choices() -> responses.BoardChoices:
    return {"numberlink_formats": list(TEXT_FORMATS)}


def _listed(record: Record) -> Json:
    return listed(KIND, record) | ({"number": record.full.number} if record.full.number else {})


def read(request: Boards, work: Work) -> Json:
    """The boards in a text or a file of any format, with pictures of the first hundred."""
    records: list[Json] = []
    for record in request.records():
        svg = numberlink.draw(record.puzzle).svg() if record.puzzle and len(records) < _MOST_DRAWN else None
        records.append(_listed(record) | {"svg": svg})
        if record.puzzle and isinstance(drawn := record.full.answer, Strokes):
            records[-1]["links"] = listed_links(drawn.links)
    return {"records": records}


def audit(request: Boards, work: Work) -> Json:
    """Find the boards of a collection that lack exactly one solution, or repeat an earlier one."""
    given, records = request.records(), []
    work.progress(0, len(given))
    audited = auditing.audit_each((("", record.full) for record in given), 1, work.seconds_each)
    for record, board in zip(given, audited, strict=True):
        records.append(_listed(record) | board.to_json())
        work.progress(len(records), len(given), {"records": records[-1:]})
    return {"records": records}


def solve(request: Solve, work: Work) -> Json:
    """Join the pairs. `unique` also looks for a second solution, and for pairs that would rule it out."""
    found = numberlink.solve(
        request.text(),
        unique=request.unique,
        heuristics=request.heuristics,
        **request.options(work),
        **request.search_options(),
    )
    record: Json = found.to_json() | {"svg": numberlink.draw(found.board, found.paths).svg()}
    record |= request.pictured(found.picture)
    if found.other_paths:
        record["other_svg"] = numberlink.draw(found.board, found.other_paths).svg()
    if found.repair:
        record["repair"]["svg"] = numberlink.draw(found.repair.board, found.repair.paths).svg()
    return record


def check(request: Check, work: Work) -> Json:
    """Check an answer against the rules."""
    answer = as_paths(request.answer) if isinstance(request.answer, dict) else request.answer
    return numberlink.check(request.text(), answer, **request.options(work)).to_json()


def explain(request: Explain, work: Work) -> Json:
    """The whole path through a board."""
    path = numberlink.explain(request.text(), **request.options(work))
    record = path.to_json()
    for number, (step, data) in enumerate(zip(path.steps, record["steps"], strict=True)):
        data["title"] = step.title
        if request.marks:
            data["marks"] = step._marks()
        if request.svg and number < _MOST_STEPS_DRAWN:
            data["svg"] = step.draw().svg()
    return record


def hint(request: Hint, work: Work) -> Json:
    """The mistakes in the lines so far, or else the steps up to the next link."""
    found = numberlink.hint(request.text(), request.lines, **request.options(work))
    record = found.to_json()
    for number, (step, data) in enumerate(zip(found.steps, record["steps"], strict=True)):
        data["title"] = step.title
        if request.marks:
            data["marks"] = step._marks()
        if request.svg and number < _MOST_DRAWN:
            data["svg"] = dict.fromkeys(DETAILS, step.draw("nudge").svg()) | {"step": step.draw().svg()}
    return record


def verify(request: Verify, work: Work) -> Json:
    """Check every proof of a trace, without solving."""
    return numberlink.verify(request.trace).to_json()


def rate(request: Ruled, work: Work) -> Json:
    """Give a unique board a level, by the steps that solve it."""
    return numberlink.rate(request.text(), **request.options(work)).to_json()


def convert(request: Convert, work: Work) -> Json:
    """The board in another format."""
    return {"format": request.to, "text": numberlink.convert(request.text(), request.to)}


def generate(request: Generate, work: Work) -> Json:
    """Make boards with one solution."""

    def record(puzzle: numberlink.Puzzle) -> Json:
        return puzzle.to_json() | {
            "svg": numberlink.draw(puzzle.board).svg(),
            "solution_svg": numberlink.draw(puzzle.board, puzzle.paths).svg(),
        }

    return request.fill(work, record)


OPERATIONS = (
    Operation("read", read, Listing[responses.ShownBoard]),
    Operation("audit", audit, Listing[responses.AuditedBoard], direct=False, job=True),
    Operation("solve", solve, responses.BoardSolution, job=True),
    Operation("check", check, responses.BoardVerdict),
    Operation("explain", explain, responses.BoardExplanation, job=True),
    Operation("hint", hint, responses.BoardHint, urgent=True),
    Operation("verify", verify, BoardVerification),
    Operation("rate", rate, BoardRating, job=True),
    Operation("convert", convert, Converted),
    Operation("generate", generate, Delivered[responses.NewBoard], direct=False, job=True),
)
