"""CSV and TSV text as rows of fields."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice

from rizume.textfile import Line

SEPARATORS = ",;\t|"
TableRow = tuple[int, list[str]]

_MOST_LINES_IN_A_ROW = 50
_GRID = re.compile(r"[0-9.]{81}")


def read_table(lines: Iterable[Line], separator: str) -> Iterator[TableRow]:
    """A quoted field may span lines, but a stray quote never swallows the records after it."""
    source = iter(lines)
    ahead: deque[Line] = deque()
    while line := ahead.popleft() if ahead else next(source, None):
        number, text = line
        if '"' not in text:
            yield number, text.split(separator) if text else []
            continue
        fields = _fields(text, separator)
        if fields is None:
            ahead.extend(islice(source, _MOST_LINES_IN_A_ROW - len(ahead)))
            fields = _spanning_fields(text, ahead, separator)
        yield number, fields or [field.strip('"') for field in text.split(separator)]


def _spanning_fields(text: str, ahead: deque[Line], separator: str) -> list[str] | None:
    for used, (_, more) in enumerate(ahead, 1):
        text += "\n" + more
        if '"' in more and (fields := _fields(text, separator)):
            if any("\n" in field and _GRID.search(field) for field in fields):
                return None
            for _ in range(used):
                ahead.popleft()
            return fields
    return None


def _fields(text: str, separator: str) -> list[str] | None:
    try:
        return next(csv.reader([text], delimiter=separator, strict=True, skipinitialspace=True))
    except csv.Error:
        return None
