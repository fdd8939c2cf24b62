"""The small convolutional network that looks at one cell. `tools/train_digits.py` makes its weights."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from rizume.sudoku.formats.photos.mesh import Array, Mesh, flattened

CELL, MARGIN = 32, 4
"""In pixels. The margin shows the marks that stand on a cell's sides."""
CONVOLUTIONS = (16, 5, 2), (32, 3, 2), (32, 3, 1), (48, 3, 2), (48, 3, 1)
"""The channels, width and stride of each."""
OTHER = 10
"""The class after a blank and the nine digits: a letter, a blot, a number of two digits."""
OUTPUTS = 11, 4, 2
"""The lengths of the fields of `Probabilities`."""


class Probabilities(NamedTuple):
    """Probabilities, with a row for each cell."""

    classes: Array
    turns: Array
    """That its digit lies so many quarter turns anticlockwise."""
    marked: Array
    """Against and for a part of a cage, a line, a dot or a sign."""


def cut_cells(image: Array, mesh: Mesh) -> Array:
    """81 squares, in which the cell's own paper is 0 and the grid's usual ink is 1."""
    flat, side = flattened(image, mesh, CELL, MARGIN), CELL + 2 * MARGIN
    cells = sliding_window_view(flat, (side, side))[::CELL, ::CELL].reshape(81, side, side)
    inside = np.sort(cells[:, 8:-8, 8:-8].reshape(81, -1), axis=1)
    paper = inside[:, inside.shape[1] * 6 // 10]
    light = np.maximum(paper, 0.3 * np.median(paper)) + 8
    usual = max(np.sort((paper - inside[:, 8]) / light)[-10], 0.08)
    ink: Array = (paper[:, None, None] - cells) / (light * usual)[:, None, None]
    return np.clip(ink, -2, 2).astype(np.float32)


def classify(cells: Array) -> Probabilities:
    weights, values = _weights(), cells[..., None]
    for layer, (_, width, stride) in enumerate(CONVOLUTIONS):
        around = (width // 2, width // 2)
        padded = np.pad(values, ((0, 0), around, around, (0, 0)))
        windows = np.moveaxis(sliding_window_view(padded, (width, width), (1, 2)), 3, 5)[
            :, ::stride, ::stride
        ]
        values = np.maximum(np.tensordot(windows, weights[2 * layer], 3) + weights[2 * layer + 1], 0)
    hidden = np.maximum(values.reshape(len(cells), -1) @ weights[-4] + weights[-3], 0)
    scores = np.split(hidden @ weights[-2] + weights[-1], np.cumsum(OUTPUTS)[:-1], axis=1)
    odds = [np.exp(np.maximum(part - part.max(axis=1, keepdims=True), -30)) for part in scores]
    return Probabilities(*(part / part.sum(axis=1, keepdims=True) for part in odds))


@cache
def _weights() -> list[Array]:
    with (files(__package__) / "digits.npz").open("rb") as file, np.load(file) as arrays:
        return [arrays[name].astype(np.float32) for name in arrays.files]
