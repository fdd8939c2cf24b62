"""A solution as the set of its edges, which is how the fast solvers see it."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import pairwise

from rizume.numberlink.board import Board

Edge = tuple[int, int]
"""The indices of two neighbouring cells, the lower first."""


def all_edges(board: Board) -> Iterator[Edge]:
    return (
        (cell, other) for cell in range(len(board.cells)) for other in board.neighbours(cell) if other > cell
    )


def edges_of(line: list[int]) -> frozenset[Edge]:
    return frozenset((min(pair), max(pair)) for pair in pairwise(line))


def from_links(board: Board, links: bytes) -> frozenset[Edge]:
    """A cell's byte has 1 for a line to the right, and 2 for one downwards."""
    rightwards = [(cell, cell + 1) for cell, link in enumerate(links) if link & 1]
    return frozenset(rightwards + [(cell, cell + board.width) for cell, link in enumerate(links) if link & 2])


def trace(board: Board, edges: Collection[Edge]) -> tuple[dict[str, list[int]], list[frozenset[Edge]]]:
    """Each label's cells from end to end, and any closed loops."""
    onwards: dict[int, list[int]] = defaultdict(list)
    for one, other in edges:
        onwards[one].append(other)
        onwards[other].append(one)

    def follow(cell: int) -> list[int]:
        line = [cell]
        while choices := onwards.pop(cell, None):
            before, cell = cell, choices[0]
            if cell in onwards:
                onwards[cell].remove(before)
            line.append(cell)
        return line

    lines = {label: follow(ends[0]) for label, ends in board.ends.items()}
    return lines, [edges_of(follow(cell)) for cell in list(onwards) if cell in onwards]


def reroute(board: Board, edges: frozenset[Edge]) -> frozenset[Edge] | None:
    """Another solution in which one line takes a short cut or passes through empty cells, if there is one."""
    lines, _ = trace(board, edges)
    place = {cell: (label, at) for label, line in lines.items() for at, cell in enumerate(line)}

    def changed(way: list[int]) -> frozenset[Edge]:
        (label, one), (_, other) = place[way[0]], place[way[-1]]
        return edges - edges_of(lines[label][min(one, other) : max(one, other) + 1]) | edges_of(way)

    for one, other in all_edges(board):
        if (one, other) not in edges and one in place and other in place and place[one][0] == place[other][0]:
            return changed([one, other])
    unseen = set(range(len(board.cells))).difference(place)
    while unseen:
        region = [unseen.pop()]
        shore: dict[str, int] = {}
        for cell in region:
            for other in board.neighbours(cell):
                if other in unseen:
                    unseen.remove(other)
                    region.append(other)
                elif other in place and shore.setdefault(place[other][0], other) != other:
                    return changed(_way_through(board, set(region), shore[place[other][0]], other))
    return None


def _way_through(board: Board, region: set[int], start: int, end: int) -> list[int]:
    before, queue = {start: start}, [start]
    for cell in queue:
        for other in board.neighbours(cell):
            if other not in before and (other in region or (other == end and cell != start)):
                before[other] = cell
                queue.append(other)
    way = [end]
    while way[-1] != start:
        way.append(before[way[-1]])
    return way
