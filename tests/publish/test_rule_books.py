"""Killers, other rules and overlapping grids in a book."""

import pytest

import rizume
from rizume import sudoku
from rizume.publish import BookError
from rizume.sudoku.formats.variant import line_of
from tests.data import EASY
from tests.publish import reading
from tests.sudoku.ruled import KILLER, TURNS, overlapping, ruled, turned


def spec(folder, grids, more=""):
    (folder / "own.txt").write_text("\n".join(map(line_of, grids)), encoding="utf-8")
    (path := folder / "book.toml").write_text(
        f'qr = true\nhints = true\n[[chapter]]\nfile = "own.txt"\n{more}', encoding="utf-8"
    )
    return path


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    grids = [KILLER, sudoku.parse(EASY), overlapping()]
    folder = tmp_path_factory.mktemp("mixed")
    book = rizume.book(spec(folder, grids, "sort = false"), seed=1)
    return grids, book, book.save(folder / "first.pdf")


def test_each_rule_is_explained_and_each_answer_printed(mixed):
    grids, book, _ = mixed
    texts = [page.extract_text() for page in reading.pages(book.pdf)]
    assert all(words in " ".join(texts[3].split()) for words in ("dotted cage", "Where grids overlap"))
    assert [text.count("Solution: page") for text in texts[4:6]] == [2, 1]
    back = next(
        page
        for page, text in zip(reading.pages(book.pdf), texts, strict=True)
        if text.startswith("Solutions")
    )
    answers = (" ".join(reading.cells(back, frame)).replace(" ", "") for frame in reading.frames(back)[:2])
    assert set(answers) == {sudoku.solve(grid).solution for grid in grids[:2]}
    digits = [char for char in back.chars if char["text"].isdecimal()]
    assert len(digits) > 2 * 81 + 369
    assert min(char["size"] for char in digits) > 6
    assert book.notes == ("No QR code for 1, 3: puzz.link lacks their rules.",)


def test_the_csv_reads_back_and_keeps_turned_puzzles_out(mixed, tmp_path):
    grids, _, table = mixed
    assert [record.grid for record in sudoku.read(table)] == grids
    with pytest.raises(BookError) as raised:
        rizume.book(spec(tmp_path, [turned(grid, TURNS[3]) for grid in grids]), exclude=table)
    assert ["repeats a puzzle of" in fault for fault in raised.value.faults] == [True] * 3


def test_a_rule_that_draws_nothing_is_named_above_its_puzzle(tmp_path):
    solution = sudoku.solve(ruled("." * 81, {"rule": "anti-knight"})).solution
    grids = [ruled("." * 9 + solution[9:], {"rule": "anti-knight"}), sudoku.parse(EASY)]
    rules, puzzles = (
        page.extract_text() for page in reading.pages(rizume.book(spec(tmp_path, grids)).pdf)[3:5]
    )
    assert "Only where a puzzle names the anti-knight rule" in rules
    assert puzzles.count("With the anti-knight rule.") == 1


def test_a_chapter_may_insist_on_more_to_a_page(tmp_path):
    book = rizume.book(spec(tmp_path, [overlapping()], "per_page = 6"))
    assert any("are small" in note for note in book.notes)


def test_a_book_without_them_has_no_columns_for_rules_or_grids(tmp_path):
    header = rizume.book(spec(tmp_path, [sudoku.parse(EASY)])).csv.splitlines()[0]
    assert not {"rules", "grids"} & set(header.split(","))
