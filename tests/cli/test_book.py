import re
from xml.etree import ElementTree

import pytest
from PIL import Image

from tests.cli.shell import records, run
from tests.data import EASY, OTHER, TWO_SOLUTIONS
from tests.publish import reading


def test_the_spec_from_init_makes_a_book_whose_puzzles_can_be_excluded(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run("book", "--init").returncode == 0
    assert run("book", "--init").returncode == 2
    spec = tmp_path / "book.toml"
    shorter = re.sub(r"(?m)^count = \d+", "count = 1", spec.read_text(encoding="utf-8"))
    spec.write_text(shorter, encoding="utf-8")
    [own] = records("book", "book.toml", "--seed", 3)
    assert (own["pdf"], own["csv"], own["seed"]) == ("book.pdf", "book.csv", 3)
    assert len(reading.pages((tmp_path / own["cover"]).read_bytes())) == 1
    assert run("sudoku", "generate", "--exclude", "book.csv").returncode == 0


@pytest.mark.slow
def test_the_spec_from_init_makes_the_sample_book(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("book", "--init")
    run("book", "book.toml", "--seed", 3)
    assert records("book", "-o", "sample.pdf", "--seed", 3)[0]["csv"] == "sample.csv"
    assert (tmp_path / "book.pdf").read_bytes() == (tmp_path / "sample.pdf").read_bytes()


def test_a_failed_book_leaves_the_old_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "book.pdf").write_text("old")
    (tmp_path / "own.txt").write_text(f"{EASY}\n{TWO_SOLUTIONS}\n", encoding="utf-8")
    broken = run("book", "-", stdin='[[chapter]]\nfile = "own.txt"')
    assert (broken.returncode, "own.txt, line 2" in broken.stderr) == (1, True)
    mistyped = run("book", "-", stdin="[[chapter]]\ncount = many")
    assert (mistyped.returncode, "line 2" in mistyped.stderr) == (2, True)
    assert (tmp_path / "book.pdf").read_text(encoding="utf-8") == "old"


def test_convert_writes_a_picture_for_each_puzzle(tmp_path):
    puzzles = f"{EASY}\n{EASY[1:]}\n{OTHER}\n"
    assert run("sudoku", "convert", "--to", "pdf", "-o", tmp_path / "out", stdin=puzzles).returncode == 2
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["001.pdf", "003.pdf"]
    [page] = reading.pages((tmp_path / "out/003.pdf").read_bytes())
    assert "".join(cell or "." for cell in reading.cells(page, *reading.frames(page))) == OTHER
    run("sudoku", "convert", EASY, "-o", tmp_path / "one.svg")
    assert "".join(ElementTree.parse(tmp_path / "one.svg").getroot().itertext()).split()[-1] == EASY.replace(
        ".", ""
    )
    run("sudoku", "convert", EASY, OTHER, "-o", tmp_path / "p.png")
    with Image.open(tmp_path / "p-002.png") as image:
        assert image.width == image.height > 2000
        assert image.convert("L").getextrema() == (0, 255)
