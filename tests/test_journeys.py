"""The examples of an editor, an app developer and a teacher."""

import csv
import json
import runpy
from collections import Counter

import nbclient
import nbformat
import openpyxl
import pytest

from examples.hint_service import answer, new_game
from rizume import sudoku
from tests.cli.shell import run
from tests.data import EASY, ROOT

EXAMPLES = ROOT / "examples"


def test_the_editor_prints_new_puzzles_on_the_house_scale(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(EXAMPLES)
    runpy.run_path(str(EXAMPLES / "editor.py"), run_name="__main__")
    said = capsys.readouterr().out
    for row, kind in enumerate(["duplicate", "invalid", "multiple", "none", "label"], 41):
        assert f"row {row}: {kind}:" in said
    old = [record.grid for record in sudoku.read("cleaned.xlsx")]
    assert Counter(grid.geometry.size for grid in old) == {9: 37, 6: 1}
    rows = list(csv.DictReader((tmp_path / "summer.csv").read_text(encoding="utf-8-sig").splitlines()))
    new = [row["puzzle"] for row in rows]
    ratings = sudoku.rate_many(new, scale=sudoku.load_scale("house.toml"))
    assert Counter((row["chapter"], one.band) for row, one in zip(rows, ratings, strict=True)) == {
        ("Gentle", "easy"): 40,
        ("Tricky", "normal"): 40,
        ("Fiendish", "hard"): 20,
    }
    assert len({sudoku.canonical(puzzle).canonical for puzzle in [*old, *new]}) == 138
    assert (tmp_path / "summer.pdf").read_bytes().startswith(b"%PDF")


def test_following_the_hints_finishes_the_game():
    puzzle = json.loads(new_game("easy", seed=1))["puzzle"]
    board = list(puzzle)
    for _ in range(puzzle.count(".")):
        [(row, column, digit)] = answer(json.dumps({"puzzle": puzzle, "placed": "".join(board)}))["cells"]
        board[9 * (row - 1) + column - 1] = str(digit)
    assert "".join(board) == sudoku.solve(puzzle).solution
    assert answer(json.dumps({"puzzle": puzzle, "placed": "".join(board)})) == {"kind": "finished"}


def test_the_service_tells_mistakes_from_bad_requests(capsys):
    blank = EASY.index(".")
    right = int(sudoku.solve(EASY).solution[blank])
    marks = [None] * 81
    assert answer(json.dumps({"puzzle": EASY, "candidates": marks}))["kind"] == "step"
    marks[blank] = [right % 9 + 1]
    reply = answer(json.dumps({"puzzle": EASY, "candidates": marks}))
    assert (reply["kind"], reply["cells"]) == ("mistake", [(blank // 9 + 1, blank % 9 + 1, right)])
    for body in ("", "{", "[]", '{"puzzle": 7}', json.dumps({"puzzle": "." * 81})):
        assert answer(body)["kind"] == "error"
    runpy.run_path(str(EXAMPLES / "hint_service.py"), run_name="__main__")
    assert "Look at" in capsys.readouterr().out


@pytest.mark.slow
def test_the_notebook_runs_and_shows_pictures_a_chart_and_a_table(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    notebook = nbformat.read(EXAMPLES / "compare_searches.ipynb", as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    nbclient.execute(notebook, cwd=str(tmp_path), timeout=120)
    shown = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", ())]
    kinds = Counter(kind for data in shown for kind in data)
    assert (kinds["image/svg+xml"], kinds["image/png"], kinds["text/markdown"]) == (4, 1, 1)
    assert sum("<iframe" in data.get("text/html", "") for data in shown) == 3
    assert "| without taut |" in shown[-1]["text/markdown"]


def test_workbooks_come_out_as_workbooks(tmp_path):
    new, cleaned = tmp_path / "new.xlsx", tmp_path / "cleaned.xlsx"
    assert run("sudoku", "generate", "-n", 3, "--size", 6, "--seed", 1, "-o", new).returncode == 0
    assert run("sudoku", "audit", new, "--clean", cleaned).returncode == 0
    made = {one.puzzle: one.solution for one in sudoku.generate(3, size=6, seed=1)}
    for path in new, cleaned:
        header, *rows = openpyxl.load_workbook(path).active.values
        assert {row[0]: row[header.index("solution")] for row in rows} == made
    assert sorted(tmp_path.iterdir()) == [cleaned, new]


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        ("audit {file}", "`rizume sudoku audit`"),
        ("book {file}", "rizume book --init"),
        ("sudoku rate {file} --scale house.toml", "--scale-file"),
        ("sudoku generate --exclude {file}", "audit --clean"),
    ],
)
def test_a_slip_gets_advice(slip, advice, tmp_path):
    (file := tmp_path / "book.txt").write_text(f"{EASY}\n{EASY[:80]}\n", encoding="utf-8")
    done = run(*(word.format(file=file) for word in slip.split()))
    assert done.returncode == 2
    assert advice in done.stderr
