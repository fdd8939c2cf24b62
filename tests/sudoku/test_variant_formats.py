import csv
import io
import random
import shutil
import subprocess
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings, strategies as st

from rizume import sudoku
from rizume.errors import OptionError
from rizume.sudoku import Grid, Record
from rizume.sudoku.formats.tables.spreadsheet import table_lines, workbook_bytes
from rizume.sudoku.model.geometry import Geometry
from rizume.sudoku.rules.layout import BOX_HEIGHTS
from tests import data
from tests.cli.shell import run
from tests.data import EASY, EASY_SOLUTION, OTHER

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXY"
SMALL, REGIONS = "..43...1.2......", "AAABABBBCCDDCCDD"


def puzzle(size, seed=0, diagonal=False):
    """A full first row and a full diagonal, so that every digit and every line is in use."""
    height, chance = BOX_HEIGHTS[size], random.Random(seed)
    cells = bytes(
        (r % height * (size // height) + r // height + c) % size + 1
        if r in (0, c) or chance.random() < 0.3
        else 0
        for r in range(size)
        for c in range(size)
    )
    return Grid(cells, geometry=Geometry.of(size, diagonal=diagonal))


def rows(grid, symbols=None, blank="."):
    size = grid.geometry.size
    cells = [(symbols[n - 1] if symbols else str(n)) if n else blank for n in grid.givens]
    return [cells[at : at + size] for at in range(0, size * size, size)]


def found(source, **options):
    stream = io.BytesIO(source.encode() if isinstance(source, str) else source)
    return [record.grid or str(record.error) for record in sudoku.read(stream, **options)]


def workbook(*sheets):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for lines in sheets:
        sheet = book.create_sheet()
        for line in lines:
            sheet.append(line)
    book.save(stream)
    return stream.getvalue()


LAYOUTS = {
    "line": lambda g: f"id7 {g}\n",
    "spaced": lambda g: "Grid 1\n" + "".join(" ".join(row) + "\n" for row in rows(g, blank="0")),
    "letters": lambda g: "".join("".join(row) + "\n" for row in rows(g, "123456789" + LETTERS)) + "\n",
    "framed": lambda g: "".join(f"+-----+\n| {' | '.join(row)} |\n" for row in rows(g)) + "+-----+\n\n",
    "range": lambda g: "Title,,\n" + "".join(f",{','.join(row)}\n" for row in rows(g, blank="")),
    "column": lambda g: f"name;puzzle\nx;{g}\n",
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("size", BOX_HEIGHTS)
def test_every_size_is_detected_in_every_layout(size, layout):
    grids = [puzzle(size, seed) for seed in range(3)]
    text = "".join(map(LAYOUTS[layout], grids))
    assert found(text) == found(text, size=size) == grids


@pytest.mark.parametrize("size", [12, 16, 25])
@pytest.mark.parametrize("symbols", [LETTERS, "0123456789" + LETTERS, "123456789" + LETTERS])
def test_alphabets(size, symbols):
    assert found("".join(map("".join, rows(puzzle(size), symbols)))) == [puzzle(size)]


def test_an_ambiguous_alphabet_is_not_guessed():
    assert "--symbols 0-9A-F" in found("1F" + "." * 254)[0]
    assert found("1F" + "." * 254, symbols="0-9A-F")[0].givens[:2] == bytes([2, 16])


def test_damage_and_ids_are_no_small_grids():
    assert "has 36 cells" in found(f"{EASY}\n{puzzle(6)}\n")[1]
    assert "has 64 cells" in found(EASY[:64])[0]
    assert "r1c3 is 5" in found("..5" + SMALL[3:], size=4)[0]
    noise = "Batch 2024010112300000\n2021\n2022\n2023\n2024\nVolume 1\n"
    assert found(noise + EASY) == [sudoku.parse(EASY)]


def test_words_and_options_state_the_variant():
    both = Geometry.of(diagonal=True, regions=REGIONS)
    assert sudoku.parse(f"{SMALL} diagonal regions={REGIONS}").geometry == both
    assert sudoku.parse(f"{SMALL} regions={REGIONS}", diagonal=True).geometry == both
    assert sudoku.parse(f"{EASY} symmetry diagonal").geometry.is_classic
    assert "differ" in found(f"{SMALL} regions={REGIONS}", regions="AABBAABBCCDDCCDD")[0]
    with pytest.raises(OptionError, match="region 'A'"):
        sudoku.read_text(SMALL, regions="A" + REGIONS[:-1])


def test_reference_jigsaws():
    grids = [record.grid for record in sudoku.read(data.path("sudoku/jigsaw.tsv"))]
    expected = [
        (row["givens"], Geometry.of(regions=row["regions"])) for row in data.table("sudoku/jigsaw.tsv")
    ]
    assert [(str(grid), grid.geometry) for grid in grids] == expected


def test_sdk_sections_are_one_game():
    def nine(cells):
        return "".join(cells[at : at + 9] + "\n" for at in range(0, 81, 9))

    text = (
        f"#A Ann\n#D First\n[Puzzle]\n{nine(EASY)}[State]\n{nine('2' + EASY[1:])}[PencilMarks]\n,56,,,,,,,\n"
    )
    (record,) = sudoku.read_text(text + ",,,,,,,,\n" * 8 + f"[Colours]\n{nine('.' * 81)}")
    assert (str(record.grid), record.title, record.fields["author"]) == (EASY, "First", "Ann")
    assert (record.grid.placed[0], record.grid.marks[:2]) == (2, (0b10, 0b110000))


def test_ranges_on_several_sheets():
    beside = [
        [None, *a, None, *b] for a, b in zip(*(rows(puzzle(9, n), blank=None) for n in (1, 2)), strict=True)
    ]
    book = workbook([["Title"], [], *beside], [["Notes"]], [[], *rows(puzzle(6), blank=None)])
    assert found(book) == [puzzle(9, 1), puzzle(9, 2), puzzle(6)]
    beside[0][1] = "=1+1"
    assert "=1+1" in found(workbook(beside))[0]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda xml: xml + b" " * 20_000_000, "unpacks"),
        (lambda xml: b'<!DOCTYPE a [<!ENTITY a "b">]>' + xml, "entities"),
        (lambda xml: xml.replace(b"A1:A1", b"A1:XFD1048576"), "spans"),
        (lambda xml: xml[:-20], "not an xlsx"),
    ],
)
def test_hostile_workbooks_are_refused(change, cause):
    stream = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook([[EASY]]))) as old,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if "sheet2" in name else old.read(name))
    assert cause in found(stream.getvalue())[0]


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    st.lists(
        st.builds(puzzle, st.sampled_from(list(BOX_HEIGHTS)), st.integers(), st.booleans()),
        min_size=1,
        max_size=3,
    ),
    st.text("='+@a,\"題", min_size=1, max_size=5),
)
def test_tables_read_back(grids, title):
    records = [Record(1, grid, title=title) for grid in grids]
    for written in ("\n".join(table_lines(records)).encode(), workbook_bytes(records)):
        assert [(one.grid, one.title) for one in sudoku.read(io.BytesIO(written))] == [
            (g, title) for g in grids
        ]


def test_rate_keeps_the_columns_of_a_book(tmp_path):
    book, rated = tmp_path / "book.csv", tmp_path / "rated.csv"
    book.write_text(f"Title;Grid;level\n=1+1;{EASY};mild\nbad;{OTHER[:70]};x\n", encoding="utf-8")
    assert run("sudoku", "rate", book, "-o", rated).returncode == 2
    table = list(csv.reader(rated.read_text(encoding="utf-8").splitlines()))
    assert table[0][:5] == ["Title", "Grid", "level", "status", "level (2)"]
    assert [row[:4] for row in table[1:]] == [
        ["'=1+1", EASY, "mild", "unique"],
        ["bad", OTHER[:70], "x", "invalid"],
    ]
    before = rated.read_bytes()
    assert run("sudoku", "rate", "-o", rated, "--resume", stdin="nothing").returncode == 2
    assert rated.read_bytes() == before
    assert sorted(tmp_path.iterdir()) == [book, rated]


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice (soffice) is not installed")
@pytest.mark.parametrize(("ours", "theirs", "cells"), [("xlsx", "csv", EASY_SOLUTION), ("csv", "xlsx", EASY)])
def test_libreoffice_keeps_text_as_text(tmp_path, ours, theirs, cells):
    records = [Record(1, sudoku.parse(cells), title="=1+1"), Record(2, puzzle(16), title="b")]
    path = tmp_path / f"book.{ours}"
    path.write_bytes(workbook_bytes(records) if ours == "xlsx" else "\n".join(table_lines(records)).encode())
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", theirs, path]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=120)
    back = list(sudoku.read(path.with_suffix(f".{theirs}")))
    assert [(one.grid, one.title.lstrip("'")) for one in back] == [(one.grid, one.title) for one in records]
