"""The words beside each grid of a page."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from rizume.files.pdf import Box, Glyph, box_around
from rizume.sudoku.formats.pdf.lattice import Lattice
from rizume.sudoku.formats.pdf.remarks import is_remark

_NEAR = 3
"""Ninths of a grid away from it, or else so many times the height of the words."""
_MOST_LINES = 8


class Word(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float
    height: float


class _Beside(NamedTuple):
    distance: float
    words: tuple[Word, ...]

    @property
    def text(self) -> str:
        return text_of(self.words)


def text_of(words: Iterable[Word]) -> str:
    return " ".join(word.text for word in words)


def words_of(glyphs: Iterable[Glyph]) -> list[Word]:
    words: list[Word] = []
    for text, (left, top, right, bottom), (_, baseline), *_, follows_space in glyphs:
        last = words[-1] if words else None
        height = max(bottom - top, last.height if last and not follows_space else 0)
        if (
            last
            and not follows_space
            and abs(baseline - last.baseline) < height
            and last.left <= left < last.right + height
        ):
            words[-1] = Word(last.text + text, last.left, right, last.baseline, height)
        else:
            words.append(Word(text, left, right, baseline, bottom - top))
    return words


def lines_of(words: Iterable[Word]) -> list[tuple[Word, ...]]:
    """From the top, and each from the left."""
    lines: list[list[Word]] = []
    for word in sorted(words, key=lambda one: one.baseline):
        if lines and word.baseline - lines[-1][0].baseline < max(word.height, lines[-1][0].height, 3) / 2:
            lines[-1].append(word)
        else:
            lines.append([word])
    return [tuple(sorted(line, key=lambda one: one.left)) for line in lines]


def headings(boxes: Sequence[Box], words: Sequence[Word]) -> list[tuple[str, str]]:
    """For each grid, the line above it and the line below.

    A line between two grids goes by where the other numbered lines of the page stand, or else to the nearer.
    """
    near = [_nearest(box, boxes, words) for box in boxes]
    claims = [
        {word: one.distance for one in side if one for word in one.words} for side in zip(*near, strict=True)
    ]
    is_numbered = [
        any(
            one and claims[1 - side].keys().isdisjoint(one.words) and re.search(r"\d", one.text)
            for one in own
        )
        for side, own in enumerate(zip(*near, strict=True))
    ]

    def text(one: _Beside | None, side: int) -> str:
        rivals = [claims[1 - side][word] for word in one.words if word in claims[1 - side]] if one else []
        if not one or (
            rivals and (not is_numbered[side] if sum(is_numbered) == 1 else rivals[0] < one.distance)
        ):
            return ""
        return one.text

    return [(text(above, 0), text(below, 1)) for above, below in near]


def _nearest(box: Box, boxes: Sequence[Box], words: Sequence[Word]) -> tuple[_Beside | None, _Beside | None]:
    left, top, right, bottom = box
    pitch, others = (bottom - top) / 9, [one for one in boxes if one[2] < left or one[0] > right]

    def gap(word: Word, start: float, end: float) -> float:
        return max(start - word.right, word.left - end, 0)

    own = [
        word
        for word in words
        if (away := gap(word, left, right)) < pitch
        and not any(gap(word, one[0], one[2]) < away for one in others if one[1] < bottom and one[3] > top)
    ]
    lines = lines_of(own)
    above = [_Beside(top - line[0].baseline, line) for line in lines if line[0].baseline <= top]
    below = [
        _Beside(line[0].baseline - line[0].height - bottom, line)
        for line in lines
        if line[0].baseline > bottom
    ]

    def within_reach(found: list[_Beside]) -> _Beside | None:
        one = min(found, default=None)
        return one if one and one.distance < max(_NEAR * pitch, (_NEAR + 1) * one.words[0].height) else None

    # A number may stand in the margin instead.
    margin = [
        word
        for word in words
        if 0 < left - word.right < _NEAR * pitch and top < word.baseline < top + 2 * pitch
    ]
    at_side = _Beside(0, tuple(margin)) if len(margin) == 1 else None
    return within_reach(above) or at_side, within_reach(below)


def remark_over(box: Box, words: Iterable[Word]) -> list[Word]:
    """The words of any remarks of ours that stand between a grid and its heading."""
    lines = _lines_within(box, (word for word in words if word.baseline <= box[1]))[-_MOST_LINES:]
    for first in reversed(range(len(lines))):
        remark = [word for line in lines[first:] for word in line]
        if box[1] - remark[-1].baseline < 2 * max(word.height for word in remark) and is_remark(
            text_of(remark)
        ):
            above = min(word.baseline - word.height for word in remark)
            return (
                remark_over((box[0], above, *box[2:]), [word for line in lines[:first] for word in line])
                + remark
            )
    return []


def has_question_under(box: Box, words: Iterable[Word]) -> bool:
    reach = box[3] + (box[3] - box[1]) / 3
    lines = _lines_within(box, (word for word in words if box[3] < word.baseline < reach))
    return any(line[-1].text.endswith(("?", "？")) for line in lines)


def has_coordinates(box: Box, words: Iterable[Word]) -> bool:
    """Whether its columns are labelled c1, c2 and so on, as in the diagram of a lesson."""
    lines = _lines_within(box, (word for word in words if word.baseline <= box[1]))
    return bool(lines and re.match(r"c\d+ ?c\d+ ?c\d+ ?c\d", text_of(lines[-1])))


def _lines_within(box: Box, words: Iterable[Word]) -> list[tuple[Word, ...]]:
    return lines_of(word for word in words if word.right > box[0] and word.left < box[2])


def has_outside_clues(lattice: Lattice, words: Iterable[Word]) -> bool:
    """Whether numbers stand at the ends of its rows or columns, and do more than count them."""
    (left, top, right, bottom), pitch = lattice.box, lattice.pitch
    found = []
    for word in words:
        x, y = (word.left + word.right) / 2, word.baseline - word.height / 2
        inner = (
            min(max(x, left + pitch / 2), right - pitch / 2),
            min(max(y, top + pitch / 2), bottom - pitch / 2),
        )
        if word.text.isdecimal() and len(word.text) < 4 and (place := lattice.place_at(*inner)):
            across, down = (abs(a - b) / pitch for a, b in zip((x, y), lattice.centre(place), strict=True))
            if min(across, down) < 0.15 and 0.5 < max(across, down) < 1.3:
                found.append(
                    (
                        (across > down, (x if across > down else y) > (left if across > down else top)),
                        place[across < down],
                        int(word.text),
                    )
                )
    sides = [list(own) for _, own in groupby(sorted(found), lambda one: one[0])]
    return sum(len(own) for own in sides if any(number != at + 1 for _, at, number in own)) > 3


def are_pairs(texts: Iterable[str]) -> bool:
    """As the labels of a Numberlink are."""
    return not any(count % 2 for count in Counter(texts).values())


def stray_digits(words: Iterable[Word]) -> Box | None:
    """Around lone digits that stand in as many rows and columns as those of a grid."""
    lines = [
        line for line in lines_of(words) if all(len(one.text) == 1 and one.text.isdecimal() for one in line)
    ]
    digits = [word for line in lines for word in line]
    if len(digits) < 17 or len(lines) < 6 or are_pairs(one.text for one in digits):
        return None
    return box_around(
        [
            corner
            for one in digits
            for corner in ((one.left, one.baseline - one.height), (one.right, one.baseline))
        ]
    )
