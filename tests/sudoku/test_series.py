"""`generate --from --days`: a puzzle for each day, at its weekday's level."""

import csv
import datetime
import json
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations, groupby
from pathlib import Path

import pytest

import rizume
from rizume import sudoku
from rizume.operations.base import Work
from rizume.operations.registry import operations
from tests.cli.walk import call, folder as folder

WEEK = [2, 3, 4, 5, 7, 9, 6]


@pytest.mark.parametrize(
    ("levels", "days"),
    [(WEEK, 30), ([3, 3, 4, 4, 5, 8, 8], 14), pytest.param(WEEK, 365, marks=pytest.mark.slow)],
)
def test_each_weekday_has_its_level_and_a_harder_day_takes_longer(levels, days):
    made = list(sudoku.generate(from_="2027-01-01", days=days, level=levels, seed=days))
    assert [one.date for one in made] == [
        datetime.date(2027, 1, 1) + datetime.timedelta(n) for n in range(days)
    ]
    ratings = {one.date: sudoku.rate(one.puzzle) for one in made}
    assert all(rating.level == levels[day.weekday()] for day, rating in ratings.items())
    for _, week in groupby(ratings, lambda day: day.isocalendar()[:2]):
        for one, other in combinations(sorted(map(ratings.get, week), key=lambda rating: rating.level), 2):
            assert one.level == other.level or one.minutes < other.minutes


def test_the_seed_alone_decides():
    order = {"from_": datetime.date(2027, 1, 4), "days": 7, "level": "easy,easy,easy,4,4,4,4", "seed": 1}
    with ProcessPoolExecutor(1) as executor:
        alone, shared = (
            list(sudoku.generate(**order, **more)) for more in ({"jobs": 1}, {"executor": executor})
        )
    assert alone == shared
    assert {one.rating.level for one in alone[:3]} == {1, 2, 3}


def test_a_variant_has_dates_and_levels_too():
    made = sudoku.generate(from_="2027-01-03", days=2, level="3,4,4,4,4,4,5", rules="killer", seed=1)
    assert [(str(one.date), one.rating.level) for one in made] == [("2027-01-03", 5), ("2027-01-04", 3)]


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ({"days": 3}, "first day"),
        ({"from_": "1 January"}, "such as 2027-01-01"),
        ({"from_": "2027-02-30"}, "such as 2027-01-01"),
        ({"from_": "9999-12-31", "days": 5}, "such as 2027-01-01"),
        ({"from_": "2027-01-01", "level": "2,3,5"}, "seven from Monday to Sunday, not 3"),
        ({"from_": "2027-01-01", "days": 3, "n": 4}, "not both"),
    ],
)
def test_a_series_that_makes_no_sense_is_refused(order, cause):
    with pytest.raises(rizume.OptionError, match=cause):
        sudoku.generate(**order)


@pytest.mark.usefixtures("folder")
def test_every_output_keeps_the_dates():
    order = "sudoku generate --from 2027-01-01 --days 2 --level 2 --seed 1 -o"
    assert [call(order, name) for name in ("s.txt", "s.csv", "s.jsonl")] == [0, 0, 0]
    route = operations()["sudoku/generate"]
    answer = route.run(route.check({"from": "2027-01-01", "days": 2, "level": 2, "seed": 1}), Work(60))
    records = list(map(json.loads, Path("s.jsonl").read_text(encoding="utf-8").splitlines()))
    rows = list(csv.DictReader(Path("s.csv").read_text(encoding="utf-8-sig").splitlines()))
    lines = [{"date": one.title, "puzzle": str(one.grid)} for one in sudoku.read("s.txt")]
    for found in (answer["records"], rows, lines):
        assert [(one["date"], one["puzzle"]) for one in found] == [
            (one["date"], one["puzzle"]) for one in records
        ]
    assert [one["date"] for one in records] == ["2027-01-01", "2027-01-02"]
