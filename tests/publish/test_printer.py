"""A book and its cover as other readers see them, against KDP's rules, which are written out again here."""

import io
from functools import cache

import pdfplumber
import pypdfium2
import pytest
from PIL import Image

import rizume
from rizume.publish import BookError, SpecError
from rizume.publish.printers import printers
from tests.publish import reading

KDP = 'printer = "kdp"\npaper = "6x9"\n'
INSIDE = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, 828: 0.875}
EVERYTHING = """hints = true
qr = true
example = true
technique_pages = true
margin = 8
gutter = 0
[cover]
[[chapter]]
count = 2
level = 7
[[chapter]]
count = 1
rules = "killer"
level = 3
[[chapter]]
count = 1
size = 16
level = 2
[[chapter]]
count = 1
layout = "samurai"
level = 2
[[chapter]]
puzzle = "numberlink"
count = 1
size = "6x6"
[[chapter]]
puzzle = "magic"
count = 1
level = 2
prize = 2
"""


def small(count, more="", cover=""):
    """A page for each puzzle, and quick to make."""
    chapter = f'[[chapter]]\npuzzle = "magic"\ngivens = 12\ncount = {count}\n'
    return f"{KDP}per_page = 1\n{more}\n[cover]\n{cover}\n{chapter}"


@cache
def made(spec):
    return rizume.book(spec, seed=1)


def type_size(char):
    """The parser gives the width of a letter that lies on its side."""
    return char["size"] if char["upright"] else char["width"]


def check_marks(page, least_type=7):
    assert not page.annots
    assert all(type_size(char) >= least_type for char in page.chars), page.page_number
    assert all(one["linewidth"] >= 0.75 for one in page.lines + page.rects + page.curves if one["stroke"])


def check_bare(data):
    with pdfplumber.open(io.BytesIO(data)) as pdf:
        assert not pdf.metadata
        assert not {"Outlines", "Metadata", "Lang"} & set(pdf.doc.catalog)
    assert data.count(b"/FontFile") == data.count(b"/Type /FontDescriptor") > 0
    assert not any(word in data for word in (b"/ca ", b"/CA ", b"/SMask", b"Rizume"))


def check_margins(book, numbers):
    inside = next(inches for most, inches in INSIDE.items() if book.pages <= most)
    with pypdfium2.PdfDocument(book.pdf) as document:
        for number in numbers:
            image = document[number - 1].render(scale=2, grayscale=True).to_pil()
            if ink := image.point(lambda value: 255 * (value < 250)).getbbox():
                left, top, right, bottom = ink[0], ink[1], image.width - ink[2], image.height - ink[3]
                bound, free = (left, right) if number % 2 else (right, left)
                assert bound >= 144 * inside, number
                assert min(free, top, bottom) >= 144 * 0.25, number


@pytest.mark.parametrize(
    ("head", "least_type"),
    [
        (KDP, 7),
        *(
            pytest.param(f'printer = "kdp"\n{head}\n', least, marks=pytest.mark.slow)
            for head, least in (
                ('paper = "148x210mm"\nlanguage = "ja"\nstyle = "modern"', 7),
                ('paper = "5x8"\nstyle = "bold"\nper_page = 6', 7),
                ('paper = "8.25x6"\nper_page = 4', 7),
                ('paper = "Letter"\nlarge_print = true\nstyle = "bold"\nper_page = 4', 16),
                ('paper = "A4"\nlarge_print = true\nlanguage = "ja"', 16),
            )
        ),
    ],
)
def test_every_stroke_and_glyph_meets_the_rules(head, least_type):
    book = made(head + EVERYTHING)
    for page in reading.pages(book.pdf):
        check_marks(page, least_type)
        assert "…" not in {char["text"] for char in page.chars}
        greys = {one["non_stroking_color"] for one in page.rects + page.curves if one["fill"]}
        assert all(grey == 1 or grey <= 0.9 for grey in greys)
    check_margins(book, range(1, book.pages + 1))
    check_marks(reading.pages(book.cover)[0], least_type)
    check_bare(book.pdf)
    check_bare(book.cover)


@pytest.mark.slow
@pytest.mark.parametrize("count", [130, 140, 290, 480, 680])
def test_the_inside_margin_grows_with_the_book(count):
    book = made(small(count, "margin = 8\ngutter = 0"))
    assert any("widened" in note for note in book.notes)
    check_margins(book, [3, 4, book.pages - 2, book.pages - 1])


def test_the_data_has_each_step_of_the_margin():
    steps = [printers()["kdp"].inside_margin(pages) for most in INSIDE for pages in (most - 2, most)]
    assert steps == [inches for inches in INSIDE.values() for _ in "ab"]


@pytest.mark.parametrize(
    ("spec", "error", "words"),
    [
        (small(2), BookError, "at least 24 pages, and the book has 8"),
        (small(829), SpecError, "at most 828 pages"),
        (small(777, cover='stock = "cream"'), SpecError, "at most 776 pages"),
        (small(600).replace("6x9", "Letter"), SpecError, "at most 590 pages"),
        (small(30).replace("6x9", "9x12"), SpecError, "line 2: paper: KDP prints pages 4–8.5 inches wide"),
        (
            KDP + "[[chapter]]\ncount = 1\nsize = 16\nlevel = 1\nper_page = 6\n",
            BookError,
            "type of 7 pt or more, and that of 1 ",
        ),
    ],
)
def test_a_rule_that_cannot_be_met_is_named(spec, error, words):
    with pytest.raises(error, match=words):
        rizume.book(spec, seed=1)


@pytest.mark.parametrize(
    ("count", "more", "stock"),
    [
        (20, "", "white"),
        pytest.param(66, "", "cream", marks=pytest.mark.slow),
        (71, 'style = "bold"', "cream"),
        pytest.param(140, "margin = 8\ngutter = 0", None, marks=pytest.mark.slow),
        pytest.param(
            100, 'language = "ja"\ntitle = "スーパーナンプレ2027年1月号"', "white", marks=pytest.mark.slow
        ),
    ],
)
def test_a_cover_wraps_its_book(count, more, stock):
    book = made(small(count, more, f'stock = "{stock}"' if stock else ""))
    [page], spine = reading.pages(book.cover), book.pages * (0.0025 if stock == "cream" else 0.002252)
    assert (page.width / 72, page.height / 72) == pytest.approx((12.25 + spine, 9.25), abs=0.001)
    check_marks(page)
    on_spine = [char for char in page.chars if char["x1"] / 72 > 6 and char["x0"] / 72 < 6.25 + spine]
    assert bool(on_spine) == (book.pages >= 80)
    assert all(min(char["x0"], char["top"], page.width - char["x1"], char["y0"]) > 18 for char in page.chars)
    with pypdfium2.PdfDocument(book.cover) as document:
        image = document[0].render(scale=200 / 72).to_pil().convert("RGB")

    def colours(*inches):
        return {colour for _, colour in image.crop([round(200 * one) for one in inches]).getcolors(10**6)}

    assert colours(3.885, 7.685, 5.865, 8.865) == {(255, 255, 255)}
    assert (255, 255, 255) not in colours(0, 0, 0.125, 9.24) | colours(0, 9.125, 12.24 + spine, 9.24)
    for fold in 6.125, 6.125 + spine:
        assert len(colours(fold - 0.055, 5, fold + 0.055, 9.2)) == 1


@pytest.mark.slow
def test_a_picture_fills_the_front_at_300_dots(tmp_path):
    picture = Image.new("RGBA", (1840, 2780), (200, 30, 30, 255))
    picture.save(tmp_path / "front.png", compress_level=1)
    picture.resize((600, 900)).save(tmp_path / "coarse.png")
    (spec := tmp_path / "spec.toml").write_text(
        small(20, cover='picture = "front.png"\nback = "Our {count} best"'), encoding="utf-8"
    )
    book = rizume.book(spec, seed=1)
    [page] = reading.pages(book.cover)
    [image] = page.images
    assert (image["x1"], image["top"], image["bottom"]) == pytest.approx(
        (page.width, 0, page.height), abs=0.02
    )
    assert image["srcsize"][1] / 9.25 >= 300
    assert "Our 20 best" in page.extract_text()
    check_bare(book.cover)
    book.save(tmp_path / "own.pdf")
    assert (tmp_path / "own-cover.pdf").read_bytes() == book.cover
    for name, words in ("coarse.png", "97 dots an inch.*1838×2775"), ("spec.toml", "no JPEG or PNG"):
        spec.write_text(small(20, cover=f'picture = "{name}"'), encoding="utf-8")
        with pytest.raises(SpecError, match=f"cover.picture: .*{words}"):
            rizume.book(spec)
