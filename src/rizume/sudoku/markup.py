"""What a picture of a step points out, whether in SVG or in a terminal."""

from dataclasses import dataclass
from typing import NamedTuple

from rizume.sudoku.geometry import Candidate, Cell, House


class Link(NamedTuple):
    """An arrow of a chain. Each end is one candidate, or a group of them with one digit."""

    source: tuple[Candidate, ...]
    target: tuple[Candidate, ...]
    strong: bool
    """Strong: if the source is false, the target is true. Weak: if it is true, the target is false."""


@dataclass(frozen=True, slots=True)
class Markup:
    houses: tuple[House, ...] = ()
    """Where the pattern lies."""
    cover_houses: tuple[House, ...] = ()
    """Where it has its effect."""
    cells: tuple[Cell, ...] = ()
    """The cells of the pattern."""
    candidates: tuple[Candidate, ...] = ()
    """The candidates of the pattern; in a chain, those taken as true."""
    others: tuple[Candidate, ...] = ()
    """Those in a second role: fins, the other colour, or in a chain those taken as false."""
    place: tuple[Candidate, ...] = ()
    remove: tuple[Candidate, ...] = ()
    links: tuple[Link, ...] = ()
