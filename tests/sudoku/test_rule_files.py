"""Rules and overlapping grids in JSON, tables and lines."""

import csv
import io
import json

import pytest

from rizume import ParseError, sudoku
from rizume.sudoku import Record, convert, read, read_text
from rizume.sudoku.conversion.targets import TARGETS
from rizume.sudoku.formats.variant import line_of
from tests.cli.shell import run
from tests.data import EASY, OTHER
from tests.sudoku.ruled import KILLER, KILLER_ID, SMALL_KILLER, TURNS, cage, overlapping, ruled, turned


def mixed():
    plain = [sudoku.parse(EASY), sudoku.parse(EASY, diagonal=True)]
    return [*plain, KILLER, SMALL_KILLER, overlapping(), ruled(" ".join(["0"] * 256), cage(31, 11, 12))]


def grids(records):
    return [record.grid or record.error for record in records]


@pytest.mark.parametrize("wrap", [lambda one: one, lambda one: [one], lambda one: {"book": {"all": [one]}}])
@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize("make", [lambda: KILLER, overlapping])
def test_a_record_keeps_its_title_fields_and_solution(wrap, indent, make):
    more = {"author": "Somebody with a long name", "solution": sudoku.solve(make()).solution}
    [record] = read_text(json.dumps(wrap(make().to_json() | more | {"title": "A", "page": 7}), indent=indent))
    assert (record.grid, record.title, record.fields) == (make(), "A", more | {"page": "7"})


def test_a_commands_results_are_no_fields():
    [record] = read_text(json.dumps(sudoku.solve(KILLER).to_json()))
    assert (record.grid, record.fields) == (KILLER, {})


def test_grids_may_also_be_a_list_of_puzzles():
    rows = [[int(cell) for cell in OTHER[at : at + 9].replace(".", "0")] for at in range(0, 81, 9)]
    for value in (
        {"grids": [EASY, rows]},
        {"puzzle": EASY, "grids": [rows]},
        {"puzzle": EASY, "grids": [OTHER]},
    ):
        assert list(map(str, grids(read_text(json.dumps(value))))) == [EASY, OTHER]
    assert str(sudoku.parse(json.dumps({"puzzle": EASY, "grids": 1}))) == EASY


def test_puzzles_beside_a_killer_are_not_passed_over():
    assert grids(read_text(json.dumps(KILLER.to_json() | {"more": [EASY]}))) == [KILLER, sudoku.parse(EASY)]


def test_rules_apply_to_a_grid_in_any_form_and_may_be_text():
    rules = KILLER.to_json()["rules"]
    assert sudoku.parse(json.dumps({"board": [[0] * 9] * 9, "rules": rules})) == KILLER
    assert sudoku.parse(json.dumps({"puzzle": "." * 81, "rules": json.dumps(rules)})) == KILLER
    with pytest.raises(ParseError, match="no puzzle"):
        sudoku.parse(json.dumps({"rules": rules, "solution": sudoku.solve(KILLER).solution}))


def test_solutions_in_a_list_go_to_the_killers_whose_rules_they_keep():
    killers = [KILLER, turned(KILLER, TURNS[1])]
    solutions = [sudoku.solve(one).solution for one in killers]
    text = json.dumps({"puzzles": [one.to_json() for one in killers], "solutions": solutions})
    assert [record.fields["solution"] for record in read_text(text)] == solutions


@pytest.mark.parametrize("to", ["csv", "tsv", "xlsx", "parquet", "json"])
def test_tables_and_json_read_back_the_same(to):
    for chosen in (mixed(), *([one] for one in mixed())):
        records = [
            Record(1, one, title=f"No {at}", fields={"rules": "Add up."}) for at, one in enumerate(chosen)
        ]
        back = list(read(io.BytesIO((made := convert(records, to)).data)))
        assert (grids(back), made.notes) == (chosen, [])
        assert [one.title for one in back] == [one.title for one in records]
        assert all("Add up." in one.fields.values() for one in back)


def table(**columns):
    text = io.StringIO()
    csv.writer(text).writerows([columns, columns.values()])
    return text.getvalue()


def test_a_rules_column_holds_json_a_programs_list_or_prose():
    rules = KILLER.to_json()["rules"]
    for cell in (json.dumps(rules), json.dumps(rules[:3], indent=0), repr(rules)):
        assert (
            sudoku.parse(table(puzzle="0" * 81, rules=cell)).geometry.rules[:3] == KILLER.geometry.rules[:3]
        )
    [record] = read_text(table(puzzle=EASY, rules="[see page 3]"))
    assert (record.grid, record.fields) == (sudoku.parse(EASY), {"rules": "[see page 3]"})


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"rules": '[{"rule": "cage", "cells": [[1, 1]'}, "line 2: rules: .*cut short"),
        ({"rules": '[{"rule": "wheel"}]'}, "not supported: wheel"),
        ({"grids": "[[1,1],[7,7]]"}, "81 cells, not 153"),
    ],
)
def test_a_damaged_list_makes_its_row_unreadable(columns, cause):
    with pytest.raises(ParseError, match=cause):
        sudoku.parse(table(puzzle=EASY, **columns))


@pytest.mark.parametrize(
    "to", sorted(set(TARGETS) - {"csv", "tsv", "xlsx", "parquet", "json", "rows", "lines", "range"})
)
def test_other_formats_name_what_they_cannot_hold(to):
    with pytest.raises(ParseError, match=f"{to} cannot state overlapping grids"):
        convert(overlapping(), to)
    if to not in ("solo", "fpuzzles"):
        with pytest.raises(ParseError, match=f"{to} cannot state killer cages"):
            convert(KILLER, to)


def test_solo_takes_cages_in_any_order_but_not_every_cage():
    assert convert(turned(KILLER, TURNS[0]), "solo").text.strip() == KILLER_ID
    for rules, cause in (
        ([cage(3, 11, 12)], "cells outside every cage"),
        ([cage(None, 11, 12), cage(4, 12, 13)], "cages that overlap.*a cage without a sum"),
        ([cage(10, *range(n, n + 4)) for n in (11, 21)] + [cage(10, 31, 32, 41, 42)], "outside"),
        ([cage(5, n, n + 2) for n in (11, 12, 21, 22, 31, 32, 41, 42)], "a cage in pieces"),
    ):
        with pytest.raises(ParseError, match=cause):
            convert(ruled("." * 16, *rules), "solo")


def test_lines_of_every_kind_mix():
    assert line_of(sudoku.parse(EASY, diagonal=True)) == f"{EASY} diagonal"
    small = sudoku.parse("..43...1.2......")
    for chosen in (mixed(), mixed()[::-1], [small, KILLER], [overlapping(), small]):
        assert grids(read_text("\n".join(map(line_of, chosen)))) == chosen


def test_commands_lose_no_rule(tmp_path):
    chosen = [KILLER, overlapping(), sudoku.parse(EASY)]
    (source := tmp_path / "in.txt").write_text("\n".join(map(line_of, chosen)), encoding="utf-8")
    (prose := tmp_path / "prose.csv").write_text(table(puzzle=OTHER, rules="As usual"), encoding="utf-8")
    assert grids(read_text(run("sudoku", "convert", source).stdout)) == chosen
    run("sudoku", "solve", prose, source, "-o", first := tmp_path / "first.csv")
    run("sudoku", "solve", first, "-o", second := tmp_path / "second.xlsx")
    assert grids(read(first)) == grids(read(second)) == [sudoku.parse(OTHER), *chosen]


def test_generated_killers_are_a_table_in_a_csv_and_lines_elsewhere(tmp_path):
    order = ("sudoku", "generate", "--rules", "killer", "--size", 6, "-n", 2, "--seed", 1)
    run(*order, "-o", path := tmp_path / "new.csv")
    assert grids(read(path)) == grids(read_text(run(*order).stdout))
    assert [row["rules"][:15] for row in csv.DictReader(io.StringIO(path.read_text(encoding="utf-8")))] == [
        '[{"rule":"cage"'
    ] * 2
