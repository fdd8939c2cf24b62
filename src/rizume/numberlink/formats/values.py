"""The boards in nested values: what `--json` prints, other programs' JSON and lists, or an array."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

from rizume.errors import ParseError
from rizume.files.literals import MAX_DEPTH, Node
from rizume.files.reading import with_paths
from rizume.files.tables import respelt
from rizume.files.text import Line
from rizume.numberlink.board import check_size
from rizume.numberlink.formats.record import Record, as_paths, as_strokes, board_of, check_widths
from rizume.numberlink.labels import label_of
from rizume.wording import say

ReadText = Callable[[list[Line]], Iterable[Record]]

_BOARD_NAMES = ("board", "puzzle", "problem", "grid", "")


def read(node: Node, read_text: ReadText) -> list[Record]:
    found = list(_visit(node, read_text, 0))
    if not found:
        cause = say("board must be rows of labels, with 0 for a blank")
        return [Record(node.line, None, ParseError(cause, node.line))]
    return with_paths(found)


def as_row(node: Node) -> str | None:
    """A list on a line of its own that is one row of a board, as plain text."""
    value = node.value
    if (
        node.is_on_one_line
        and isinstance(value, list)
        and all(_is_cell(cell) and len(str(cell or "")) < 3 for cell in value)
    ):
        return " ".join(_label(cell) or "." for cell in value)
    return None


def _visit(node: Node, read_text: ReadText, depth: int) -> Iterator[tuple[Record, Node]]:
    value = node.value
    try:
        if record := _record(node, depth):
            yield record, node
            return
    except ParseError as error:
        yield Record(node.line, None, ParseError(error.cause, node.line)), node
        return
    if text := _text_of(value):
        for one in read_text([(node.line, line) for line in text]):
            if one.board or (one.error and node.key in _BOARD_NAMES):
                yield one, node
    elif depth < MAX_DEPTH:
        # A Sudoku's lists of cells can look like small boards.
        is_sudoku = isinstance(value, dict) and isinstance(value.get("puzzle"), str)
        passed = ("solution", "answer", *(("grids", "rules") if is_sudoku else ()))
        for child in node.children():
            if not child.key.lower().startswith(passed):
                yield from _visit(child, read_text, depth + 1)


def _text_of(value: Any) -> list[str]:
    """A board's text, or its rows as strings."""
    if isinstance(value, str):
        return value.splitlines() if "\n" in value.strip() or "?" in value or ";" in value else []
    if isinstance(value, list) and value and all(isinstance(row, str) and "\n" not in row for row in value):
        return value
    return []


def _record(node: Node, depth: int) -> Record | None:
    """Raises ParseError."""
    value = node.value
    if _is_matrix(value):
        return _board(node.line, value, {})
    if not isinstance(value, dict):
        return None
    if value.get("board") is None and "paths" in value:
        return Record(node.line, None, answer=as_paths(value["paths"]))
    if "board" in value and not _text_of(value["board"]):
        return _board(node.line, value["board"], value)
    if not depth and value and not value.keys() & set(_BOARD_NAMES):
        with suppress(ParseError):
            return Record(node.line, None, answer=as_paths(value))
    return None


def _is_cell(cell: object) -> bool:
    return cell is None or (type(cell) in (int, float, str) and "\n" not in str(cell))


def _is_matrix(rows: Any) -> bool:
    return (
        isinstance(rows, list)
        and bool(rows)
        and all(isinstance(row, list) and all(map(_is_cell, row)) for row in rows)
    )


def _label(cell: object) -> str:
    return label_of(
        cell.strip() if isinstance(cell, str) and cell[:1].isalpha() else respelt(str(cell).strip())
    )


def _board(line: int, rows: Any, about: dict[str, Any]) -> Record:
    if not _is_matrix(rows):
        raise ParseError(say("board must be rows of labels, with 0 for a blank"))
    check_size(width := len(rows[0]), len(rows))
    check_widths([(line, row) for row in rows], width)
    # The text "0" is a label, as in some letter grids, unless it marks blanks.
    zero = "0" if sum(row.count("0") for row in rows) == 2 and any(0 in row for row in rows) else ""
    labels = [(line, [zero if cell == "0" else _label(cell) for cell in row]) for row in rows]
    board = board_of(labels, about.get("fill") is True, about.get("no_touch") is True)
    strokes = as_strokes(board, about["links"]) if about.get("links") else None
    answer = strokes if about.get("paths") is None else as_paths(about["paths"])
    record = Record(line, board, None, str(about.get("title", "")), answer)
    record.trace = json.dumps(about) if "steps" in about else None
    record.number = about["number"] if type(about.get("number")) is int else None
    return record
