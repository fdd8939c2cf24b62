"""The two passes of an audit: each puzzle alone, on threads, and then each against the rest."""

from collections.abc import Collection, Hashable, Sequence
from typing import NamedTuple

from rizume.core.status import Status
from rizume.errors import OptionError
from rizume.sudoku.auditor import labels, symmetry
from rizume.sudoku.auditor.duplicates import Fingerprint, fingerprint
from rizume.sudoku.auditor.printed import fault, misprint, printed_solution, with_solution
from rizume.sudoku.auditor.repairs import repair
from rizume.sudoku.auditor.results import KINDS, Audit, AuditedPuzzle, AuditFinding, FindingKind
from rizume.sudoku.formats.record import Record, RefusedError
from rizume.sudoku.formats.solutions import with_answer
from rizume.sudoku.model.geometry import CLASSIC
from rizume.sudoku.model.grid import Grid
from rizume.sudoku.scales import Scale, builtin_scale
from rizume.sudoku.scales.points import technique_title
from rizume.sudoku.scales.rating import Rating, rate
from rizume.sudoku.solving.solver import solve
from rizume.sudoku.solving.verdicts import some
from rizume.wording import listed, say

_GUESSES = ("assumption", "nested-assumption")


class Examined(NamedTuple):
    puzzle: AuditedPuzzle
    fingerprint: Fingerprint | None
    has_other_scale: bool = False


def scale_for(grid: Grid, scale: Scale) -> Scale:
    """The built-in scale of its kind stands in for one that has no techniques for the grid's rules."""
    return scale if scale._covers(grid.geometry) else builtin_scale(scale.kind)


def examine(entry: tuple[str, Record], scale: Scale, timeout: float | None) -> Examined:
    """All that can be found without the other puzzles. `entry` is a file's name and a record of it."""
    file, record = entry[0], with_answer(entry[1])
    grid = record.grid
    if grid is None:
        unread = AuditFinding("invalid", record.error.cause if record.error else "")
        return Examined(AuditedPuzzle(record, Status.INVALID, file, findings=(unread,)), None)
    rating = rate(grid, scale=scale_for(grid, scale), timeout=timeout)
    puzzle = AuditedPuzzle(record, rating.status, file, rating.solution)
    if rating.status == Status.UNIQUE and grid.clues == len(grid.givens):
        return Examined(puzzle, None)
    puzzle.level, puzzle.points = rating.level, rating.points
    printed = printed_solution(record)
    wrong = printed and fault(printed.cells, grid, rating.solution)
    if rating.status == Status.MULTIPLE:
        target = printed.cells if printed and not wrong else None
        puzzle.findings += (_multiple(grid, rating, target, timeout),)
    elif rating.reason:
        kind: FindingKind = "none" if rating.status == Status.NONE else "unknown"
        puzzle.findings += (AuditFinding(kind, rating.reason),)
    elif guess := _guess(rating):
        puzzle.findings += (AuditFinding("guessing", guess),)
    if wrong:
        misprinted = printed and record.answer and misprint(printed.cells, grid)
        puzzle.findings += (_about_answer(misprinted or wrong, record),)
    return Examined(puzzle, fingerprint(grid, rating.solution), not scale._covers(grid.geometry))


def _about_answer(text: str, record: Record) -> AuditFinding:
    if not (answer := record.answer):
        return AuditFinding("solution", text)
    placed = say("{text}; see {place}", text=text, place=answer.origin.place(answer.line))
    return AuditFinding("solution", placed, answer=answer)


def _multiple(grid: Grid, rating: Rating, printed: str | None, timeout: float | None) -> AuditFinding:
    verdict = solve(grid, timeout=timeout)
    clues = repair(grid, verdict, printed, timeout) if verdict.status == Status.MULTIPLE else ()
    if not clues:
        return AuditFinding("multiple", rating.reason or "")
    named = listed(list(map(str, clues)))
    text = say("{reason}; adding {clues} makes it unique", reason=rating.reason, clues=named)
    return AuditFinding("multiple", text, clues)


def _guess(rating: Rating) -> str | None:
    if rating.hardest is None:
        return say("needs guessing: the techniques of the scale do not finish it")
    used = [name for name in _GUESSES if name in (rating.techniques or ())]
    if not used:
        return None
    return say("needs guessing: no pattern or chain finishes it ({title})", title=technique_title(used[-1]))


def compare(
    examined: Sequence[Examined], column: str | None, own: Sequence[str], ignore: Collection[str]
) -> Audit:
    """Adds the findings that depend on the whole collection."""
    puzzles = [one.puzzle for one in examined]
    _find_duplicates(examined)
    _find_swaps(puzzles)
    grids = [one.puzzle.record.grid if one.fingerprint else None for one in examined]
    for at, text in symmetry.asymmetric(grids):
        puzzles[at].findings += (AuditFinding("symmetry", text),)
    notes = [text for one in puzzles for text in one.record.origin.notes(one.line, one.file)]
    if places := [one.puzzle.place for one in examined if one.has_other_scale]:
        notes.append(f"{some(places)}: {other_scale_note()}")
    if any(isinstance(one.record.error, RefusedError) and one.record.origin.page for one in puzzles):
        notes.append(say("If Rizume made this book, audit the CSV beside it too, which states every rule."))
    grades = None
    try:
        if "label" not in ignore:
            grades = labels.find_labels([_without_solution(one.record) for one in puzzles], column, own)
    except OptionError as error:
        if column or own:
            raise
        notes.append(say("The labels were not checked: {reason}", reason=error))
    if grades:
        geometries = [grid.geometry if grid else CLASSIC for grid in grids]
        for at, text in labels.wrong_labels(grades, [one.level for one in puzzles], geometries):
            puzzles[at].findings += (AuditFinding("label", text),)
    for puzzle in puzzles:
        wanted = (finding for finding in puzzle.findings if finding.kind not in ignore)
        puzzle.findings = tuple(sorted(wanted, key=lambda finding: KINDS.index(finding.kind)))
    return Audit(puzzles, grades.column if grades else None, tuple(notes))


def other_scale_note() -> str:
    return say("rated on the built-in scale, since the one given has no techniques for these rules")


def _without_solution(record: Record) -> Record:
    """Its digits would hide a label on the same line."""
    printed = printed_solution(record)
    if printed is None:
        return record
    bare = with_solution(record, printed, "")
    bare.title = bare.title.strip(" \t,;:|")
    return bare


def _find_swaps(puzzles: Sequence[AuditedPuzzle]) -> None:
    """Says so where a wrong answer is that of another puzzle."""
    answered = [one for one in puzzles if any(finding.answer for finding in one.findings)]
    solved = {one.solution: one for one in reversed(puzzles) if one.solution} if answered else {}
    for puzzle in answered:
        if (owner := solved.get(puzzle.record.fields["solution"])) and owner is not puzzle:
            name = (
                say("{cause} ({remark})", cause=owner.record.title, remark=owner.place)
                if owner.record.title
                else owner.place
            )
            swapped = _about_answer(say("the printed solution is that of {other}", other=name), puzzle.record)
            puzzle.findings = tuple(swapped if one.answer else one for one in puzzle.findings)


def _find_duplicates(examined: Sequence[Examined]) -> None:
    seen: dict[Hashable, list[tuple[AuditedPuzzle, Fingerprint]]] = {}
    for puzzle, mark, _ in examined:
        if mark is None:
            continue
        alike = seen.setdefault(mark.key, [])
        original = next((earlier for earlier, other in alike if mark.matches(other)), None)
        if original is None:
            alike.append((puzzle, mark))
            continue
        if puzzle.record.grid == original.record.grid:
            text = say("{place} repeats {other}", place=puzzle.place, other=original.place)
        else:
            text = say("{place} is {other} in disguise", place=puzzle.place, other=original.place)
        puzzle.findings += (AuditFinding("duplicate", text, original=original),)
