"""The ratios of some races as bars. On their logarithmic scale, twice and half as fast are equally long."""

from collections.abc import Sequence
from math import ceil, floor, log2

from bench.timing import Race
from rizume.drawing import Drawing, Font, Line, Rect, Shape, Style, Text

_LEFT, _WIDTH, _RIGHT, _TOP, _ROW = 200, 400, 190, 58, 24
_INK, _GREY, _FASTER, _SLOWER = "#1c2430", "#566070", "#0067a5", "#c77c00"


def chart(races: Sequence[Race]) -> Drawing:
    ratios = [1, 2, *(race.ratio for race in races)]
    low, high = floor(log2(min(ratios))), ceil(log2(max(ratios)))
    bottom, title = _TOP + _ROW * len(races), "How many times as fast as the best peer"

    def x(ratio: float) -> float:
        return _LEFT + _WIDTH * (log2(ratio) - low) / (high - low)

    shapes: list[Shape] = [
        Rect(0, 0, _LEFT + _WIDTH + _RIGHT, bottom + 12, Style("#ffffff"), 8),
        Text(_LEFT, 20, title, Font(15, _INK, bold=True, anchor="start")),
    ]
    for ratio in (2**power for power in range(low, high + 1)):
        shapes.append(
            Line(((x(ratio), _TOP), (x(ratio), bottom)), Style(stroke=_INK if ratio == 1 else "#dde1e7"))
        )
        shapes.append(Text(x(ratio), _TOP - 12, f"{ratio:g}×", Font(11, _GREY)))
    for row, race in enumerate(races):
        y, (start, end) = _TOP + _ROW * (row + 0.5), sorted((x(1), x(race.ratio)))
        shapes += [
            Text(_LEFT - 10, y, race.job, Font(13, _INK, anchor="end")),
            Rect(start, y - 7, end - start, 14, Style(_FASTER if race.ratio >= 1 else _SLOWER)),
            Text(end + 6, y, f"{race.ratio:.1f}× {race.peer}", Font(12, _INK, anchor="start")),
        ]
    return Drawing(_LEFT + _WIDTH + _RIGHT, bottom + 12, tuple(shapes), title)
