"""Drawings as the pages of a PDF, with vector shapes and embedded fonts.

fpdf2 and fontTools are imported late, here and in fonts.py, since a browser must first download them.
"""

import cmath
import io
from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, NamedTuple

from rizume.drawing import Circle, Curve, Line, Point, Polygon, Rect, Shape, Style, Text
from rizume.publish.fonts import Face, Fonts, tidy

if TYPE_CHECKING:
    from fpdf import FPDF

PT = 96 / 72
MM = 96 / 25.4
INCH = 96
"""In a drawing's pixels."""

# The same book must give the same bytes, so the file bears no real date.
_DATE = datetime(2000, 1, 1, tzinfo=UTC)
ANCHORS = {"start": 0, "middle": 0.5, "end": 1}


class Jump(NamedTuple):
    """An area that leads to a page, which counts from 1."""

    x: float
    y: float
    width: float
    height: float
    page: int


class Layer(NamedTuple):
    """Shapes without arrowheads, whose text is set in the same fonts."""

    shapes: Sequence[Shape]
    fonts: Fonts
    pivot: Point | None = None
    """The layer is given a quarter turn clockwise about this point."""


class Photo(NamedTuple):
    """An opaque JPEG or PNG file."""

    contents: bytes
    x: float
    y: float
    width: float
    height: float


class Page(NamedTuple):
    size: tuple[float, float]
    layers: Sequence[Layer | Photo]
    bookmark: str = ""
    jumps: tuple[Jump, ...] = ()

    def shapes(self) -> Iterable[Shape]:
        return (shape for layer in self.layers if isinstance(layer, Layer) for shape in layer.shapes)


def pdf_bytes(
    pages: Sequence[Page], *, title: str = "", author: str = "", language: str = "", is_bare: bool = False
) -> bytes:
    """A bare file has no bookmarks, links or metadata. Raises FontError for text that cannot be printed."""
    from fpdf import FPDF
    from fpdf.enums import PageLayout
    from fpdf.output import OutputProducer

    from rizume.publish.outlines import as_truetype

    class WithoutInfo(OutputProducer):
        """fpdf2 has no setting that leaves out the creation date."""

        def _add_info(self) -> None:  # type: ignore[override]
            return None

    pdf = FPDF(unit=1 / PT)
    pdf.set_creation_date(_DATE)
    pdf.set_auto_page_break(False)
    # It would otherwise put the number of pages wherever a text says "{nb}".
    pdf.alias_nb_pages("")
    if is_bare:
        pages = [Page(page.size, page.layers) for page in pages]
    else:
        pdf.set_creator("Rizume")
        pdf.page_layout = PageLayout.TWO_PAGE_RIGHT
        for setter, value in ((pdf.set_title, title), (pdf.set_author, author), (pdf.set_lang, language)):
            if value:
                setter(tidy(value))
    with TemporaryDirectory() as scratch:
        families: dict[Face, str] = {}
        for face, characters in _characters(pages).items():
            families[face] = family = f"face{len(families)}"
            embedded = as_truetype(face, characters, Path(scratch, f"{family}.ttf"))
            pdf.add_font(family, fname=embedded.path, collection_font_number=embedded.index)
        _add_pages(pdf, pages, families)
        return bytes(pdf.output(output_producer_class=WithoutInfo if is_bare else OutputProducer))


def _characters(pages: Iterable[Page]) -> dict[Face, set[str]]:
    layers = (layer for page in pages for layer in page.layers if isinstance(layer, Layer))
    texts = (
        (layer.fonts, shape.text, shape.style.bold)
        for layer in layers
        for shape in layer.shapes
        if isinstance(shape, Text)
    )
    used: dict[Face, set[str]] = {}
    for fonts, text, bold in dict.fromkeys(texts):
        for face, run in fonts.runs(text, bold):
            used.setdefault(face, set()).update(run)
    return used


def _add_pages(pdf: "FPDF", pages: Iterable[Page], families: Mapping[Face, str]) -> None:
    jumps = []
    for page in pages:
        pdf.add_page(format=page.size)
        if page.bookmark:
            pdf.start_section(tidy(page.bookmark))
        for layer in page.layers:
            if isinstance(layer, Photo):
                pdf.image(io.BytesIO(layer.contents), *layer[1:])
                continue
            painter = _Painter(pdf, layer.fonts, families)
            with pdf.rotation(-90, *layer.pivot) if layer.pivot else nullcontext():
                for shape in layer.shapes:
                    painter.paint(shape)
        jumps += [(pdf.page, jump) for jump in page.jumps]
    # A link can name only a page that is there already.
    last = pdf.page
    for number, jump in jumps:
        pdf.page = number
        pdf.link(jump.x, jump.y, jump.width, jump.height, pdf.add_link(page=jump.page))
    pdf.page = last


def _rounded(rect: Rect) -> list[Point]:
    """fpdf2's own loses a radius of half the side, and fills in pieces, which show seams."""
    x, y, width, height, _, radius = rect
    radius = min(radius, width / 2, height / 2)
    left, top, right, bottom = x + radius, y + radius, x + width - radius, y + height - radius
    points = (
        complex(*centre) + cmath.rect(radius, (quarter + step / 8) * cmath.pi / 2)
        for quarter, centre in enumerate(((right, bottom), (left, bottom), (left, top), (right, top)))
        for step in range(9)
    )
    return [(point.real, point.imag) for point in points]


def _colour(text: str) -> tuple[int, ...]:
    """Greys take one ink. As three equal colours, a press would print them with all four."""
    parts = tuple(bytes.fromhex(text[1:]))
    return parts[:1] if len(set(parts)) == 1 else parts


class _Painter:
    def __init__(self, pdf: "FPDF", fonts: Fonts, families: Mapping[Face, str]) -> None:
        self._pdf, self._fonts, self._families = pdf, fonts, families

    def paint(self, shape: Shape) -> None:
        if isinstance(shape, Text):
            return self._write(shape)
        style = shape.style
        if not style.fill and not style.stroke:
            return None
        if not style.rounded and not style.dashes and style.opacity == 1:
            return self._draw(shape, self._use(style))
        with self._pdf.local_context(
            fill_opacity=None if style.opacity == 1 else style.opacity,
            stroke_cap_style="round" if style.rounded else "butt",
            stroke_join_style="round" if style.rounded else "miter",
        ):
            self._pdf.set_dash_pattern(*style.dashes[:2])
            return self._draw(shape, self._use(style))

    def _use(self, style: Style) -> str:
        if style.fill:
            self._pdf.set_fill_color(*_colour(style.fill))
        if style.stroke:
            self._pdf.set_draw_color(*_colour(style.stroke))
            self._pdf.set_line_width(style.width)
        return "D" * bool(style.stroke) + "F" * bool(style.fill)

    def _draw(self, shape: Rect | Circle | Polygon | Line | Curve, mode: str) -> None:
        pdf = self._pdf
        match shape:
            case Rect() if shape.radius:
                pdf.polygon(_rounded(shape), style=mode)
            case Rect(x, y, width, height):
                pdf.rect(x, y, width, height, mode)
            case Circle((x, y), radius):
                pdf.circle(x, y, radius, mode)
            case Polygon(points):
                pdf.polygon(points, style=mode)
            case Line(points):
                pdf.polyline(points)
            case Curve():
                pdf.polyline([shape.at(step / 24) for step in range(25)])

    def _write(self, text: Text) -> None:
        pdf, font = self._pdf, text.style
        x = text.x - ANCHORS[font.anchor] * font.size * self._fonts.width(text.text, font.bold)
        pdf.set_fill_color(*_colour(font.colour))
        pdf.set_text_color(*_colour(font.colour))
        for face, run in self._fonts.runs(text.text, font.bold):
            pdf.set_font(self._families[face], size=font.size / PT)
            pdf.text(x, text.baseline, run)
            x += font.size * sum(face.widths[ord(character)] for character in run)
