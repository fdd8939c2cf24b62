"""Each example runs, and prints the table that docs/search.md shows."""

import runpy
from pathlib import Path

import pytest

from examples.search_sudoku import PUZZLE
from rizume import sudoku
from tests.marks import slow

ROOT = Path(__file__).parents[2]


def printed(name, capsys):
    runpy.run_path(str(ROOT / "examples" / f"{name}.py"), run_name="__main__")
    return capsys.readouterr().out


@pytest.mark.parametrize("name", ["search_sudoku", "search_cube", *slow("sliding_tiles")])
def test_the_manual_shows_what_the_example_prints(name, capsys):
    output = printed(name, capsys)
    assert "nodes" in output
    assert output in (ROOT / "docs" / "search.md").read_text(encoding="utf-8")


def test_the_sudoku_example_finds_the_solution(capsys):
    assert printed("search_sudoku", capsys).split()[-1] == sudoku.solve(PUZZLE).solution


def test_the_manual_opens_with_code_that_runs():
    code = (ROOT / "docs" / "search.md").read_text(encoding="utf-8").split("```python")[1].split("```")[0]
    names = {}
    exec(code, names)
    assert names["result"].status == "solved"
