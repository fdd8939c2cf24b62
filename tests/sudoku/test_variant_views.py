import io
import json
import math
from dataclasses import replace

import pytest

from rizume import sudoku
from rizume.cli.output import Output
from rizume.drawing import Line, Text
from rizume.errors import OptionError
from rizume.sudoku import Grid, Markup, Record
from rizume.sudoku.commands.display import grid_lines, marked_grid_lines, print_beside
from rizume.sudoku.model.geometry import Geometry
from rizume.sudoku.model.grid import to_cells, to_text
from tests.cli.shell import run
from tests.sudoku.shapes import JIGSAW_5, JIGSAW_9, moved, scattered

SHAPES = [
    Geometry.of(4),
    Geometry.of(regions=JIGSAW_5),
    Geometry.of(6, diagonal=True),
    Geometry.of(regions=JIGSAW_9, diagonal=True),
    Geometry.of(12),
]
PLAIN = Output(io.StringIO())


def full(size):
    height, width = Geometry.of(size).box
    return bytes((r % height * width + r // height + c) % size + 1 for r in range(size) for c in range(size))


def nearly_full(size, blanks=(0, -1)):
    cells = bytearray(full(size))
    for at in blanks:
        cells[at] = 0
    return Grid(bytes(cells), geometry=Geometry.of(size))


def kinds(audit):
    return [[finding.kind for finding in puzzle.findings] for puzzle in audit]


def test_a_jigsaw_is_ruled_along_its_regions():
    geometry = Geometry.of(regions="AAAB/ABBB/CCDD/CCDD", diagonal=True)
    assert grid_lines(PLAIN, Grid(to_cells("..43...1.2......"), geometry=geometry), marked=[3]) == [
        "+--------------+----+",
        r"| \.    .    4 | /3*|",
        "|    +---------+    |",
        r"|  . | \.   /.    1 |",
        "+----+----+---------+",
        r"|  .   /2 | \.    . |",
        "|         |         |",
        r"| /.    . |  .   \. |",
        "+---------+---------+",
    ]


def test_large_numbers_stay_apart_and_wide_grids_are_stacked(monkeypatch):
    grid = scattered(Geometry.of(16))
    lines = grid_lines(PLAIN, grid)
    assert len(set(map(len, lines))) == 1
    words = " ".join(line for line in lines if line[0] == "|").replace("|", "").replace(".", "0").split()
    assert bytes(map(int, words)) == grid.givens
    empty = Grid(bytes(144), geometry=Geometry.of(12))
    assert "9,10,11,12" in marked_grid_lines(PLAIN, empty, Markup())[2]
    for columns, height in ((80, 2 * len(lines) + 1), (200, len(lines))):
        monkeypatch.setenv("COLUMNS", str(columns))
        print_beside(Output(stream := io.StringIO()), lines, lines)
        assert len(stream.getvalue().splitlines()) == height


def test_diagonals_are_houses_with_a_table():
    grid = Grid(to_cells("1.......2....3.."), geometry=Geometry.of(4, diagonal=True))
    found = sudoku.tables(grid)
    assert found.cells[3][3] == [2, 4]
    assert found.to_json()["diagonals"][0] == ["", "bd", "c", "bcd"]
    assert found.to_json()["filled"]["diagonals"][0] == ["a", "", "", ""]
    assert sudoku.tables(grid, houses="diagonal").cells[3][3] == [2, 3, 4]
    assert sudoku.tables(grid, houses="row,box").cells[3][3] == [1, 2, 4]
    plain = sudoku.tables(replace(grid, geometry=Geometry.of(4))).to_json()
    assert "diagonals" not in plain
    assert plain["houses"] == ["block", "column", "row"]


@pytest.mark.parametrize("geometry", SHAPES, ids=repr)
def test_thick_lines_run_just_where_blocks_meet(geometry):
    size, blocks = geometry.size, geometry.blocks
    lines = [shape for shape in sudoku.draw(scattered(geometry)).shapes if isinstance(shape, Line)]
    borders = sum(blocks[at] != blocks[at + 1] for at in range(size * size) if (at + 1) % size)
    borders += sum(blocks[at] != blocks[at + size] for at in range(size * size - size))
    assert sum(math.dist(*line.points) for line in lines if line.style.width == 2) == 40 * borders
    assert any(a[0] != b[0] and a[1] != b[1] for (a, b), *_ in lines) == geometry.diagonal


def test_a_solution_is_drawn_into_the_blanks():
    grid = nearly_full(12)
    texts = [s.text for s in sudoku.draw(grid, solution=to_text(full(12), 12)).shapes if isinstance(s, Text)]
    assert sorted(int(text) for text in texts if text.isdigit()) == sorted(full(12))
    with pytest.raises(OptionError, match="does not fit"):
        sudoku.draw(grid, solution=to_text(full(12)[::-1], 12))


@pytest.mark.parametrize("geometry", SHAPES[2:], ids=repr)
def test_the_commands_show_variants(geometry, tmp_path):
    book = tmp_path / "one.json"
    book.write_text(json.dumps(scattered(geometry).to_json()), encoding="utf-8")
    shown = run("sudoku", "tables", str(book), "--svg", str(tmp_path))
    assert shown.returncode == 0
    assert ("diagonal × digit" in shown.stdout) == geometry.diagonal
    assert len(list(tmp_path.glob("1-*.svg"))) == 4 + geometry.diagonal


def test_the_canonical_form_of_a_jigsaw_turns_its_regions():
    grid = scattered(SHAPES[3])
    one, other = sudoku.canonical(grid), sudoku.canonical(moved(grid, range(9)[::-1], range(9), True))
    assert (one.canonical, one.canonical_regions) == (other.canonical, other.canonical_regions)
    oblong = nearly_full(6)
    assert not replace(oblong, givens=to_cells(sudoku.canonical(oblong).canonical)).clashes()


def test_duplicates_in_a_mixed_book():
    small, large = nearly_full(6), nearly_full(12)
    book = [small, moved(small, range(6), range(6)), small, large, moved(large, range(12), range(12), True)]
    assert kinds(sudoku.audit(book, ignore="symmetry")) == [[], [], ["duplicate"], [], ["duplicate"]]


@pytest.mark.parametrize("geometry", [Geometry.of(4, diagonal=True), *SHAPES[1:3], Geometry.of(12)], ids=repr)
def test_a_repair_makes_a_variant_unique(geometry):
    solution = to_cells(sudoku.solve(Grid(bytes(geometry.size**2), geometry=geometry)).solution)
    cells = bytearray(digit if digit > 2 else 0 for digit in solution)
    (finding,) = sudoku.audit([Grid(bytes(cells), geometry=geometry)])[0].findings
    for clue in finding.repair:
        cells[geometry.index(clue)] = clue.digit
    assert finding.kind == "multiple"
    assert sudoku.solve(Grid(bytes(cells), geometry=geometry)).status == "unique"


@pytest.mark.parametrize("column", ["solution", "other"])
@pytest.mark.parametrize(
    ("size", "symbols"), [(4, "1234"), (16, "0123456789ABCDEF"), (16, "ABCDEFGHIJKLMNOP"), (12, None)]
)
def test_printed_solutions_are_read_as_they_are_spelt(size, symbols, column):
    def findings(cells):
        text = "".join(symbols[digit - 1] for digit in cells) if symbols else to_text(cells, size)
        return [
            f.text for f in sudoku.audit([Record(1, nearly_full(size), fields={column: text})])[0].findings
        ]

    assert findings(full(size)) == []
    assert findings(b"\2" + full(size)[1:]) == ["the printed solution is wrong at r1c1"]


def test_the_cleaned_copy_keeps_each_variant():
    book = [nearly_full(6), nearly_full(9), nearly_full(12)]
    for geometry in SHAPES[1:3]:
        solution = to_cells(sudoku.solve(Grid(bytes(geometry.size**2), geometry=geometry)).solution)
        book.append(Grid(b"\0" + solution[1:], geometry=geometry))
    copy = "\n".join(sudoku.audit(book).cleaned_lines())
    assert {record.grid for record in sudoku.read_text(copy)} == set(book)


def test_a_fit_to_times_leaves_variants_out():
    pytest.importorskip("scipy")
    grids = [*(nearly_full(9, range(count)) for count in (1, 4, 7, 9)), nearly_full(6)]
    timed = [Record(at, grid, fields={"seconds": str(60 * at)}) for at, grid in enumerate(grids, 1)]
    (skipped,) = sudoku.calibrate(timed).skipped
    assert (skipped.number, "variant" in skipped.reason) == (5, True)
    assert not sudoku.calibrate(grids).skipped
    assert not sudoku.calibrate([*grids, nearly_full(16)]).skipped


def test_labels_are_judged_within_each_size():
    assert kinds(sudoku.audit([(nearly_full(4), "hard"), (nearly_full(9), "hard")])) == [[], ["label"]]
