"""Reads a book back with a PDF parser that shares nothing with the writer."""

import io
from functools import lru_cache

import pdfplumber

MM = 72 / 25.4


@lru_cache(maxsize=2)
def pages(data):
    """A page is parsed when it is first read, which takes longer than it took to write."""
    return pdfplumber.open(io.BytesIO(data)).pages


def frames(page):
    """The outer square of each grid, in reading order."""
    shapes = [one for one in page.rects + page.curves if one["stroke"] and one["width"] > 50]
    squares = [one for one in shapes if abs(one["width"] - one["height"]) < 0.1]
    outer = [one for one in squares if not any(_is_within(one, other) for other in squares)]
    return sorted(outer, key=lambda one: (round(one["top"] / 30), one["x0"]))


def _is_within(one, other):
    middle = (one["x0"] + one["x1"]) / 2, (one["top"] + one["bottom"]) / 2
    return one["width"] < other["width"] - 1 and _holds(other, *middle)


def _holds(frame, x, y):
    return frame["x0"] < x < frame["x1"] and frame["top"] < y < frame["bottom"]


def cells(page, frame, size=9):
    """The text in each cell, row by row."""
    found = [""] * size**2
    for char in page.chars:
        x, y = (char["x0"] + char["x1"]) / 2, (char["top"] + char["bottom"]) / 2
        if _holds(frame, x, y):
            row, column = (y - frame["top"]) / frame["height"], (x - frame["x0"]) / frame["width"]
            found[int(row * size) * size + int(column * size)] += char["text"]
    return found


def words_above(page, frame):
    return (
        page.crop((frame["x0"] - 2, frame["top"] - 19, frame["x1"] + 2, frame["top"] - 2))
        .extract_text()
        .split()
    )


def text(data):
    return "\n".join(page.extract_text() for page in pages(data))
