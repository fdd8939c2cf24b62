"""Writing rows as CSV or as an xlsx workbook, so that a spreadsheet shows text as text."""

import csv
import errno
import io
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple

from rizume.errors import RizumeError
from rizume.files.delimited import as_text
from rizume.files.xlsx import MAX_ROWS
from rizume.wording import say

__all__: list[str] = []

Rows = Sequence[Sequence[object]]

SEPARATORS = {"csv": ",", "tsv": "\t"}
MAX_COLUMNS = 16_384
MAX_CELL = 32_767
"""In UTF-16 units, as Excel counts."""

# Only numbers that a spreadsheet shows exactly as typed: no leading zero, and no grid of digits.
_NUMBER = re.compile(r"(?=.{1,15}$)(?:0|-?[1-9][0-9]*|-?(?:0|[1-9][0-9]*)\.[0-9]*[1-9])")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_WIDEST_COLUMN = 90


class Sheet(NamedTuple):
    rows: Rows
    is_grid: bool = False
    """A grid has narrow cells, with borders unless they are None. Anything else is a table with a header."""
    notes: Sequence[str] = ()
    """Lines of text above a grid."""


def spelt(value: object) -> str:
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def unused_name(name: str, taken: Iterable[str]) -> str:
    names = set(taken)
    spellings = (name if copy == 1 else f"{name} ({copy})" for copy in count(1))
    return next(spelling for spelling in spellings if spelling not in names)


def delimited_lines(rows: Rows, separator: str = ",", *, mark: bool = True) -> Iterator[str]:
    """Without line ends. With `mark`, the first has a byte order mark if any cell is not ASCII."""
    # Without this mark, Excel reads UTF-8 in the system's own encoding.
    start = "\ufeff" if mark and not all(str(value).isascii() for row in rows for value in row) else ""
    for row in rows:
        line = io.StringIO()
        csv.writer(line, delimiter=separator).writerow(as_text(spelt(value)) for value in row)
        yield start + line.getvalue().removesuffix("\r\n")
        start = ""


def encoded_lines(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode(errors="replace")


def xlsx_bytes(sheets: Iterable[Sheet]) -> bytes:
    """Raises RizumeError for more than a sheet holds, and OSError if the temporary folder has no room."""
    from zipfile import ZipFile

    from openpyxl import Workbook

    book = Workbook(write_only=True)
    for number, sheet in enumerate(sheets, 1):
        _check_limits(sheet, name := f"Sheet{number}")
        page = book.create_sheet(name)
        try:
            _fill(page, sheet)
            page.close()
        except OSError as error:
            raise _temporary_file_error(error.errno or errno.EIO) from None
        except Exception as error:
            # openpyxl uses lxml if it is installed, which has errors of its own, such as "IO_ENOSPC".
            if not str(error).startswith("IO_"):
                raise
            raise _temporary_file_error(getattr(errno, str(error)[3:], errno.EIO)) from None
        finally:
            _abandon(page)
    book.save(data := io.BytesIO())
    # lxml ignores a failure of its last write, which leaves the sheet cut short.
    with ZipFile(data) as archive:
        if not all(archive.read(page.path[1:]).endswith(b"</worksheet>") for page in book.worksheets):
            raise _temporary_file_error(errno.EIO)
    return data.getvalue()


def _temporary_file_error(number: int) -> OSError:
    import tempfile

    cause = say("cannot write a workbook's temporary file: {cause}", cause=os.strerror(number))
    return OSError(number, cause, tempfile.tempdir or "TMPDIR")


def _abandon(page: Any) -> None:
    """openpyxl writes through two generators, and each prints a traceback if it fails when collected."""
    for _ in range(2):
        if not page.closed:
            with suppress(Exception):
                page.close()


def _check_limits(sheet: Sheet, name: str) -> None:
    """openpyxl would cut a long cell without a word."""
    from openpyxl.utils import get_column_letter

    rows = [*([note] for note in sheet.notes), *sheet.rows]
    if len(rows) > MAX_ROWS:
        raise RizumeError(say("a sheet holds at most {most:,} rows; write CSV instead", most=MAX_ROWS))
    if max(map(len, rows), default=0) > MAX_COLUMNS:
        raise RizumeError(say("a sheet holds at most {most:,} columns; write CSV instead", most=MAX_COLUMNS))
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            length = len(value.encode("utf-16-le", "replace")) // 2 if isinstance(value, str) else 0
            if length > MAX_CELL:
                raise RizumeError(
                    say(
                        "cell {cell} has {length:,} characters, and a workbook's cell holds at most "
                        "{most:,}; write CSV instead",
                        cell=f"{name}!{get_column_letter(column)}{number}",
                        length=length,
                        most=MAX_CELL,
                    )
                )


def _fill(page: Any, sheet: Sheet) -> None:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Border, Font, Side
    from openpyxl.utils import get_column_letter

    def cell(value: object, **style: object) -> object:
        if isinstance(value, str):
            value = _NOT_IN_XML.sub(" ", value) or None
        if isinstance(value, str) and "font" not in style and _NUMBER.fullmatch(value):
            value = float(value) if "." in value else int(value)
        is_text = not (value is None or isinstance(value, int | float))
        if not (is_text or style):
            return value
        made = WriteOnlyCell(page, str(value) if is_text else value)  # type: ignore[arg-type]
        if is_text:
            # openpyxl takes text that begins with "=" for a formula, and "#N/A" for an error.
            made.data_type, made.number_format = "s", "@"
        for name, setting in style.items():
            setattr(made, name, setting)
        return made

    least = 4 if sheet.is_grid else 0
    for number, column in enumerate(zip(*sheet.rows[:100], strict=True), 1):
        width = max(len(spelt(value)) for value in column) + (2 if sheet.is_grid else 3)
        page.column_dimensions[get_column_letter(number)].width = min(_WIDEST_COLUMN, max(least, width))
    thin = Side("thin")
    ruled = {"border": Border(thin, thin, thin, thin), "alignment": Alignment("center", "center")}
    if not sheet.is_grid:
        page.freeze_panes = "A2"
    for note in sheet.notes:
        page.append([cell(note)])
    for at, row in enumerate(sheet.rows):
        style = ruled if sheet.is_grid else {} if at else {"font": Font(bold=True)}
        page.append([None if value is None else cell(value, **style) for value in row])
