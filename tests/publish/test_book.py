import csv
import io
import os
import re
from functools import cache

import pypdfium2
import pytest
import zxingcpp
from hypothesis import given, settings, strategies

import rizume
from rizume import magic, numberlink, sudoku
from rizume.publish import BookError, SpecError, picture
from rizume.publish.sheets import Sheet
from rizume.publish.spec import PAPERS, read_spec
from tests import data
from tests.data import EASY, NO_SOLUTION, OTHER, TWO_SOLUTIONS
from tests.marks import slow
from tests.publish import reading
from tests.sudoku import reference

CLASSIC = 'seed = 1\nhints = true\nqr = true\n[[chapter]]\ncount = 7\nlevel = "1-8"\n'
ONE = "[[chapter]]\ncount = 1\n"


@cache
def made(spec=None):
    return rizume.book(spec, seed=1)


def rows(book):
    return list(csv.DictReader(io.StringIO(book.csv.lstrip("\ufeff"))))


def grids_by_number(book, first, last):
    return {
        int(words[0]): (page.page_number, "".join(cell or "." for cell in reading.cells(page, frame)), words)
        for page in reading.pages(book.pdf)[first:last]
        for frame in reading.frames(page)
        if (words := reading.words_above(page, frame))
    }


def test_printed_puzzles_have_the_printed_solutions_at_the_pages_named():
    book = made(CLASSIC)
    pages = reading.pages(book.pdf)
    contents = dict(re.findall(r"(?m)^(\w+) .*?(\d+)$", pages[2].extract_text()))
    assert all(
        pages[int(contents[name]) - 1].extract_text().startswith(name)
        for name in ("Rules", "Sudoku", "Hints")
    )
    back = int(contents["Solutions"]) - 1
    puzzles, answers = grids_by_number(book, 0, back), grids_by_number(book, back, None)
    assert list(puzzles) == list(answers) == list(range(1, 8))
    levels = []
    for (page, puzzle, caption), (answer_page, answer, reference_words), row in zip(
        puzzles.values(), answers.values(), rows(book), strict=True
    ):
        assert reference.solutions(puzzle, 2) == [answer]
        assert reference_words[1:] == ["page", str(page)]
        assert f"Solution: page {answer_page}" in pages[page - 1].extract_text()
        assert (row["puzzle"], row["page"]) == (puzzle, str(page))
        rating = sudoku.rate(puzzle)
        assert (caption[2], caption[-2]) == (str(rating.level), str(round(rating.minutes)))
        levels.append(rating.level)
    assert levels == sorted(levels)
    assert levels[0] < levels[-1]
    assert (
        sudoku.scales.points.technique_title(rating.hardest) in pages[back - 1].extract_text().splitlines()[7]
    )


def test_a_scanner_reads_each_code_as_its_puzzle():
    book = made(CLASSIC)
    with pypdfium2.PdfDocument(book.pdf) as document:
        urls = [
            code.text
            for at in (4, 5)
            for code in zxingcpp.read_barcodes(document[at].render(scale=4).to_pil())
        ]
    assert all(url.startswith("https://puzz.link/p?sudoku/9/9/") for url in urls)
    assert sorted(str(sudoku.parse(url)) for url in urls) == sorted(row["puzzle"] for row in rows(book))


def test_the_other_kinds_read_back_too():
    book = made()
    pages = reading.pages(book.pdf)

    def printed(chapter, size):
        row = next(row for row in rows(book) if row["chapter"] == chapter)
        page = pages[int(row["page"]) - 1]
        cells = [cell or "0" for cell in reading.cells(page, reading.frames(page)[0], size)]
        return "\n".join(" ".join(cells[at : at + size]) for at in range(0, size * size, size))

    assert sudoku.solve(printed("A giant", 16)).status == "unique"
    assert numberlink.solve(printed("Numberlink", 8), unique=True).status == "unique"
    assert magic.complete(printed("Magic squares", 4)).status == "unique"
    assert book.notes == ("No QR code for 21–30, 32–36, 41–44: puzz.link lacks their rules.",)


def test_no_qr_code_leads_to_other_boxes():
    chapters = "".join(f"[[chapter]]\ncount = 1\nsize = {size}\n" for size in (6, 8, 12))
    book = rizume.book("qr = true\n" + chapters, seed=1)
    assert book.notes == ("No QR code for 2–3: puzz.link lacks their rules.",)


@pytest.mark.slow
def test_a_print_shop_gets_black_vectors_and_embedded_fonts():
    with rizume.language("ja"):
        book = rizume.book(seed=1)
    pages = reading.pages(book.pdf)
    assert len(pages) == book.pages
    assert book.pages % 2 == 0
    assert "理詰めで解く" in pages[0].extract_text()
    for page in pages[min(int(row["page"]) for row in rows(book)) - 1 :]:
        assert not page.images
        for one in page.chars + page.lines + page.rects + page.curves:
            assert {one["stroking_color"], one["non_stroking_color"]} <= {0, 1, (0,), (1,), None}
            assert not one.get("stroke") or one["linewidth"] >= 0.25
    assert book.pdf.count(b"/FontFile") == book.pdf.count(b"/Type /FontDescriptor") > 0
    assert b"Helvetica" not in book.pdf


@pytest.mark.parametrize(
    ("paper", "per_page", "large"),
    [
        *slow(*zip(PAPERS, (6, 6, 4, 2, 1, 4), [False] * 6, strict=True)),
        ("6x9", 6, False),
        ("A5", 6, True),
        *slow(("A5", 1, True), ("Letter", 1, True), ("Letter", 6, True)),
    ],
)
def test_everything_stays_within_mirrored_margins(paper, per_page, large):
    long = "A title that is far too long for any one line of any page " * 3
    book = made(
        f'title = "{long}"\npaper = "{paper}"\nlarge_print = {str(large).lower()}\n'
        f"margin = 12\ngutter = 8\nqr = true\nhints = true\n"
        f'[[chapter]]\ntitle = "{long}"\ntext = "{long}"\ncount = 6\nper_page = {per_page}\n'
    )
    counts = []
    for page in reading.pages(book.pdf):
        assert [page.width / reading.MM, page.height / reading.MM] == pytest.approx(PAPERS[paper], abs=0.1)
        left, right = (20, 12) if page.page_number % 2 else (12, 20)
        for one in page.chars + page.lines + page.rects + page.curves:
            assert left * reading.MM - 0.5 <= one["x0"] <= one["x1"] <= page.width - right * reading.MM + 0.5
            assert 11 * reading.MM <= one["top"] <= one["bottom"] <= page.height - 11 * reading.MM
        if str(page.page_number) in {row["page"] for row in rows(book)}:
            counts.append(len(reading.frames(page)))
    assert sum(counts) == 6
    assert counts[0] <= per_page if large else counts[0] == per_page
    if large:
        assert min(char["size"] for page in reading.pages(book.pdf) for char in page.chars) >= 16


def test_a_seed_fixes_the_book_on_any_number_of_threads():
    assert rizume.book(CLASSIC, jobs=1).pdf == rizume.book(CLASSIC, jobs=3).pdf == made(CLASSIC).pdf
    first, second = rizume.book(ONE), rizume.book(ONE)
    assert first.csv != second.csv
    assert rizume.book(ONE, seed=first.seed).pdf == first.pdf


@pytest.mark.slow
def test_the_csv_keeps_every_kind_out_of_the_next_book(tmp_path):
    table = made().save(tmp_path / "book.pdf")
    second = rizume.book(seed=1, exclude=table)
    assert len({row["puzzle"] + row["rules"] for row in rows(made()) + rows(second)}) == 2 * second.puzzles
    assert [verdict.status for verdict in sudoku.solve_many([one.grid for one in sudoku.read(table)])] == [
        "unique"
    ] * 36
    assert second.save(tmp_path / "book.pdf").name == "book-2.csv"
    assert table.read_text(encoding="utf-8") == made().csv


def test_a_manuscript_is_printed_as_text_and_never_replaced(tmp_path):
    manuscript = f"title,puzzle\n=SUM(A1) <b>é</b> {{nb}} 数独,{EASY}\nsecond,{OTHER}\n"
    (tmp_path / "book.csv").write_text(manuscript, encoding="utf-16")
    (tmp_path / "book.toml").write_text(
        'per_page = 1\n[[chapter]]\nfile = "book.csv"\nsort = false\n', encoding="utf-8-sig"
    )
    book = rizume.book(tmp_path / "book.toml")
    assert "=SUM(A1) <b>é</b> {nb} 数独" in reading.text(book.pdf)
    assert [(row["puzzle"], row["title"][:5]) for row in rows(book)] == [(EASY, "'=SUM"), (OTHER, "secon")]
    assert book.save(tmp_path / "book.pdf").name == "book-2.csv"
    assert (tmp_path / "book.csv").read_text(encoding="utf-16") == manuscript
    with pytest.raises(rizume.OptionError, match="is an input"):
        book.save(tmp_path / "book.toml")


def test_broken_and_repeated_puzzles_stop_the_book_by_name(tmp_path):
    disguised = EASY[::-1].translate(str.maketrans("12", "21"))
    (tmp_path / "a.txt").write_text(
        f"{EASY} first\n{TWO_SOLUTIONS} loose\n{NO_SOLUTION}\n{EASY[1:]}\n", encoding="utf-8"
    )
    (tmp_path / "b.txt").write_text(f"{OTHER}\n{disguised} again\n", encoding="utf-8")
    (tmp_path / "c.txt").write_text("1 . 1\n. . .\n")
    (tmp_path / "d.txt").write_text("0 0 0\n0 5 0\n0 0 0\n")
    kinds = zip("abcd", ("sudoku", "sudoku", "numberlink", "magic"), strict=True)
    (spec := tmp_path / "spec.toml").write_text(
        "".join(f'[[chapter]]\npuzzle = "{kind}"\nfile = "{name}.txt"\n' for name, kind in kinds),
        encoding="utf-8",
    )
    with pytest.raises(BookError) as caught:
        rizume.book(spec)
    faults = [fault.replace(f"{tmp_path}{os.sep}", "") for fault in caught.value.faults]
    starts = [
        "a.txt, line 4: has 80 cells",
        "b.txt, line 2 (again) repeats a.txt, line 1 (first)",
        "a.txt, line 2 (loose): more than one solution",
        "a.txt, line 3: no solution",
        "c.txt, line 1: ",
        "d.txt, line 1: ",
    ]
    assert [fault[: len(start)] for fault, start in zip(faults, starts, strict=True)] == starts


@pytest.mark.parametrize(
    ("spec", "line", "message"),
    [
        ('title = "A"\n\npapr = "A4"\n' + ONE, 3, "papr: unknown key 'papr': did you mean paper"),
        ('paper = "A3"\n' + ONE, 1, "paper: unknown paper 'A3'"),
        ("per_page = 3\n" + ONE, 1, "per_page: must be 1, 2, 4 or 6"),
        ('hints = "yes"\n' + ONE, 1, "hints: must be true or false"),
        ("format = 2\n" + ONE, 1, "format: needs a newer Rizume"),
        ('title = "A\U0010fffd"\n' + ONE, 1, "title: no font has a glyph for U+10FFFD"),
        ('title = "שלום"\n' + ONE, 1, "title: U+05E9 HEBREW LETTER SHIN is of a script"),
        ('font = "none.ttf"\n' + ONE, 1, "font: none.ttf: no such file"),
        (f"font = '{__file__}'\n" + ONE, 1, "font: "),
        ('paper = "148x210"\n' + ONE, 1, "paper: unknown paper '148x210'"),
        ('paper = "3x4"\nmargin = 20\n' + ONE, 2, "margin: leaves under 55 mm"),
        ('caption = "{star}"\n' + ONE, 1, "caption: has the unknown field {star}"),
        ('[cover]\ncolour = "red"\n' + ONE, 2, "cover.colour: must be a colour"),
        ("[style]\nshade = 90\n" + ONE, 2, "style.shade: must be a number from 0 to 40"),
        (ONE + 'puzzle = "numberlink"\nprize = 2\n', 4, "chapter[1].prize: needs puzzles"),
        (ONE + 'text = """\nlevel = 1\n"""\n' + ONE + "level = 14\nclues = 30\n", 8, "chapter[2].level: "),
        (ONE + "level = [\n 1,\n true]\n", 3, "chapter[1].level: has an item that must be a number"),
        (ONE + 'require = "xwing"\nlevel = 7\n', 3, "chapter[1].require: unknown technique"),
        (ONE + "size = 5\nlevel = 1\n", 3, "chapter[1].size: a 5×5 grid has no boxes"),
        (ONE + 'puzzle = "magic"\norder = 2\n', 4, "chapter[1].order: no magic square"),
        (ONE + 'puzzle = "numberlink"\nclues = 2\n', 4, "chapter[1].clues: unknown key"),
        (ONE + '\n[[chapter]]\ntitle = "B"\n', 4, "chapter[2].count: is missing"),
        ("[[chapter]]\ncount = 2001\n", 2, "chapter[1].count: must be a number from 1 to 2000"),
    ],
)
def test_a_mistake_names_its_key_and_line(spec, line, message):
    with pytest.raises(SpecError) as caught:
        rizume.book(spec)
    assert str(caught.value).startswith(f"line {line}: {message}")
    assert caught.value.line == line


@pytest.mark.parametrize("key", ["file", "pattern", "[cover]\npicture", "[style]\ndigit_font"])
def test_a_spec_without_a_folder_names_no_file(key):
    with pytest.raises(SpecError, match="cannot name a file here"):
        read_spec(f"{ONE}{key} = '{__file__}'\n".encode(), "", None)


def test_the_stored_spec_still_makes_its_book():
    book = rizume.book(data.ROOT / "tests/stored/book-1.toml")
    assert (book.title, book.seed, book.puzzles, book.cover) == ("Stored", 7, 8, None)


@settings(max_examples=60)
@given(strategies.text("ab W数。「」ー", max_size=80), strategies.integers(30, 200))
def test_broken_lines_fit_and_lose_nothing(text, room):
    spec = read_spec(ONE.encode(), "", None)
    lines = Sheet(spec, 1).lines(text, 10, room)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(10 * spec.fonts.width(line) <= room + 1e-6 for line in lines)


def test_a_step_keeps_its_colours_as_a_picture():
    step = next(
        one
        for one in sudoku.explain(next(sudoku.generate(require="chains", seed=1)).grid).steps
        if one.family == "chains"
    )
    [page] = reading.pages(picture(step.draw(), "pdf"))
    assert len({str(one["stroking_color"]) for one in page.curves}) > 2
