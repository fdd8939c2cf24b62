"""A square as a drawing."""

from rizume.drawing import Drawing, Font, Line, Rect, Shape, Style, Text
from rizume.errors import OptionError
from rizume.magic.formats import Given, parse
from rizume.wording import say

MAX_DRAWN = 100
_CELL, _MARGIN = 48, 2
_INK, _ANSWER = "#000000", "#1f5fbf"


def draw(square: Given, solution: Given | None = None) -> Drawing:
    """With `solution`, its numbers fill the blanks, in a lighter type than the givens.

    Raises ParseError, and OptionError above order 100 or for a solution that does not keep the givens.
    """
    square = parse(square)
    order, givens = square.order, square.cells
    if order > MAX_DRAWN:
        raise OptionError(say("only squares up to order {most} can be drawn", most=MAX_DRAWN))
    cells = givens if solution is None else parse(solution).cells
    if len(cells) != len(givens) or any(
        given not in (0, cell) for given, cell in zip(givens, cells, strict=True)
    ):
        raise OptionError(say("the solution does not belong to this square"))
    side = order * _CELL
    shapes: list[Shape] = [Rect(_MARGIN, _MARGIN, side, side, Style("#ffffff", _INK, 2.5))]
    for at in range(_MARGIN + _CELL, side, _CELL):
        shapes.append(Line(((at, _MARGIN), (at, _MARGIN + side)), Style(stroke=_INK)))
        shapes.append(Line(((_MARGIN, at), (_MARGIN + side, at)), Style(stroke=_INK)))
    # Sized for the largest number that belongs here, so that a puzzle and its answer match.
    size = _CELL * min(0.55, 1.35 / len(str(max(order**2, *cells))))
    for is_given, font in (True, Font(size, _INK, bold=True)), (False, Font(size, _ANSWER)):
        shapes += [
            Text(
                _MARGIN + (at % order + 0.5) * _CELL, _MARGIN + (at // order + 0.5) * _CELL, str(number), font
            )
            for at, number in enumerate(cells)
            if number and bool(givens[at]) == is_given
        ]
    title = say("magic square of order {order}", order=order)
    return Drawing(side + 2 * _MARGIN, side + 2 * _MARGIN, tuple(shapes), title)
