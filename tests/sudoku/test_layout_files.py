"""Pictures for a layout program, read back by other programs."""

import base64
import csv
import io
import zipfile
from pathlib import Path

import pdfplumber
import pytest
from PIL import Image

import rizume
from rizume import sudoku
from rizume.operations.base import Work
from rizume.operations.registry import operations
from tests.cli.walk import call, folder as folder
from tests.data import EASY, OTHER, TWO_SOLUTIONS
from tests.marks import slow

pytestmark = pytest.mark.usefixtures("folder")


def digits_in(path):
    with pdfplumber.open(path) as pdf:
        [page] = pdf.pages
        cells = sorted(
            (int(9 * one["top"] / page.height + 0.3), one["x0"], one["text"]) for one in page.chars
        )
        return round(page.width / 72 * 25.4), "".join(text for *_, text in cells)


@pytest.mark.parametrize("name", ["days.csv", *slow("days.txt", "days.jsonl", "days.xlsx")])
def test_a_series_becomes_dated_pictures_and_a_merge_table(name):
    assert call("sudoku generate --from 2027-01-31 --days 2 --level 2 --seed 1 -o", name) == 0
    assert (
        call(
            "sudoku convert",
            name,
            "--to pdf --draw both --width 60 --style bold --name-by date --merge -o art",
        )
        == 0
    )
    rows = list(csv.DictReader(Path("art/merge.csv").read_text(encoding="ascii").splitlines()))
    assert [row["name"] for row in rows] == ["2027-01-31", "2027-02-01"]
    assert [row["@previous_solution"] for row in rows] == ["", "2027-01-31-solution.pdf"]
    for row, record in zip(rows, sudoku.read(name), strict=True):
        assert digits_in(f"art/{row['@puzzle']}") == (60, str(record.grid).replace(".", ""))
        assert digits_in(f"art/{row['@solution']}") == (60, sudoku.solve(record.grid).solution)


def test_one_solution_goes_to_the_file_that_is_named():
    assert call("sudoku convert", EASY, "--draw solutions --width 25.4 -o answer.png") == 0
    with Image.open("answer.png") as image:
        assert image.width == pytest.approx(600, abs=1)


def test_a_puzzle_without_one_solution_leaves_a_gap(capsys):
    Path("two.txt").write_text(f"{TWO_SOLUTIONS} =初級\n{EASY}\n", encoding="utf-8")
    assert call("sudoku convert two.txt --to svg --draw both --merge -o art") == 2
    assert "line 1" in capsys.readouterr().err
    rows = list(csv.DictReader(Path("art/merge.csv").read_text(encoding="utf-16").splitlines()))
    assert [(row["title"], row["@solution"]) for row in rows] == [("'=初級", ""), ("", "002-solution.svg")]


def test_python_and_the_route_give_the_same_files():
    files = dict(sudoku.picture_files([EASY, OTHER], "svg", draw="both", merge=True))
    route = operations()["sudoku/convert"]
    request = {"text": f"{EASY}\n{OTHER}", "to": "svg", "draw": "both", "merge": True}
    with zipfile.ZipFile(
        io.BytesIO(base64.b64decode(route.run(route.check(request), Work(60))["data"]))
    ) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == files
    assert list(files) == ["001.svg", "001-solution.svg", "002.svg", "002-solution.svg", "merge.csv"]
    made = sudoku.generate(from_="2027-01-01", days=1, seed=1)
    assert [name for name, _ in sudoku.picture_files(made, "svg", name_by="date")] == ["2027-01-01.svg"]


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (f"{EASY} 03/04/27", {"name_by": "date"}, "line 1 has no date"),
        (f"{EASY} 2027-01-01\n{OTHER} 2027/1/1", {"name_by": "date"}, "two puzzles have the date 2027-01-01"),
        (EASY, {"width": 5}, "from 10 to 1,000"),
        (EASY, {"style": "gothic"}, "classic"),
    ],
)
def test_what_cannot_be_named_or_drawn_is_refused(text, options, cause):
    with pytest.raises(rizume.OptionError, match=cause):
        list(sudoku.picture_files(text, **options))
