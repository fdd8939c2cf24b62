"""Reading pictures: our own, made-up pages in a font that the model never saw, and real photographs."""

import base64
import io
import json
import struct
import zipfile
import zlib
from functools import cache
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from PIL import Image, ImageDraw, ImageOps

from bench.pictures import outcome, photographs
from rizume import cli, numberlink, publish, sudoku
from rizume.publish.fonts import Fonts
from rizume.sudoku.formats import photos
from rizume.sudoku.formats.photos import digits
from tests import data
from tests.marks import slow
from tools.rendering import pages

FIRST = "5.....24..9..631...614.......2..5.7..3.8.4.2..7.1..5.......981...874..6..59.....4"
OTHER = "..478...3.1....2....9..1.8....47.....91.5.34.....16....4.5..9....6....5.1...697.."
FONT = next(iter(Fonts().runs("1")))[0].path


@cache
def drawn(puzzle):
    return Image.open(io.BytesIO(publish.picture(sudoku.draw(puzzle), "png"))).convert("L").resize((440, 440))


def saved(image, format="PNG", **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def read(content):
    return list(sudoku.read(io.BytesIO(content if isinstance(content, bytes) else saved(content))))


def clues(record):
    assert record.grid, record.error
    return "".join(str(digit or ".") for digit in record.grid.givens)


@cache
def smudged(puzzle=FIRST):
    """With a blot over r2c2."""
    image = drawn(puzzle).copy()
    left, top, right, _ = read(image)[0].origin.box
    x, y = (start + (right - left) / 6 for start in (left, top))
    ImageDraw.Draw(image).ellipse((x - 9, y - 11, x + 9, y + 11), 60)
    return image


def test_our_own_picture_is_read_with_its_place_and_no_doubt():
    page = Image.new("L", (3100, 700), 255)
    page.paste(drawn(FIRST), (2300, 100))
    [record] = read(page)
    rows, columns = np.nonzero(np.asarray(page) < 60)
    assert (clues(record), record.origin.page, record.origin.doubtful) == (FIRST, 1, ())
    assert record.origin.box == pytest.approx((columns.min(), rows.min(), columns.max(), rows.max()), abs=4)


@pytest.mark.parametrize("way", ["quarter", "half", "exif", "dark", "transparent", "deep", "cropped"])
def test_a_picture_is_read_however_it_is_kept(way):
    image = drawn(FIRST)
    (exif := Image.Exif())[0x0112] = 5
    content = {
        "quarter": lambda: image.rotate(90),
        "half": lambda: image.rotate(180),
        "exif": lambda: saved(image.transpose(Image.Transpose.TRANSPOSE), "JPEG", exif=exif),
        "dark": lambda: ImageOps.invert(image),
        "transparent": lambda: Image.merge("LA", [Image.new("L", image.size), ImageOps.invert(image)]),
        "deep": lambda: Image.fromarray(np.asarray(image).astype(np.uint16) * 257),
        "cropped": lambda: image.crop(read(image)[0].origin.box),
    }[way]()
    assert list(map(clues, read(content))) == [FIRST]


@pytest.mark.parametrize("way", ["photograph", *slow(*(way for way in pages.WAYS if way != "photograph"))])
def test_the_grids_of_a_page_come_in_reading_order(way):
    rng, puzzles = np.random.default_rng(3), [FIRST, OTHER, OTHER[::-1]]
    image = pages.taken(rng, pages.printed_page(rng, FONT, puzzles), way)
    assert list(map(clues, photos.read_image(np.rot90(image)))) == puzzles


@settings(max_examples=4, deadline=None, derandomize=True)
@given(st.integers(0, 80), st.sampled_from(".123456789"))
def test_a_misprint_comes_out_as_printed(cell, digit):
    puzzle, rng = FIRST[:cell] + digit + FIRST[cell + 1 :], np.random.default_rng(cell)
    [record] = photos.read_image(pages.taken(rng, pages.printed_page(rng, FONT, [puzzle]), "scan"))
    assert clues(record) == puzzle


@pytest.mark.parametrize(("chance", "chosen"), [(0.4, 5), (0.05, 6)])
def test_the_solver_chooses_only_what_the_picture_leaves_open(chance, chosen):
    classes = np.eye(11)[[int(clue) for clue in FIRST.replace(".", "0")]]
    classes[0, 5:7] = chance, 1 - chance
    choice = digits.choose(classes, np.zeros(81, bool))
    assert (choice.digits[0], np.flatnonzero(choice.doubtful).tolist()) == (chosen, [0])
    assert (choice.solutions, choice.overruled) == ((1, {0: 6}) if chosen == 5 else (0, {}))


def test_cells_under_glare_are_doubtful():
    image = drawn(FIRST).copy()
    ImageDraw.Draw(image).ellipse((120, 160, 270, 300), 255)
    [record] = read(image)
    assert outcome(record, FIRST) == "flagged"


@pytest.mark.parametrize(
    ("variant", "cause"),
    [
        ({"diagonal": True}, "other marks"),
        pytest.param({"rules": "thermometer"}, "other marks", marks=pytest.mark.slow),
        ({"rules": "killer"}, "cages"),
        ({"rules": "windoku"}, "shaded"),
        ({"regions": "random"}, "irregular"),
        pytest.param({"layout": "twin"}, "overlaps", marks=pytest.mark.slow),
        ({"size": 6}, "no 9×9 grid"),
    ],
)
def test_a_variant_is_not_read_as_a_classic(variant, cause):
    [record] = read(drawn(next(sudoku.generate(seed=1, **variant)).grid))
    assert cause in str(record.error)


def with_size(content, width, height):
    header = b"IHDR" + struct.pack(">II", width, height) + content[24:29]
    return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]


@pytest.mark.parametrize(
    ("cause", "make"),
    [
        ("no 9×9 grid", lambda: Image.new("L", (1, 1))),
        ("no 9×9 grid", lambda: Image.new("L", (9000, 2))),
        (
            "no 9×9 grid",
            lambda: Image.fromarray(np.random.default_rng(1).integers(256, size=(300, 300), dtype="u1")),
        ),
        ("no 9×9 grid", lambda: drawn(FIRST).crop((0, 0, 385, 440))),
        ("damaged", lambda: saved(drawn(FIRST), "JPEG")[:3000]),
        ("limit of 64,000,000 pixels", lambda: with_size(saved(drawn(FIRST)), 8001, 8000)),
        ("limit of 64,000,000 pixels", lambda: with_size(saved(drawn(FIRST)), 90_000, 90_000)),
    ],
)
def test_one_message_says_why_nothing_was_read(cause, make):
    [record] = read(make())
    assert cause in str(record.error)


def test_without_opencv_the_message_gives_the_command(monkeypatch):
    monkeypatch.setattr(photos, "find_spec", lambda name: None)
    assert "pip install '.[vision]'" in str(read(drawn(FIRST))[0].error)


def test_other_puzzles_take_no_picture():
    [record] = numberlink.read(io.BytesIO(saved(drawn(FIRST))))
    assert "binary file" in str(record.error)


@pytest.mark.parametrize(
    "command", ["solve", "audit", *slow("rate", "hint", "explain", "canonical", "tables", "convert")]
)
def test_every_command_tells_of_doubtful_cells(command, tmp_path, capfd):
    with zipfile.ZipFile(path := tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.png", saved(smudged()))
    cli._run(["sudoku", command, str(path)])
    assert "compare it with the picture: r2c2" in "".join(capfd.readouterr())
    cli._run(["sudoku", command, str(path), "--json"])
    record = json.loads(capfd.readouterr().out.splitlines()[0])
    assert (record["member"], record["page"], record["doubtful"]) == ("a.png", 1, [[2, 2]])


def test_the_svg_has_the_reading_over_the_picture(tmp_path):
    drawn(FIRST).save(tmp_path / "a.png")
    assert cli._run(["sudoku", "solve", str(tmp_path / "a.png"), "--svg", str(tmp_path / "a.svg")]) == 0
    svg = ElementTree.parse(tmp_path / "a.svg")
    under = Image.open(io.BytesIO(base64.b64decode(svg.find("{*}image").get("href").split(",")[1])))
    assert clues(read(under)[0]) == FIRST
    assert (
        "".join("".join(text.itertext()) for text in svg.iterfind(".//{*}text"))
        == sudoku.solve(FIRST).solution
    )


@pytest.mark.parametrize("step", [25, pytest.param(1, marks=pytest.mark.slow)])
def test_real_photographs(step):
    cases = list(photographs(data.path("sudoku/printed")))[::step]
    outcomes = [outcome(read(content)[0], puzzle) for content, (puzzle,) in cases]
    assert outcomes.count("right") >= 0.95 * len(outcomes)
    assert "silent" not in outcomes
