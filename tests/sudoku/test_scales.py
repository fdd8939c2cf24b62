import json
import pickle
import random
from fractions import Fraction
from math import ceil

import pytest
from hypothesis import given, settings, strategies as st
from scipy.stats import spearmanr

from rizume import sudoku
from rizume.errors import OptionError
from rizume.jobs import batch
from rizume.sudoku import scales
from rizume.sudoku.reasoning import techniques
from tests.data import EASY, EASY_SOLUTION, HARDEST, OTHER, table
from tests.sudoku import reference
from tools.pin_ratings import PINS, figures

PUZZLES = (PINS / "puzzles.txt").read_text(encoding="utf-8").split()
POINTS = scales.builtin_scale("points@1")


def score(puzzle, most_level=None):
    return POINTS.model.score(techniques.start(sudoku.parse(puzzle)), batch.limits(None), most_level)


def edited(folder, kind, old, new):
    text = sudoku.scale(kind, name="mine")
    assert old in text
    (folder / "mine.toml").write_text(text.replace(old, new, 1), encoding="utf-8")
    return folder / "mine.toml"


@pytest.mark.parametrize("scale", scales.released())
def test_a_released_scale_never_drifts(scale):
    """A failure means that a change moved users' ratings. Undo it, or release it as a new version."""
    path = PINS / f"{scale}.jsonl"
    assert path.exists(), "pin the new scale: python -m tools.pin_ratings"
    assert [figures(puzzle, scale) for puzzle in PUZZLES] == list(
        map(json.loads, path.read_text(encoding="utf-8").splitlines())
    )


def test_the_points_of_variants_never_drift():
    pins = list(map(json.loads, (PINS / "points@2-variants.jsonl").read_text(encoding="utf-8").splitlines()))
    found = [figures(sudoku.Grid.from_json(pin["grid"]), "points@2") for pin in pins]
    assert len(pins) == 30
    assert found == [pin["figures"] for pin in pins]


def singles_on_offer(grid):
    marks = {
        cell: set(reference.DIGITS) - {grid[peer] for peer in reference.PEERS[cell]}
        for cell in range(81)
        if grid[cell] == "."
    }
    units = [[cell for cell in unit if cell in marks] for unit in reference.UNITS]
    hidden = sum(
        sum(digit in marks[cell] for cell in unit) == 1 for unit in units for digit in reference.DIGITS
    )
    return hidden + sum(len(unit) == 1 for unit in units) + sum(len(left) == 1 for left in marks.values())


@pytest.mark.parametrize("puzzle", PUZZLES[:12:2])
def test_points_are_the_discounted_sum_over_the_steps_of_explain(puzzle):
    grid, total = list(puzzle), Fraction()
    for step, (rung, offers, _) in zip(sudoku.explain(puzzle).steps, score(puzzle).costs(), strict=True):
        assert (POINTS.prices[rung].rung.technique, offers) == (
            step.technique,
            min(100, singles_on_offer(grid)),
        )
        total += POINTS.prices[rung].points / (
            1 + Fraction(str(POINTS.pools["singles"].discount)) * (offers - 1)
        )
        row, column, digit = step.place[0]
        grid[9 * row + column - 10] = str(digit)
    assert ceil(total - Fraction(81, 1000)) <= sudoku.rate(puzzle, scale="points").points <= ceil(total)


def test_every_level_occurs_and_keeps_to_its_band_and_floor():
    ratings = [sudoku.rate(puzzle, scale="points") for puzzle in PUZZLES]
    assert {rating.level for rating in ratings} == set(range(1, 14))
    most = {"easy": 80, "normal": 130, "hard": 300, "very-hard": 3000, "beyond": float("inf")}
    floors = {price.rung.technique: price.floor for price in reversed(POINTS.prices)}
    assert all(r.points <= most[r.band] and r.level >= floors[r.hardest] for r in ratings)
    assert floors["nested-assumption"] == 13


def test_stopping_early_never_changes_whether_a_level_is_exceeded():
    for puzzle in PUZZLES[:52:3]:
        whole = score(puzzle)
        for most in range(1, 14):
            part = score(puzzle, most)
            if whole.level <= most:
                assert (part.points, part.level, part.solved) == (whole.points, whole.level, True)
            else:
                assert most < part.level <= whole.level
    assert len(score(HARDEST, 3).rungs) < 5


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.sampled_from(PUZZLES[:44]), st.integers())
def test_every_disguise_gets_the_same_figures(puzzle, seed):
    other = reference.disguise(puzzle, random.Random(seed))
    assert figures(other, "points,minutes") == figures(puzzle, "points,minutes")


def test_the_scales_agree_with_people():
    timed, labelled = table("sudoku/human_times.csv"), table("sudoku/nikoli_labels.csv")
    ratings = [sudoku.rate(row["puzzle"], scale="points,minutes") for row in timed]
    minutes = [float(row["mean_seconds"]) / 60 for row in timed]
    assert spearmanr([rating.points for rating in ratings], minutes)[0] >= 0.60
    assert spearmanr([rating.minutes for rating in ratings], minutes)[0] >= 0.68
    inside = [
        r.minutes_interval[0] <= m <= r.minutes_interval[1] for r, m in zip(ratings, minutes, strict=True)
    ]
    assert 0.75 < sum(inside) / len(inside) < 0.85
    points = [sudoku.rate(row["puzzle"], scale="points").points for row in labelled]
    assert spearmanr(points, [["easy", "medium", "hard"].index(row["label"]) for row in labelled])[0] >= 0.87


def test_minutes_keep_rising_beyond_the_data_and_say_so():
    puzzles = (
        EASY_SOLUTION,
        "." + EASY_SOLUTION[1:],
        PUZZLES[0],
        PUZZLES[20],
        PUZZLES[40],
        PUZZLES[48],
        HARDEST,
    )
    ratings = [sudoku.rate(puzzle, scale="minutes") for puzzle in puzzles]
    minutes = [rating.minutes for rating in ratings]
    assert minutes == sorted(set(minutes))
    assert minutes[1] < 0.2 < 60 < minutes[-1]
    assert [ratings[at].minutes_extrapolated for at in (1, 3, 5, 6)] == [True, False, True, True]


def test_a_record_states_its_scales_and_leaves_the_others_null():
    record = sudoku.rate(EASY, scale="minutes@1").to_json()
    assert record["scales"] == {"minutes": {"name": "rizume", "version": 1}}
    assert [record[key] for key in ("points", "level", "band", "rank", "se", "hardest")] == [None] * 6


def test_time_running_out_keeps_the_finished_scales():
    class Endless(scales.Scale):
        def _measure(self, position, limits):
            return None

    rating = sudoku.rate(EASY, scale=["points", Endless(scales.builtin_scale("se")._table)], timeout=60)
    assert (rating.status, rating.points, rating.se) == ("unknown", sudoku.rate(EASY).points, None)
    assert rating.reason.endswith("finishing se")
    cut = sudoku.rate(HARDEST, scale="points,minutes", timeout=0.002)
    assert (cut.status, cut.points, cut.minutes) == ("unknown", None, None)


def test_an_edited_copy_takes_effect_at_once_and_leaves_minutes_alone(tmp_path):
    usual = sudoku.rate(OTHER)
    path = edited(tmp_path, "points", "points = 4,", "points = 4,")
    assert sudoku.load_scale(path) is sudoku.load_scale(path)
    assert sudoku.rate(OTHER, scale_file=path) == usual
    rating = sudoku.rate(OTHER, scale_file=edited(tmp_path, "points", "points = 4,", "points = 8,"))
    assert rating.points > usual.points
    assert (rating.minutes, rating.scales["points"].name) == (usual.minutes, "mine")
    assert pickle.loads(pickle.dumps(rating)).to_json() == rating.to_json()


def test_a_puzzle_that_a_short_ladder_cannot_finish_is_level_13(tmp_path):
    (tmp_path / "s.toml").write_text(
        f'format = 1\nkind = "points"\nname = "s"\nversion = 1\nlimits = {list(range(100, 1300, 100))}\n'
        'ladder = [{ technique = "hidden-single", points = 2 }]',
        encoding="utf-8",
    )
    easy, hard = (
        sudoku.rate(p, scale="points", scale_file=tmp_path / "s.toml") for p in (PUZZLES[0], HARDEST)
    )
    assert easy.points == 2 * PUZZLES[0].count(".")
    assert (hard.status, hard.level, hard.hardest) == ("unique", 13, None)


@pytest.mark.parametrize(
    ("kind", "old", "new", "message"),
    [
        ("points", "points = 4,", "points = -4,", r"ladder\[3\].points: must be a number"),
        ("points", "points = 4,", "points = nan,", "must be a number"),
        ("points", "points = 4,", "pionts = 4,", "pionts"),
        ("points", '"x-wing"', '"x-wong"', "did you mean x-wing"),
        ("points", '"x-wing"', '"pointing"', "twice"),
        ("points", 'pool = "fish"', 'pool = "fsh"', "fsh"),
        ("points", " 80, ", " 8, ", "limits: must be 12 whole numbers"),
        ("points", "format = 1", "format = 2", "newer Rizume"),
        ("points", "format = 1", "format = = 1", "line 3"),
        ("points", "version = 2", "", "version: is missing"),
        ("minutes", "walks = ", "walks = -", "walks"),
        ("minutes", "points@1", "points", "steps"),
        ("minutes", "advanced = [0, ", "advanced = [", "timed.advanced"),
    ],
)
def test_a_mistake_in_a_file_is_named(tmp_path, kind, old, new, message):
    with pytest.raises(sudoku.ScaleError, match=message):
        sudoku.rate(EASY, scale_file=edited(tmp_path, kind, old, new))


@pytest.mark.parametrize("scale", ["pionts", "points@99", "", []])
def test_a_bad_choice_of_scale_is_refused(scale):
    with pytest.raises(OptionError):
        sudoku.rate(EASY, scale=scale)
