"""Drawings made ready for the press: in black alone, and at their place on a page."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from rizume.drawing import Drawing, Rect, Shape, Style, Text
from rizume.publish.pdf import PT

BLACK, WHITE = "#000000", "#ffffff"
_THINNEST = 0.3 * PT
"""A press drops lines under a quarter of a point."""


def inked(drawing: Drawing) -> Drawing:
    """Without colours and tints, which a press screens into dots. A pale line becomes a fine black one."""
    shapes: list[Shape] = []
    for shape in drawing.primitives():
        if isinstance(shape, Text):
            shapes.append(shape._replace(style=shape.style._replace(colour=BLACK)))
            continue
        fill, stroke, width = shape.style[:3]
        if stroke or (fill and not _is_pale(fill)):
            style = shape.style._replace(
                fill=fill and (WHITE if _is_pale(fill) else BLACK),
                stroke=stroke and BLACK,
                width=width / 2 if stroke and _is_pale(stroke) else width,
                opacity=1,
            )
            shapes.append(shape._replace(style=style))
    return replace(drawing, shapes=tuple(shapes))


def _is_pale(colour: str) -> bool:
    return min(bytes.fromhex(colour[1:])) > 0xA0


def placed(drawing: Drawing, left: float, top: float, scale: float) -> Iterator[Shape]:
    return drawing.placed(left, top, scale, _THINNEST)


def qr_code(url: str) -> Drawing:
    """A unit for each module, without the quiet zone."""
    import segno

    rows = segno.make_qr(url, error="l").matrix
    shapes = []
    for y, row in enumerate(rows):
        x = 0
        for is_dark, run in groupby(row):
            length = len(list(run))
            if is_dark:
                # A slight overlap keeps viewers from showing seams between the rows.
                shapes.append(Rect(x, y, length, 1.03, Style(BLACK)))
            x += length
    return Drawing(len(rows), len(rows), tuple(shapes), url)
