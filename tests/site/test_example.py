"""An app is put together as docs/browser.md says, and played offline."""

import shutil

import pytest
from playwright.sync_api import expect

from rizume import cli, sudoku
from tests.data import ROOT
from tests.site.file_server import file_server
from tests.site.node import PACKAGE

pytestmark = pytest.mark.site


def test_the_example_gives_hints_offline_to_the_end(profile, tmp_path):
    app = shutil.copytree(ROOT / "examples" / "hints", tmp_path / "app")
    shutil.copytree(PACKAGE, app / "rizume")
    order = ["-n", "4", "--level", "2,7", "--seed", "1", "-o", str(app / "puzzles.jsonl")]
    assert cli._run(["sudoku", "generate", *order]) == 0
    with file_server(app) as server, profile() as page:
        page.goto(server.url)
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        server.stop()
        page.reload()
        page.get_by_label("Level").select_option("7")
        cells, words = page.locator("input"), page.get_by_role("status")
        puzzle = "".join(cells.evaluate_all("cells => cells.map((cell) => cell.value || '.')"))
        assert sudoku.rate(puzzle).level == 7
        solution, blank = sudoku.solve(puzzle).solution, puzzle.index(".")

        cells.nth(blank).fill(str(int(solution[blank]) % 9 + 1))
        page.get_by_role("button", name="Hint").click()
        expect(words).to_contain_text("wrong")
        expect(cells.nth(blank)).to_have_class("marked")
        cells.nth(blank).fill("")
        for _ in range(puzzle.count(".")):
            words.evaluate("words => words.textContent = ''")
            page.get_by_role("button", name="Hint").click()
            expect(words).not_to_be_empty()
            at = cells.evaluate_all("cells => cells.findIndex((cell) => cell.className)")
            cells.nth(at).fill(solution[at])
        page.get_by_role("button", name="Hint").click()
        expect(words).to_have_text("Solved!")
