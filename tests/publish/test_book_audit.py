"""A finished book is read back from its pages: cages, rules in words, prize cells and lessons."""

import io
import json

import fpdf
import pytest

import rizume
from rizume import sudoku
from rizume.publish import BookError, SpecError
from tests.data import EASY, ROOT

CHAPTERS = (
    'rules = "killer"\nlevel = 2',
    'rules = "killer"\nprize = 3\nsolutions = true',
    'layout = "samurai"\nlevel = 3',
    'rules = "windoku"',
    'rules = "anti-knight"\nlayout = "butterfly"\nlevel = 3',
)


def essence(grid):
    layout = grid.geometry.layout
    return grid.givens, layout, {one for rule in grid.geometry.rules for one in rule.normal(layout)}


@pytest.mark.parametrize(("style", "language"), [("classic", "en"), ("modern", "ja")])
def test_every_puzzle_of_a_book_is_audited_as_it_was_set(style, language):
    spec = f'seed = 1\nstyle = "{style}"\nlanguage = "{language}"\nexample = true\n'
    spec += "".join(
        f"[[chapter]]\ncount = 1\n{one}\n" for one in (*CHAPTERS, 'puzzle = "numberlink"\nsize = 6')
    )
    book = rizume.book(spec, jobs=1)
    audit = sudoku.audit(list(sudoku.read(io.BytesIO(book.pdf))), jobs=1)
    listed = sudoku.read(io.BytesIO(book.csv.encode()))
    assert [essence(one.record.grid) for one in audit] == [essence(one.grid) for one in listed]
    assert [one.record.title.split()[0] for one in audit] == list("12345")
    assert all(one.solution == one.record.fields["solution"] and not one.findings for one in audit)


def test_the_cages_of_another_program_are_read():
    [record] = sudoku.read(ROOT / "tests/stored/pdf/solo-killer.pdf")
    cages = record.grid.to_json()["rules"]
    assert {"rule": "cage", "cells": [[1, 3], [2, 3]], "sum": 6} in cages
    assert sorted(cell for cage in cages for cell in cage["cells"]) == [
        [row, column] for row in range(1, 10) for column in range(1, 10)
    ]
    assert sudoku.solve(record.grid).status == "unique"


def small_killer(*, sums=((0, "3"),), outline=((2, 2), (38, 2), (38, 18), (2, 18), (2, 2)), more=None):
    """A 4×4 with a cage in r1c1 and r1c2."""
    page = fpdf.FPDF(unit="pt")
    page.add_page()
    for line in range(5):
        page.set_line_width(0.4 if line % 2 else 1.5)
        page.line(100, 100 + 20 * line, 180, 100 + 20 * line)
        page.line(100 + 20 * line, 100, 100 + 20 * line, 180)
    page.set_line_width(0.4)
    page.polyline([(100 + x, 100 + y) for x, y in outline])
    page.set_font("helvetica", size=5)
    for column, text in sums:
        page.text(103 + 20 * column, 107, text)
    if more:
        more(page)
    [record] = sudoku.read(io.BytesIO(page.output()))
    return record


def test_a_lone_cage_is_read():
    assert small_killer().grid.to_json()["rules"] == [{"rule": "cage", "cells": [[1, 1], [1, 2]], "sum": 3}]
    for misprint in ("2", "8"):
        assert "only 3 to 7" in str(small_killer(sums=[(0, misprint)]).error)


@pytest.mark.parametrize(
    "change",
    [
        {"sums": [(0, "3"), (1, "4")]},
        {"sums": [(0, "3"), (3, "4")]},
        {"sums": [(0, "3+")]},
        {"outline": [(2, 2), (38, 2), (38, 18), (2, 18)]},
        {"more": lambda page: page.rect(124, 104, 32, 12)},
        {"more": lambda page: page.circle(120, 150, 3, "F")},
        {"more": lambda page: page.text(150, 176, "2")},
    ],
    ids=["two sums", "a sum outside", "a sign", "open", "overlapping", "a dot", "a pencil mark"],
)
def test_doubtful_cages_are_refused(change):
    assert "are not read" in str(small_killer(**change).error)


def test_for_marks_that_are_not_read_the_audit_points_to_the_list():
    book = rizume.book('seed = 1\n[[chapter]]\ncount = 1\nrules = "thermometer"\nsize = 6', jobs=1)
    audit = sudoku.audit(list(sudoku.read(io.BytesIO(book.pdf))))
    assert audit.counts == {"invalid": 1}
    assert "audit the CSV" in audit.notes[0]


def test_faults_use_a_collections_own_numbers():
    texts = [json.dumps({"puzzle": EASY, "number": number}) for number in (7, 9)]
    with pytest.raises(BookError) as caught:
        rizume.book(f'[[chapter]]\ntitle = "Ours"\npuzzles = {json.dumps(texts)}')
    assert caught.value.faults == ("Ours, puzzle 9 repeats Ours, puzzle 7",)


def test_a_note_names_a_puzzle_as_it_is_printed():
    hard = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
    book = rizume.book(f'[[chapter]]\ntitle = "Ours"\npuzzles = ["{hard}", "{EASY}"]')
    assert book.notes[0].startswith("#2 (Ours, puzzle 1): needs guessing")


@pytest.mark.parametrize(
    ("key", "name", "right"), [("rules", "samurai", "layout"), ("layout", "killer", "rules")]
)
def test_a_variant_under_the_wrong_key_is_sent_to_the_right_one(key, name, right):
    with pytest.raises(SpecError, match=f"line 3: .*{name} goes under {right}"):
        rizume.book(f'[[chapter]]\ncount = 1\n{key} = "{name}"')
