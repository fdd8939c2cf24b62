"""What a book says over a grid where its picture cannot: rules that draw nothing, and where grids begin."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import combinations

from rizume.sudoku.model.geometry import Geometry, added_rules
from rizume.sudoku.rules.regions import Regions
from rizume.sudoku.rules.rule import Rule, all_rules
from rizume.wording import LANGUAGES, language, listed, say

_ANY = "\0"


def is_undrawn(kind: type[Rule]) -> bool:
    return (kind.shapes, kind.fills) == (Rule.shapes, Rule.fills)


def remarks(geometry: Geometry) -> Iterator[str]:
    if titles := [rule.title() for rule in added_rules(geometry) if is_undrawn(type(rule))]:
        yield _with(listed(titles))
    corners = geometry.grids
    # Grids that share four blocks or more, as in a butterfly, cannot be told from the outline.
    if any(abs(a.row - b.row) <= 3 and abs(a.column - b.column) <= 3 for a, b in combinations(corners, 2)):
        yield _beginning_at(listed(list(map(str, corners))))


def is_remark(text: str) -> bool:
    """In any language."""
    return bool(_pattern().fullmatch(_squeezed(text)))


def rules_in(remark: str) -> list[str]:
    """Their names."""
    return [name for title, name in _titles().items() if title in _squeezed(remark)]


def layout_in(remark: str) -> str | None:
    return "+".join(re.findall(r"r\d+c\d+", remark)) or None


def _with(rules: str) -> str:
    return say("With {rules}.", rules=rules)


def _beginning_at(cells: str) -> str:
    return say("The 9×9 grids begin at {cells}.", cells=cells)


def _squeezed(text: str) -> str:
    """A line may break anywhere in Japanese."""
    return "".join(text.split())


@cache
def _pattern() -> re.Pattern[str]:
    forms = []
    for code in LANGUAGES:
        with language(code):
            forms += [_with(f"{_ANY}{title}{_ANY}") for title in _titles()]
            # Over the solution of a prize puzzle, this number would be taken for the puzzle's.
            forms += _beginning_at(_ANY), say("Sum: {sum}", sum=_ANY)
    return re.compile("|".join(re.escape(_squeezed(form)).replace(_ANY, ".*") for form in forms))


@cache
def _titles() -> dict[str, str]:
    """The name of each rule that draws nothing, by its title."""
    rules = [kind() for kind in all_rules().values() if is_undrawn(kind) and kind is not Regions]
    titles: dict[str, str] = {}
    for code in LANGUAGES:
        with language(code):
            titles |= {_squeezed(rule.title()): rule.name for rule in rules}
    return titles
