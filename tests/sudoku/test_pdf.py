"""Reading PDFs, and pairing printed solutions with their puzzles.

tests/stored/pdf holds what Solo, LibreOffice and Chromium printed. Its README says how.
"""

import io
import json
from itertools import product
from random import Random

import fpdf
import pypdfium2
import pytest
from hypothesis import given, settings, strategies as st

import rizume
from rizume import numberlink, sudoku
from rizume.files import pdf
from tests import data
from tests.cli.walk import call, folder as folder
from tests.data import ROOT
from tests.marks import slow

STORED = ROOT / "tests/stored/pdf"
MADE = list(sudoku.generate(4, seed=1, jobs=1))


def typeset(*pages, angle=0, side=20, mark=None):
    """Each page is a list of headings and cells."""
    document = fpdf.FPDF(unit="pt")
    document.set_font("helvetica", size=0.6 * side)
    for grids in pages:
        document.add_page()
        for at, (heading, cells) in enumerate(grids):
            left, top = 60 + 270 * (at % 2), 120 + 330 * (at // 2)
            with document.rotation(angle, left + 4.5 * side, top + 4.5 * side):
                document.text(left, top - 6, heading)
                for line in range(10):
                    document.set_line_width(0.4 if line % 3 else 1.5)
                    document.line(left, top + line * side, left + 9 * side, top + line * side)
                    document.line(left + line * side, top, left + line * side, top + 9 * side)
                for (row, column), text in zip(product(range(9), repeat=2), cells, strict=True):
                    document.text(left + (column + 0.3) * side, top + (row + 0.7) * side, text.strip("."))
                if mark:
                    mark(document, left, top)
    return io.BytesIO(document.output())


def findings(book):
    return [
        (one.record.title, f.kind, f.text)
        for one in sudoku.audit(list(sudoku.read(book)))
        for f in one.findings
    ]


@settings(max_examples=20)
@given(st.sampled_from([0, 90, 180, 270, 7, -20]), st.floats(7, 22), st.sampled_from([0, 90, 180, 270]))
def test_grids_are_read_at_any_size_and_angle(angle, side, page_turn):
    book = typeset([(f"No. {n}", one.puzzle) for n, one in enumerate(MADE, 1)], angle=angle, side=side)
    with pypdfium2.PdfDocument(book) as document:
        document[0].set_rotation(page_turn)
        document.save(turned := io.BytesIO())
    found = list(sudoku.read(io.BytesIO(turned.getvalue())))
    order = {0: [1, 2, 3, 4], 90: [3, 1, 4, 2], 180: [4, 3, 2, 1], 270: [2, 4, 1, 3]}[page_turn]
    assert [(one.title, str(one.grid)) for one in found] == [(f"No. {n}", MADE[n - 1].puzzle) for n in order]


def test_a_record_has_its_page_and_its_place():
    [record] = sudoku.read(typeset([], [("Easy", MADE[0].puzzle)]))
    assert record.origin.to_json() == {"page": 2, "box": [60, 120, 240, 300], "doubtful": []}


def test_the_pocket_book_has_four_puzzles_with_their_solutions():
    found = list(sudoku.read(data.path("sudoku/printed/pocket_book.pdf")))
    expected = (
        data.path("sudoku/printed/expected.tsv")
        .read_text(encoding="utf-8")
        .split("pocket_book.pdf\t")[1]
        .split()[:4]
    )
    assert [(one.title, str(one.grid)) for one in found] == [
        (f"puzzle {n}", one) for n, one in enumerate(expected, 1)
    ]
    assert [one.fields["solution"] for one in found] == [sudoku.solve(one).solution for one in expected]


@pytest.mark.parametrize(
    ("name", "expected"), json.loads((STORED / "expected.json").read_text(encoding="utf-8")).items()
)
def test_what_other_programs_print_is_read(name, expected):
    assert [one.grid and one.grid.to_json() for one in sudoku.read(STORED / name)] == expected


@pytest.mark.parametrize("style", ["modern", *slow("classic", "bold")])
def test_our_own_books_read_back(style):
    orders = [
        'level = "1-3"',
        'size = 6\nregions = "random"',
        "diagonal = true",
        "size = 12",
        'layout = "twin"',
    ]
    orders += ['rules = "killer"', 'puzzle = "numberlink"\nsize = "9x9"', 'puzzle = "magic"']
    spec = f'seed = 1\nstyle = "{style}"\n' + "".join(f"[[chapter]]\ncount = 1\n{one}\n" for one in orders)
    found = list(sudoku.read(io.BytesIO(rizume.book(spec).pdf)))
    assert [len(one.grid.givens) for one in found] == [81, 36, 81, 144, 153, 81]
    assert all(sudoku.solve(one.grid).solution == one.fields["solution"] for one in found)


MARKS = {
    "a dot": lambda page, x, y: page.circle(x + 20, y + 10, 3, "F"),
    "a line": lambda page, x, y: page.line(x + 10, y + 10, x + 70, y + 10),
    "a cage": lambda page, x, y: page.rect(x + 2, y + 2, 36, 16),
    "a sign": lambda page, x, y: page.text(x + 17, y + 14, "<"),
    "shading": lambda page, x, y: (page.set_fill_color(200), page.rect(x, y, 20, 20, "F")),
    "one diagonal": lambda page, x, y: page.line(x, y, x + 180, y + 180),
    "outside clues": lambda page, x, y: [page.text(x - 16, y + 14 + 20 * n, "12") for n in range(4)],
}


@pytest.mark.parametrize("name", MARKS)
def test_a_grid_with_marks_is_reported_and_not_solved(name):
    [record] = sudoku.read(typeset([("", MADE[0].puzzle)], mark=MARKS[name]))
    assert record.grid is None
    assert str(record.error).endswith("are not read (page 1)")


def with_digit(cells, at, digit):
    return cells[:at] + digit + cells[at + 1 :]


def as_text(*pages):
    grids = (f"{heading}\n{sudoku.convert(cells, 'grid').text}" for page in pages for heading, cells in page)
    return io.StringIO("\n".join(grids))


@pytest.mark.parametrize("printed", [typeset, as_text])
def test_an_audit_finds_a_misprint_a_wrong_answer_a_swap_and_a_repeat(printed):
    first, second, third, fourth = MADE
    at = next(at for at, clue in enumerate(first.puzzle) if clue != ".")
    misprinted = with_digit(first.puzzle, at, str(int(first.puzzle[at]) % 9 + 1))
    blank = fourth.puzzle.index(".")
    wrong = with_digit(fourth.solution, blank, str(int(fourth.solution[blank]) % 9 + 1))
    puzzles = [misprinted, second.puzzle, third.puzzle, fourth.puzzle, second.puzzle]
    answers = [first.solution, third.solution, second.solution, wrong, second.solution]
    pages = [[(f"Puzzle {n}", one)] for n, one in enumerate(puzzles, 1)]
    pages += [[(f"Answer {n} (page {9 - n})", one)] for n, one in enumerate(answers, 1)]
    found = {
        title: text for title, kind, text in findings(printed(*pages)) if kind in ("solution", "duplicate")
    }
    assert list(found) == [f"Puzzle {n}" for n in range(1, 6)]
    causes = (
        f"misprinted: r1c{at + 1} is",
        "that of Puzzle 3",
        "that of Puzzle 2",
        f"wrong at r1c{blank + 1}",
        "repeats",
    )
    assert all(cause in text for cause, text in zip(causes, found.values(), strict=True)), found
    if printed is typeset:
        assert (found["Puzzle 4"][-6:], found["Puzzle 5"]) == ("page 9", "page 5 repeats page 2")


@pytest.mark.parametrize("printed", [typeset, as_text])
def test_without_numbers_solutions_are_paired_by_content(printed):
    answers = Random(1).sample([one.solution for one in MADE], 4)
    found = list(sudoku.read(printed([("", one.puzzle) for one in MADE[:3]], [("", one) for one in answers])))
    assert [str(one.grid) for one in found] == [*(one.puzzle for one in MADE[:3]), MADE[3].solution]
    assert [str(one.answer.grid) for one in found[:3]] == [one.solution for one in MADE[:3]]


@pytest.mark.usefixtures("folder")
def test_the_commands_name_pages(capsys, tmp_path):
    (tmp_path / "proof.pdf").write_bytes(typeset([("1", MADE[0].puzzle)], [("2", MADE[0].puzzle)]).getvalue())
    assert call("sudoku audit proof.pdf") == 1
    assert "page 2  2\n  [duplicate] page 2 repeats page 1" in capsys.readouterr().out


def test_a_scanned_page_is_read_as_a_picture():
    content = rizume.book("seed = 1\n[[chapter]]\ncount = 2").pdf
    book, printed = pypdfium2.PdfDocument(content), list(sudoku.read(io.BytesIO(content)))
    book[printed[0].origin.page - 1].render(scale=2).to_pil().save(scan := io.BytesIO(), "PDF")
    book.close()
    assert [one.grid for one in sudoku.read(io.BytesIO(scan.getvalue()))] == [one.grid for one in printed]


def test_what_cannot_be_read_gets_one_message(monkeypatch):
    whole = typeset([("", MADE[0].puzzle)]).getvalue()
    locked = fpdf.FPDF()
    locked.add_page()
    locked.set_encryption("owner", "user")
    cases = {"damaged": whole[:200], "password": locked.output(), "no grid was found": typeset([]).getvalue()}
    for cause, content in cases.items():
        [record] = sudoku.read(io.BytesIO(content))
        assert cause in str(record.error)
    [record] = numberlink.read(io.BytesIO(whole))
    assert "PDF, which is not read" in str(record.error)
    monkeypatch.setattr(pdf, "MAX_PARTS", 50)
    [record] = sudoku.read(io.BytesIO(whole))
    assert "page 1 is damaged, or too intricate" in str(record.error)
    monkeypatch.setattr(pdf, "MAX_PAGES", 1)
    [record] = sudoku.read(typeset([], []))
    assert "has 2 pages" in str(record.error)
