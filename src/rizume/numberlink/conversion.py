"""A board, with its lines where the format has room for them, as text."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from string import ascii_letters, digits

from rizume.errors import OptionError, check_choice
from rizume.files.table_writer import Sheet, delimited_lines, xlsx_bytes
from rizume.numberlink.answers import follow
from rizume.numberlink.board import BLOCKED, Board, Paths, cell_name, paths_json
from rizume.numberlink.formats import Given, contest, parse_record, pzpr
from rizume.numberlink.formats.grids import WORD
from rizume.numberlink.labels import label_of, numbers
from rizume.wording import say

TEXT_FORMATS = ("grid", "letters", "csv", "url", "pzprv3", "contest", "contest-answer", "json", "svg")
SPELLINGS = {"puzzlink": "url", "puzz.link": "url"}
"""As Sudoku names the same format."""
_WITHOUT_BLOCKED = ("url", "pzprv3", "contest", "contest-answer")
_LETTERS = ascii_letters.swapcase() + digits[1:]


def convert(board: Given, to: str, *, paths: Paths | None = None, title: str = "") -> str:
    """The board in the format `to`. Labels that it cannot hold are replaced, in reading order.

    Raises ParseError for text that is not a board, and OptionError if the board does not fit the format.
    """
    to = check_choice("format", SPELLINGS.get(to, to), TEXT_FORMATS)
    if not isinstance(board, Board):
        record = parse_record(board)
        board, title = record.puzzle(), title or record.title
        if paths is None and record.answer is not None:
            paths, _ = follow(board, record.answer)
    if board.blocked and to in _WITHOUT_BLOCKED:
        raise OptionError(
            say(
                "{format} cannot hold a blocked cell, such as {place}; grid, letters, csv, xlsx and json can",
                format=to,
                place=cell_name(board.cell(min(board.blocked))),
            )
        )
    if board.no_touch and to in ("url", "pzprv3"):
        raise OptionError(say("{format} cannot state the rule no-touch", format=to))
    if "+" in board.ends:
        # In a file it means a bridge.
        names = {label: str(number) for label, number in numbers(board.ends).items()}
        board = replace(board, cells=tuple(names.get(label, label) for label in board.cells))
        paths = paths and {names.get(label, label): path for label, path in paths.items()}
    return "".join(f"{line}\n" for line in _lines(board, to, paths, title))


def _comment(text: str) -> list[str]:
    text = "".join(letter if letter.isprintable() else " " for letter in text).strip()
    return [f"# {text}"] if text else []


def _notes(board: Board, title: str) -> list[str]:
    return _comment(title) + board._notes()


def _lines(board: Board, to: str, paths: Paths | None, title: str) -> Iterator[str]:
    match to:
        case "grid":
            # A title such as "7 7" must not pass for a row with a blocked cell.
            is_like_a_row = len(title.split()) == board.width - 1 and not WORD.search(title)
            yield from (BLOCKED * is_like_a_row + line for line in _comment(title))
            yield str(board)
        case "letters":
            yield from _notes(board, title)
            yield f"{board.width} {board.height}"
            yield from map("".join, board.spelt_rows(".", _letters(board)))
        case "csv":
            yield from delimited_lines(
                [*([note] for note in _notes(board, title)), *board.spelt_rows("0")], mark=False
            )
        case "url":
            yield pzpr.write_url(board)
        case "pzprv3":
            yield from pzpr.write_file(board, paths)
        case "contest":
            yield from _notes(board, "")
            yield from contest.write_problem(board)
        case "contest-answer":
            if not paths:
                raise OptionError(say("there are no lines to write: convert the output of solve --json"))
            yield from contest.write_answer(board, paths)
        case "json":
            extras = {"paths": paths_json(paths), **board.rules()._asdict(), "title": title}
            data = {"board": board.rows()} | {name: value for name, value in extras.items() if value}
            yield json.dumps(data, ensure_ascii=False)
        case _:
            yield board._drawing(paths).svg().rstrip()


def _letters(board: Board) -> dict[str, str]:
    if all(len(label) == 1 and label.isalnum() and label_of(label) for label in board.ends):
        return {label: label for label in board.ends}
    if len(board.ends) > len(_LETTERS):
        raise OptionError(say("this format holds at most {most:,} pairs", most=len(_LETTERS)))
    return dict(zip(board.ends, _LETTERS, strict=False))


def write_workbook(boards: Iterable[tuple[Board, str]]) -> bytes:
    """A sheet for each board, which comes with its title."""
    return xlsx_bytes(
        Sheet(board.spelt_rows(""), is_grid=True, notes=_notes(board, title)) for board, title in boards
    )
