"""Overlapping grids and further rules, in a picture and in a terminal."""

import json
from itertools import pairwise

import pytest

from rizume import OptionError, sudoku
from rizume.cli.output import open_output
from rizume.drawing import Line, Rect, Text
from rizume.sudoku import Candidate, Cell, Markup
from rizume.sudoku.commands.display import grid_lines, marked_grid_lines
from rizume.sudoku.rules.layout import LAYOUTS
from tests.cli.shell import run
from tests.sudoku.layouts import SMALL_KILLER, SMALL_SOLUTION, clues_of, grid_of, solution_of

SAMURAI = LAYOUTS["samurai"]


def unit_edges(drawing, is_wanted):
    """Each side of a cell that is drawn, as its two ends in cells. A cell is 40 wide, after 1.5 of frame."""
    edges = set()
    for shape in drawing.shapes:
        if isinstance(shape, Rect) and shape.style.stroke and is_wanted(shape.style):
            x, y, right, bottom = shape.x, shape.y, shape.x + shape.width, shape.y + shape.height
            points = [(x, y), (right, y), (right, bottom), (x, bottom), (x, y)]
        elif isinstance(shape, Line) and is_wanted(shape.style):
            points = shape.points
        else:
            continue
        for ends in pairwise((round(x / 40), round(y / 40)) for x, y in points):
            (left, top), (right, bottom) = sorted(ends)
            edges.update(pairwise((x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)))
    return edges


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_picture_has_the_cells_boxes_and_clues_of_its_layout(name):
    digits = clues_of(LAYOUTS[name])
    drawing = sudoku.draw(grid_of(LAYOUTS[name], digits), labels=False)
    upright = {((x, r - 1), (x, r)) for r, c in digits for x in (c - 1, c)}
    level = {((c - 1, y), (c, y)) for r, c in digits for y in (r - 1, r)}
    walls = {one for one in upright if one[0][0] % 3 == 0} | {one for one in level if one[0][1] % 3 == 0}
    assert unit_edges(drawing, lambda style: True) == upright | level
    assert unit_edges(drawing, lambda style: style.width > 1) == walls
    texts = {
        (one.y // 40 + 1, one.x // 40 + 1): int(one.text) for one in drawing.shapes if isinstance(one, Text)
    }
    assert texts == {cell: digit for cell, digit in digits.items() if digit}
    assert (drawing.height // 40, drawing.width // 40) == tuple(map(max, zip(*digits, strict=True)))


def test_a_markup_may_lie_anywhere_but_in_a_gap():
    grid = grid_of(SAMURAI, dict.fromkeys(clues_of(SAMURAI), 0))
    assert sudoku.draw(grid, Markup(place=(Candidate(21, 21, 9),))) != sudoku.draw(grid, Markup())
    with pytest.raises(OptionError, match="r1c10 is outside the grid"):
        sudoku.draw(grid, Markup(cells=(Cell(1, 10),)))


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_printed_grid_reads_back(name):
    grid = grid_of(LAYOUTS[name], clues_of(LAYOUTS[name]))
    with open_output(None, as_json=False) as output:
        assert sudoku.parse("\n".join(grid_lines(output, grid))) == grid


def test_a_step_within_one_grid_shows_that_grid():
    grid = grid_of(SAMURAI, solution_of(SAMURAI))
    with open_output(None, as_json=False) as output:
        near, far = (
            marked_grid_lines(output, grid, Markup(cells=(Cell(20, 20), cell)))
            for cell in (Cell(13, 13), Cell(1, 1))
        )
    assert near[0].split() == [f"c{n}" for n in range(13, 22)]
    assert far[0].split() == [f"c{n}" for n in range(1, 22)]
    assert "".join(near[:-1]).count("*") == "".join(far[:-1]).count("*") == 2


def test_the_tables_follow_the_layout():
    sohei = LAYOUTS["sohei"]
    digits = solution_of(sohei)
    grid = grid_of(sohei, digits | {(21, 15): 0})
    found = sudoku.tables(grid)
    assert [
        (r, c, left) for r, row in enumerate(found.cells, 1) for c, left in enumerate(row, 1) if left
    ] == [(21, 15, [digits[21, 15]])]
    printed = run("sudoku", "tables", stdin=json.dumps(grid.to_json())).stdout
    assert {"r21", "c21", "R421", "C415"} <= set(printed.split())
    assert "C415" in found.draw("columns").svg()


def test_solve_maps_the_cages_lists_other_rules_and_draws_both(tmp_path):
    rules = [*SMALL_KILLER["rules"], {"rule": "greater", "cells": [[1, 2], [1, 1]]}]
    record, path = SMALL_KILLER | {"rules": rules}, tmp_path / "killer.svg"
    lines = run("sudoku", "solve", "-o", path, stdin=json.dumps(record)).stdout.splitlines()
    assert lines[7:-2] == [
        "     c1   c2   c3   c4",
        "   +----+---------+----+",
        "r1 | 4  | 9       | 7  |",
        "   |    |    +----+    |",
        "r2 |    |    |         |",
        "   +----+----+----+----+",
        "r3 | 3       | 5  | 5  |",
        "   +---------+    |    |",
        "r4 | 7       |    |    |",
        "   +---------+----+----+",
    ]
    assert lines[-2].endswith(": r1c2 r1c1")
    assert path.read_text(encoding="utf-8") == sudoku.draw(json.dumps(record), solution=SMALL_SOLUTION).svg()
