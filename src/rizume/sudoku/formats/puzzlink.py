"""The URLs of puzz.link and pzv.jp, `…/p?sudoku/9/9/BODY`."""

import re

from rizume import puzzlink
from rizume.errors import ParseError
from rizume.sudoku.formats.shapes import Found, check_size, to_digits_of
from rizume.sudoku.geometry import BOX_HEIGHTS, Geometry
from rizume.sudoku.grid import Grid
from rizume.wording import say

START = re.compile(r"(?:puzz\.link|pzv\.jp|pzprxs\.vercel\.app)/[\w./]{0,30}\?|\bsudoku(?:_edit)?/\d+/\d+/")

_QUERY = re.compile(r"(?:[^\s?/]*(?<!sudoku)(?<!_edit)/[\w./]*\?)?(?:type=\w+&)?([^\s|\]]*)", re.ASCII)


def read(text: str, start: int) -> Found:
    """Raises ParseError."""
    query = _QUERY.match(text, start)
    match = query and puzzlink.URL.match(query[1])
    if not query or not match:
        raise ParseError(say("a puzz.link URL ends in ?sudoku/SIZE/SIZE/BODY"))
    kind, width, height, body = match[1].removesuffix("_edit"), int(match[3]), int(match[4]), match[5] or ""
    if kind != "sudoku":
        raise ParseError(say("this is a puzzle of the kind {kind}, not Sudoku", kind=repr(kind)))
    if "v:" in match[2]:
        raise ParseError(say("the URL is marked as a variant, whose rules it does not state"))
    if width != height:
        raise ParseError(say("a grid is square, not {width}×{height}", width=width, height=height))
    check_size(width)
    if width not in BOX_HEIGHTS:
        raise ParseError(say("a {size}×{size} grid has no boxes, so it needs regions", size=width))
    # The full stop of a sentence would lie beyond the last cell, where a question mark cannot.
    if body.endswith(".") and _fills(body[:-1], width**2):
        body = body[:-1]
    geometry = Geometry.of(width)
    givens = to_digits_of(geometry, puzzlink.decode(body, width**2))
    return Found(Grid(givens, geometry=geometry), query.start(1) + match.end())


def write(grid: Grid) -> str:
    size = grid.geometry.size
    return puzzlink.encode("sudoku", size, size, (digit or None for digit in grid.givens))


def _fills(body: str, count: int) -> bool:
    try:
        puzzlink.decode(body + "1", count)
    except ParseError:
        return True
    return False
