"""The wrap-around cover: back, spine and front on one page, with its bleed."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from rizume.drawing import Circle, Font, Rect, Shape, Style, Text
from rizume.publish import photos
from rizume.publish.chapter import Entry
from rizume.publish.fonts import Fonts, tidy
from rizume.publish.front_matter import Chapters
from rizume.publish.lines import WIDE, broken, title_lines
from rizume.publish.look import Cover
from rizume.publish.pdf import INCH, MM, PT, Layer, Page, Photo
from rizume.publish.plates import BLACK, WHITE
from rizume.publish.printers import Printer, printers
from rizume.publish.sheets import Anchor
from rizume.publish.spec import Spec
from rizume.publish.words import filled
from rizume.wording import say, say_plural

_DARK = "#17191d"
_MOST_LISTED = 8
"""Chapters on the back."""
# Down a Japanese spine, Latin words, brackets and the long vowel lie on their side. All else stands upright.
_SIDEWAYS = re.compile(r"([A-Za-z][!-~ ]*[!-~]|[ー〜～（）「」『』【】()\-–—:： ])")


class _Area(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def bottom(self) -> float:
        return self.top + self.height


def cover_rules(spec: Spec) -> Printer:
    """A book that names no printer gets the first one's cover."""
    return spec.printer or next(iter(printers().values()))


def front_size(spec: Spec) -> tuple[float, float]:
    """With its bleed, which is what a picture must fill."""
    bleed = INCH * cover_rules(spec).bleed
    return MM * spec.paper[0] + bleed, MM * spec.paper[1] + 2 * bleed


class CoverLayout:
    def __init__(self, spec: Spec, cover: Cover, chapters: Chapters, pages: int) -> None:
        self._spec, self._cover, self._rules, self._chapters = spec, cover, cover_rules(spec), chapters
        self._entries = [entry for _, own in chapters for entry in own]
        self._look, self._layers = spec.style.headings, list[Layer | Photo]()
        self._ink, self._least_on_spine = (
            cover.ink or _readable_on(cover.colour),
            self._rules.type * PT + 0.02,
        )
        self._least = max(self._least_on_spine, spec.least_type)
        # A light weight would fade on a cover's picture or in a shop's thumbnail.
        self._fonts = spec.fonts.weighted(
            "regular", {"ruled": "bold", "open": "semibold", "banded": "black"}[self._look]
        )
        self._bleed, self._spine = INCH * self._rules.bleed, INCH * pages * self._rules.thickness[cover.stock]
        self._width, self._height = (MM * side for side in spec.paper)
        self._unit = min(self._width, self._height / 1.3) / 100
        self._margin = max(9 * self._unit, 0.4 * INCH)
        self._size = 2 * (self._width + self._bleed) + self._spine, self._height + 2 * self._bleed
        self.is_spine_bare = self.is_back_cut = False
        """Whether text was left off for want of room."""
        self._band = 0.0
        """Where the band across the top ends, if there is one."""
        self._add([Rect(0, 0, *self._size, Style(cover.colour))])
        self._front(self._bleed + self._width + self._spine)
        self._back(self._bleed)
        if pages >= self._rules.spine_text_pages:
            self._spine_text()
        else:
            self.is_spine_bare = bool(cover.texts.get("spine"))
        self.page = Page(self._size, self._layers)

    def _add(self, shapes: Iterable[Shape], fonts: Fonts | None = None) -> None:
        self._layers.append(Layer(tuple(shapes), fonts or self._fonts))

    def _text(self, key: str, default: str) -> str:
        return filled(self._cover.texts.get(key, default), {"count": len(self._entries)})

    def _block(
        self, text: str, area: _Area, size: float, colour: str, anchor: Anchor, *, bold: bool = False
    ) -> tuple[list[Text], float]:
        """Its lines from the top of the area, and the height that they take."""
        leading = 1.22 if self._fonts.is_japanese or not bold else 1.08
        lines, size = title_lines(self._fonts, text, bold, size, area[2:], self._least, leading)
        x, font = area.left + (anchor == "middle") * area.width / 2, Font(size, colour, bold, anchor)
        texts = [Text(x, area.top + (at + 0.5) * leading * size, line, font) for at, line in enumerate(lines)]
        return texts, len(lines) * leading * size

    def _front(self, left: float) -> None:
        cover, spec, unit, margin = self._cover, self._spec, self._unit, self._margin
        whole = _Area(left, 0, *front_size(spec))
        if cover.picture:
            self._layers.append(photos.filling(cover.picture, cover.colour, *whole))
        if not cover.front_text:
            return
        area = _Area(left + margin, self._bleed + margin, self._width - 2 * margin, self._height - 2 * margin)
        anchor: Anchor = "start" if self._look == "open" else "middle"
        band = self._ink if self._look == "banded" else cover.colour
        ink = cover.colour if self._look == "banded" else self._ink
        title, subtitle = self._text("title", spec.title), self._text("subtitle", spec.subtitle)
        room = area._replace(height=(0.24 if cover.picture else 0.33) * area.height)
        texts, height = self._block(title, room, 21 * unit, ink, anchor, bold=True)
        y, shapes = area.top + height + 2.5 * unit, list[Shape](texts)
        if self._look != "banded":
            x = area.left + (area.width - 16 * unit) / 2 * (anchor == "middle")
            shapes.append(Rect(x, y, 16 * unit, 0.9 * unit, Style(cover.accent)))
            y += 4 * unit
        texts, height = self._block(
            subtitle, area._replace(top=y, height=0.11 * area.height), 5 * unit, ink, anchor
        )
        y += height + 5 * unit
        author = self._text("author", spec.author)
        foot = area._replace(top=area.bottom - 5.5 * unit, height=7 * unit)
        if self._look == "banded":
            # It runs round the whole cover, since a fold may lie a little off its place.
            self._add(
                [
                    Rect(0, 0, self._size[0], y, Style(band)),
                    Rect(0, y, self._size[0], 2 * unit, Style(cover.accent)),
                ]
            )
            self._band = y + 2 * unit
            y += 8 * unit
        elif cover.picture:
            self._add([Rect(left, 0, whole.width, y, Style(band))])
        if cover.picture and author:
            top = foot.top - 3 * unit
            self._add([Rect(left, top, whole.width, whole.height - top, Style(cover.colour))])
        self._add([*shapes, *texts, *self._block(author, foot, 4.8 * unit, self._ink, anchor, bold=True)[0]])
        art = _Area(area.left, y, area.width, (foot.top - 4 * unit if author else area.bottom) - y)
        if not cover.picture:
            art = self._card(self._entries[0], art, anchor)
        self._badge(art, area)

    def _card(self, entry: Entry, area: _Area, anchor: Anchor, *, is_tinted: bool = True) -> _Area:
        """A puzzle on white, in the middle of the area. Returns its place."""
        spec, figure, pad = self._spec, entry.figure, 0.03 * min(area[2:])
        width = figure.width_within(area.width - 2 * pad, area.height - 2 * pad)
        style = replace(spec.style, shade=0, digits="black" if self._look == "banded" else "semibold")
        plate = figure.plate(
            style, width, thinnest=self._rules.line * PT + 0.02, least=self._least, own=spec.fonts.own
        )
        size = plate.width + 2 * pad, plate.height + 2 * pad
        corner = (
            area.left + (area.width - size[0]) / 2 * (anchor == "middle"),
            area.top + (area.height - size[1]) / 2,
        )
        card, dark = _Area(*corner, *size), min(self._cover.colour, self._ink, key=_lightness)
        dark = dark if _lightness(dark) < 0.4 else _DARK
        _, *shapes = plate.placed(card.left + pad, card.top + pad)
        shapes = [one for one in shapes if not isinstance(one, Text) or one.style.size >= self._least - 0.01]
        cell, tint = figure.cell_at(width), Style(_mixed(self._cover.accent, WHITE, 0.55))
        clues = [one for one in shapes if isinstance(one, Text) and one.style.size > 0.4 * cell and is_tinted]
        tiles = [
            Rect(one.x - 0.49 * cell, one.y - 0.49 * cell, 0.98 * cell, 0.98 * cell, tint) for one in clues
        ]
        self._add(
            [Rect(*card, Style(WHITE), pad), *tiles, *(_recoloured(one, dark) for one in shapes)], plate.fonts
        )
        return card

    def _badge(self, art: _Area, area: _Area) -> None:
        count, radius = len(self._entries), 11 * self._unit
        usual = f"{count}\n{say('puzzles')}" * (count > 1)
        if not (text := self._text("badge", self._spec.words.reworded(usual))):
            return
        x = min(
            art.left + art.width - 0.2 * radius, area.left + area.width + self._margin - 0.3 * INCH - radius
        )
        y, ink = art.bottom - 0.75 * radius, _readable_on(self._cover.accent)
        self._add([Circle((x, y), radius, Style(self._cover.accent))])
        first, _, rest = text.partition("\n")
        room = _Area(x - 0.72 * radius, 0, 1.44 * radius, (0.9 if rest else 1.3) * radius)
        large, height = self._block(first, room, 0.78 * radius, ink, "middle", bold=True)
        small, more = self._block(
            rest, room._replace(top=height, height=0.5 * radius), 0.33 * radius, ink, "middle", bold=True
        )
        self._add(one._replace(y=one.y + y - (height + more) / 2 - 0.04 * radius) for one in (*large, *small))

    def _back(self, left: float) -> None:
        cover, rules, unit, margin = self._cover, self._rules, self._unit, self._margin
        across, down = (INCH * side for side in rules.barcode)
        inset, bottom = INCH * rules.barcode_margin, self._bleed + self._height
        barcode = _Area(left + self._width - inset - across, bottom - inset - down, across, down)
        area = _Area(left + margin, self._bleed + margin, self._width - 2 * margin, 0.14 * self._height)
        if self._band:
            area = area._replace(height=min(area.height, self._band - area.top - 4 * unit))
        ink = cover.colour if self._band else self._ink
        texts, height = self._block(
            self._text("title", self._spec.title), area, 8 * unit, ink, "start", bold=True
        )
        y = area.top + height + 3 * unit
        if not self._band:
            self._add([Rect(area.left, y, 16 * unit, 0.9 * unit, Style(cover.accent))])
        self._add(texts)
        y = max(y, self._band) + 6 * unit
        y += self._blurb(area._replace(top=y, height=barcode.top - 4 * unit - y)) + 5 * unit
        side = min((area.width - 4 * unit) / 2, barcode.top - 5 * unit - y)
        samples = self._samples(side) if side > 28 * unit else []
        for at, entry in enumerate(samples):
            place = _Area(area.left + at * (side + 4 * unit), barcode.top - 5 * unit - side, side, side)
            self._card(entry, place, "middle", is_tinted=False)
        self._add([Rect(*barcode, Style(WHITE))])

    def _samples(self, side: float) -> Sequence[Entry]:
        """From the middle of the book and from its end, among those that can be read at this size."""
        style, thinnest = self._spec.style, self._spec.thinnest
        firsts = [own[-1] for _, own in self._chapters] if len(self._chapters) > 2 else self._entries[1:][-2:]
        fit = [one for one in firsts if one.figure.least_width(self._least, style, thinnest) < 0.9 * side]
        return [fit[(len(fit) - 1) // 2], fit[-1]] if len(fit) > 1 else []

    def _blurb(self, area: _Area) -> float:
        text, fonts = self._text("back", self._usual_blurb()), self._spec.fonts
        size = max(3.7 * self._unit, self._least)

        def height(lines: Sequence[str]) -> float:
            return size * sum(1.45 if line else 0.7 for line in lines)

        while (
            height(lines := broken(fonts, text, False, area.width / size)) > area.height
            and size > self._least
        ):
            size = max(self._least, 0.95 * size)
        while lines and height(lines) > area.height:
            self.is_back_cut = True
            lines.pop()
        font = Font(size, self._ink, False, "start")
        self._add(
            (
                Text(area.left, area.top + height(lines[:at]) + 0.7 * size, line, font)
                for at, line in enumerate(lines)
                if line
            ),
            fonts,
        )
        return height(lines)

    def _usual_blurb(self) -> str:
        spec, entries = self._spec, self._entries
        lead = say_plural(
            "One puzzle, proven to have exactly one solution.",
            "{count} puzzles, each proven to have exactly one solution.",
            len(entries),
        )
        titles = list(dict.fromkeys(chapter.title for chapter, _ in self._chapters))
        features = [say("Large print")] * spec.large_print
        features += [say("A page on each technique that you need")] * spec.technique_pages
        if not all(entry.is_secret for entry in entries):
            features.append(
                say("Hints and solutions at the back") if spec.hints else say("Solutions at the back")
            )
        points = [" · ".join(titles)] * (1 < len(titles) <= _MOST_LISTED)
        features = list(filter(None, map(spec.words.reworded, features)))
        points += ["\n".join(f"• {one}" if len(features) > 1 else one for one in features)]
        return "\n\n".join([spec.words.reworded(lead), *points]).strip()

    def _spine_text(self) -> None:
        spec, across = self._spec, self._spine - 2 * INCH * self._rules.spine_margin
        title, author = self._text("title", spec.title), self._text("author", spec.author)
        top, middle = max(self._bleed + self._margin, self._band + 3 * self._unit), self._size[0] / 2
        length = self._bleed + self._height - self._margin - top
        texts = [self._text("spine", "")] if "spine" in self._cover.texts else [f"{title}   {author}", title]
        if not (texts := [one for text in texts if (one := tidy(text).strip())]):
            return
        # Capitals need less of a narrow spine, since none reaches below the line.
        for text in (one for own in texts for one in (own, own.upper())):
            if self._spine_line(text, middle, top, across, length):
                return
        self.is_spine_bare = True

    def _spine_line(self, text: str, middle: float, top: float, across: float, length: float) -> bool:
        """Sets it from the top down, if it fits."""
        fonts, is_vertical = self._fonts, bool(re.search(f"[{WIDE}]", text))
        pieces = [(text, True)]
        if is_vertical:
            parts = enumerate(_SIDEWAYS.split(text))
            pieces = [(one, bool(at % 2)) for at, part in parts for one in ([part] if at % 2 else part)]
            low, high = -0.14, 0.9
        else:
            lows, highs = zip(*(face.extent(run) for face, run in fonts.runs(text, True)), strict=True)
            low, high = min(lows), max(highs)
        ems = [fonts.width(one, True) if is_turned else 1 for one, is_turned in pieces]
        size = min(across / (high - low), length / sum(ems), 5.5 * self._unit)
        if size < self._least_on_spine:
            return False
        y = top if is_vertical else top + (length - size * sum(ems)) / 2
        for (one, is_turned), advance in zip(pieces, ems, strict=True):
            if is_turned:
                shift = size * ((high + low) / 2 - 0.36)
                shape = Text(middle, y + shift, one, Font(size, self._ink, True, "start"))
                self._layers.append(Layer([shape], fonts, (middle, y)))
            else:
                self._add([Text(middle, y + size / 2, one, Font(size, self._ink, True))])
            y += size * advance
        return True


def _lightness(colour: str) -> float:
    red, green, blue = bytes.fromhex(colour[1:])
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


def _readable_on(colour: str) -> str:
    return _DARK if _lightness(colour) > 0.55 else WHITE


def _mixed(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(own + share * (added - own)) for own, added in pairs).hex()


def _recoloured(shape: Shape, colour: str) -> Shape:
    if isinstance(shape, Text):
        return shape._replace(style=shape.style._replace(colour=colour))
    fill, stroke = (colour if one == BLACK else one for one in shape.style[:2])
    return shape._replace(style=shape.style._replace(fill=fill, stroke=stroke))
