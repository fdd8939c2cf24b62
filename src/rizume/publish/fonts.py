"""Finding a font for every character, and measuring text in it."""

import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from rizume.errors import OptionError
from rizume.publish import system_fonts
from rizume.wording import say


class FontError(OptionError):
    """Text that no font can print, or a font that cannot be used."""


class Weight(NamedTuple):
    file: str
    """Of Source Sans."""
    number: int
    """As in CSS."""
    spread: float
    """How far the strokes of Noto Sans JP, which comes in one weight, grow on each side to match. In ems."""


WEIGHTS = {
    "light": Weight("Light", 300, -0.014),
    "regular": Weight("Regular", 400, 0),
    "semibold": Weight("Semibold", 600, 0.012),
    "bold": Weight("Bold", 700, 0.019),
    "black": Weight("Black", 900, 0.026),
}


class Face:
    """One font of a file. `spread` thickens its strokes on each side, in ems."""

    def __init__(self, path: Path, index: int = 0, spread: float = 0) -> None:
        self.path, self.index, self.spread = path, index, spread

    @cached_property
    def widths(self) -> dict[int, float]:
        """Of each character that it has, in ems."""
        from fontTools.ttLib import TTFont

        if self.spread:
            return _face(str(self.path), self.index).widths
        try:
            with self.path.open("rb") as stream, TTFont(stream, fontNumber=self.index, lazy=True) as font:
                if not any(outlines in font for outlines in ("glyf", "CFF ")):
                    return {}
                metrics, em = font["hmtx"].metrics, font["head"].unitsPerEm
                return {code: metrics[name][0] / em for code, name in font.getBestCmap().items()}
        # A damaged font can fail anywhere in the parser.
        except Exception as error:
            raise FontError(say("{path} is no TrueType or OpenType font", path=self.path)) from error

    def extent(self, text: str) -> tuple[float, float]:
        """How far its ink reaches under and over the baseline, in ems. The first is negative if under."""
        from fontTools.pens.boundsPen import BoundsPen
        from fontTools.ttLib import TTFont

        with TTFont(self.path, fontNumber=self.index, lazy=True) as font:
            glyphs, names, em = font.getGlyphSet(), font.getBestCmap(), font["head"].unitsPerEm
            pen = BoundsPen(glyphs)
            for character in set(text):
                glyphs[names[ord(character)]].draw(pen)
        _, low, _, high = pen.bounds or (0, 0, 0, 0)
        return low / em - self.spread, high / em + self.spread


@cache
def _packaged(package: str, name: str, spread: float = 0) -> Face:
    file = str(files(package).joinpath(name))
    return Face(Path(file), spread=spread) if spread else _face(file, 0)


@cache
def _from_system(code: int) -> Face | None:
    for file, index in system_fonts.candidates(code):
        with suppress(FontError):
            if code in (face := _face(file, index)).widths:
                return face
    return None


@cache
def _face(file: str, index: int) -> Face:
    return Face(Path(file), index)


def tidy(text: str) -> str:
    """On one line, composed, and without characters that have no shape."""
    shown = (c for c in text if not _is_invisible(c))
    return unicodedata.normalize(
        "NFC", "".join(" " if c < " " or c in "\x85\u2028\u2029" else c for c in shown)
    )


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f"


class Fonts:
    """The editor's own fonts first, then Source Sans and Noto Sans JP, then whatever the system has.

    `weights` are those of plain and of bold text. With `is_japanese`, Noto comes before Source Sans, so that
    digits match the kanji beside them.
    """

    def __init__(
        self,
        own: Sequence[Face] = (),
        weights: tuple[str, str] = ("regular", "semibold"),
        is_japanese: bool = False,
    ) -> None:
        self.own, self.weights, self.is_japanese = tuple(own), weights, is_japanese
        self._face_for = cache(self._find)

    def weighted(self, plain: str, bold: str) -> "Fonts":
        return shared_fonts(self.own, (plain, bold), self.is_japanese)

    def runs(self, text: str, bold: bool = False) -> Iterator[tuple[Face, str]]:
        """Raises FontError for a character that cannot be printed."""
        for face, run in groupby(tidy(text), lambda character: self._face_for(character, bold)):
            yield face, "".join(run)

    def width(self, text: str, bold: bool = False) -> float:
        """In ems. Raises as `runs` does."""
        return sum(face.widths[ord(character)] for face, run in self.runs(text, bold) for character in run)

    def _find(self, character: str, bold: bool) -> Face:
        code = ord(character)
        name = f"U+{code:04X} {unicodedata.name(character, '')}".strip()
        # Letters that run from right to left, or join, would come out wrong even with their glyphs.
        if unicodedata.bidirectional(character) in ("R", "AL") or 0x900 <= code < 0xE00:
            raise FontError(say("{character} is of a script that Rizume cannot set", character=name))
        if face := next((face for face in self._faces(bold) if code in face.widths), None):
            return face
        if face := _from_system(code):
            return face
        raise FontError(say("no font has a glyph for {character}", character=name))

    def _faces(self, bold: bool) -> Iterator[Face]:
        """One at a time, since a browser downloads Noto only when it is reached."""
        weight = WEIGHTS[self.weights[bold]]
        latin = "font_source_sans_pro", f"files/SourceSansPro-{weight.file}.ttf", 0.0
        japanese = "noto_cjk_sans_jp_regular", "NotoSansCJKjp-Regular.otf", weight.spread
        yield from self.own
        for package, name, spread in (japanese, latin) if self.is_japanese else (latin, japanese):
            yield _packaged(package, name, spread)


shared_fonts = lru_cache(maxsize=64)(Fonts)
