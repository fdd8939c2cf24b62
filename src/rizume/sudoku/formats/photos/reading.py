"""From the grids of a picture to records: a puzzle with its doubts, or the reason why there is none."""

import math
from collections import Counter

import cv2
import numpy as np

from rizume.files.origin import Origin
from rizume.sudoku.formats.photo import Photo
from rizume.sudoku.formats.photos import digits, variants
from rizume.sudoku.formats.photos.digits import Choice, Seen
from rizume.sudoku.formats.photos.finding import Found, find_grids
from rizume.sudoku.formats.photos.mesh import Array, Mesh, cell_size, flattened
from rizume.sudoku.formats.photos.network import OTHER
from rizume.sudoku.formats.record import Record, refused_record
from rizume.sudoku.model.grid import Grid
from rizume.wording import say, say_plural

_READ_SIDE, _KEPT_SIDE = 3000, 1600
"""The most pixels along a picture as it is read, and as it is kept for drawing on."""
_LEAST_SIDE = 50
_FEWEST_DIGITS = 4
"""A grid with less in it is some other table."""
_MANY_MARKS = 3.2
"""A sum of chances, over the cells that seem marked. Less may be blots."""
_MOST_UNCLEAR = 20


def read(image: Array) -> list[Record]:
    # Shrinking by a whole number is several times faster.
    factor = math.ceil(max(image.shape) / _READ_SIDE)
    if min(image.shape) <= _LEAST_SIDE * factor:
        return []
    image = cv2.resize(image, None, fx=1 / factor, fy=1 / factor, interpolation=cv2.INTER_AREA)
    if not (found := find_grids(image)):
        # A screen may show light lines on a dark ground.
        found = find_grids(inked := 255 - image)
    else:
        inked = image
    grids = [(one, digits.look(inked, one.mesh)) for one in found]
    if not (grids := [(one, seen) for one, seen in grids if _is_puzzle(one, seen)]):
        return []
    scale = min(1, _KEPT_SIDE / max(image.shape))
    copy = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    jpeg, size = _jpeg(copy), (copy.shape[1], copy.shape[0])
    records = []
    for at in _reading_order([seen for _, seen in grids]):
        one, seen = grids[at]
        records.append(record := _record(inked, one, seen, factor))
        if record.grid:
            cells = tuple(9 * row + column - 10 for row, column in record.origin.doubtful)
            flat = flattened(image, seen.mesh, 40, 4)
            square = _jpeg(cv2.normalize(flat, flat, 0, 255, cv2.NORM_MINMAX).astype(np.uint8))
            record.photo = Photo(
                jpeg, size, (seen.mesh + 0.5) * scale - 0.5, square, record.grid.givens, cells
            )
    return records


def _jpeg(image: Array) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()


def _is_puzzle(found: Found, seen: Seen) -> bool:
    count = (seen.classes[:, 1:OTHER].sum(axis=1) > 0.5).sum()
    return bool(count >= _FEWEST_DIGITS or (not found.goes_on and _has_marks(seen)))


def _has_marks(seen: Seen) -> bool:
    return bool(seen.marked[seen.marked > 0.4].sum() >= _MANY_MARKS)


def _reading_order(grids: list[Seen]) -> list[int]:
    """By rows, with the picture turned the way that most of its grids stand."""
    counts = Counter(sorted(seen.turns for seen in grids))
    mesh = next(seen.mesh for seen in grids if seen.turns == counts.most_common(1)[0][0])
    axes = np.linalg.pinv(np.array([mesh[5, 9] - mesh[5, 0], mesh[9, 5] - mesh[0, 5]]))
    places = [seen.mesh.reshape(-1, 2) @ axes for seen in grids]
    waiting, order = sorted(range(len(grids)), key=lambda at: places[at][:, 1].min()), list[int]()
    while waiting:
        row = [at for at in waiting if places[at][:, 1].min() <= places[waiting[0]][:, 1].mean()]
        order += sorted(row, key=lambda at: places[at][:, 0].min())
        waiting = waiting[len(row) :]
    return order


def _record(image: Array, found: Found, seen: Seen, factor: int) -> Record:
    corners = np.clip([seen.mesh.min(axis=(0, 1)), seen.mesh.max(axis=(0, 1))], 0, image.shape[::-1])
    origin = Origin(page=1, box=tuple((factor * corners).round().astype(int).ravel().tolist()))
    is_hidden = np.rot90(_hidden(image, found), -seen.turns).ravel()
    is_unexplained = seen.inked & (seen.classes.argmax(axis=1) == 0)
    choice = digits.choose(seen.classes, is_hidden | is_unexplained | (seen.marked > 0.5))
    tones = variants.tones(image, seen.mesh)
    is_shaded = variants.has_shaded_cells(tones, choice.digits)
    if cause := _refusal(
        image, found, seen, choice, variants.has_shaded_houses(tones) or (is_shaded and choice.solutions > 1)
    ):
        record = refused_record(None, cause)
        record.origin = origin
        return record
    warnings = _doubts(choice)
    if is_shaded:
        warnings.append(say("some cells are shaded; if that stands for a rule, it was not read"))
    cells = tuple(
        (row + 1, column + 1) for row, column in np.argwhere(choice.doubtful.reshape(9, 9)).tolist()
    )
    origin = origin._replace(doubtful=cells, warnings=tuple(warnings))
    return Record(None, Grid(bytes(choice.digits.tolist())), origin=origin)


def _hidden(image: Array, found: Found) -> Array:
    """The cells that have lost their lines to glare, a finger, a curl of the paper or the picture's edge."""
    across, down = (1 - ruled for ruled in found.ruled)
    missing = across[1:] + across[:-1] + (down[1:] + down[:-1]).T
    is_lost = missing > 1.5
    for flags, gaps in ((is_lost, across), (is_lost.T, down)):
        frame = gaps[[0, -1]] > 0.5
        # Some grids are printed without a frame.
        flags[[0, -1]] |= frame & (frame.mean(axis=1, keepdims=True) < 0.7)
    is_lost = cv2.dilate(is_lost.astype(np.uint8), np.ones((3, 3), np.uint8)) > 0
    middles, margin = _middles(found.mesh), 0.3 * cell_size(found.mesh)
    is_outside = ((middles < margin) | (middles > np.array(image.shape[::-1]) - margin)).any(axis=2)
    hidden: Array = is_lost | is_outside
    return hidden


def _middles(mesh: Mesh) -> Array:
    middles: Array = (mesh[1:, 1:] + mesh[:-1, :-1]) / 2
    return middles


def _refusal(image: Array, found: Found, seen: Seen, choice: Choice, has_shaded_rule: bool) -> str | None:
    if found.goes_on:
        return say(
            "this grid is larger than 9×9, or overlaps another; only a classic 9×9 is read from a picture"
        )
    if _has_marks(seen) or (seen.marked.max() > 0.9 and choice.solutions > 1):
        return say("this grid has cages, lines or other marks, which are not read from a picture")
    if variants.has_other_regions(image, seen.mesh):
        return say("this grid has irregular regions, which are not read from a picture")
    if has_shaded_rule:
        return say(
            "this grid has shaded cells that seem to stand for a rule, which is not read from a picture"
        )
    if (seen.classes[:, OTHER] > 0.5).sum() > 8:
        return say("this grid holds more than the printed digits 1 to 9")
    if (seen.classes.max(axis=1) < 0.9).sum() > _MOST_UNCLEAR:
        return say("this grid is too unclear to read; take a sharper or larger picture")
    return None


def _doubts(choice: Choice) -> list[str]:
    def name(cell: int) -> str:
        return f"r{cell // 9 + 1}c{cell % 9 + 1}"

    if not (cells := np.flatnonzero(choice.doubtful).tolist()):
        return []
    doubts = [
        say_plural(
            "1 cell is doubtful, so compare it with the picture: {cells}",
            "{count} cells are doubtful, so compare them with the picture: {cells}",
            len(cells),
            cells=say(", ").join(map(name, cells)),
        )
    ]
    for cell, likeliest in choice.overruled.items():
        doubts.append(
            say(
                "{cell} looks more like {likeliest}, but was read as {chosen} to give one solution",
                cell=name(cell),
                likeliest=likeliest or say("a blank"),
                chosen=int(choice.digits[cell]) or say("a blank"),
            )
        )
    return doubts
