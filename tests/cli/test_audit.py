import csv

import pytest

from rizume import sudoku
from tests.cli.shell import records, run
from tests.data import EASY, HARDEST, OTHER, TWO_SOLUTIONS


@pytest.fixture
def book(tmp_path):
    path = tmp_path / "book.csv"
    rows = ["title,puzzle", f"=A1,{OTHER}", f"b,{TWO_SOLUTIONS}", f"c,{EASY}", f"d,{EASY[::-1]}"]
    path.write_text("\n".join(rows), encoding="utf-8")
    return path


def test_json_is_a_record_for_each_puzzle(book):
    found = records("sudoku", "audit", book, "--ignore", "symmetry")
    assert [(one["line"], [finding["kind"] for finding in one["findings"]]) for one in found] == [
        (2, []),
        (3, ["multiple"]),
        (4, []),
        (5, ["duplicate"]),
    ]
    assert found == [one.to_json() for one in sudoku.audit(book, ignore="symmetry", jobs=1)]


@pytest.mark.parametrize(("text", "status"), [(EASY, 0), (HARDEST, 1), (f"{EASY}\n{EASY[1:]}", 2), ("", 2)])
def test_exit_status(text, status):
    assert run("sudoku", "audit", stdin=text).returncode == status


def test_the_cleaned_copy(book):
    copy = book.with_name("copy.csv")
    done = run("sudoku", "audit", book, "--clean", copy)
    assert "Puzzles by level" in done.stdout
    assert "Left out 1 (duplicate): line 5" in done.stderr
    rows = list(csv.DictReader(copy.read_text(encoding="utf-8").splitlines()))
    assert {row["title"] for row in rows} == {"'=A1", "c"}
    assert [row["puzzle"] for row in rows] == sorted([OTHER, EASY], key=lambda one: sudoku.rate(one).points)


def test_no_file_is_damaged(book):
    before, other = book.read_text(encoding="utf-8"), book.with_name("other.csv")
    other.write_text("mine")
    for options in (["--clean", book, "--overwrite"], ["-o", book], ["--clean", other]):
        assert run("sudoku", "audit", book, *options).returncode == 2
    run("sudoku", "audit", TWO_SOLUTIONS, "--clean", other, "--overwrite")
    assert (book.read_text(encoding="utf-8"), other.read_text(encoding="utf-8")) == (before, "mine")


def test_a_scale_file_sets_the_levels(tmp_path):
    lines = sudoku.scale("points").splitlines()
    path = tmp_path / "stern.toml"
    path.write_text(
        "\n".join(f"limits = {[0] * 12}" if one.startswith("limits") else one for one in lines),
        encoding="utf-8",
    )
    assert records("sudoku", "audit", EASY, "--scale-file", path)[0]["level"] == 13
