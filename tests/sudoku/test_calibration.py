import random
from itertools import pairwise

import pytest
from scipy.stats import spearmanr

import rizume
from rizume import sudoku
from rizume.errors import OptionError, RizumeError
from rizume.sudoku import calibration, scales
from rizume.sudoku.calibration import fitting
from rizume.sudoku.calibration.grades import read_grades
from rizume.sudoku.scales.points import to_toml
from tests.data import EASY, OTHER, TWO_SOLUTIONS

BASE = scales.builtin_scale("points@1")
# A publisher whose readers find every single much alike, and the harder steps little worse.
HIDDEN_POINTS = [16, 18, 18, 19, 19, 19, *[20] * 6, *[24] * 100]
HIDDEN_PRICES = [
    price._replace(points=points) for price, points in zip(BASE.prices, HIDDEN_POINTS, strict=False)
]
HIDDEN = scales.parse_scale(to_toml("hidden", 1, BASE.limits, HIDDEN_PRICES, BASE.pools).encode(), "hidden")


def points(puzzles, scale):
    return [sudoku.rate(puzzle, scale=scale).points for puzzle in puzzles]


def made(seed):
    books = (sudoku.generate(20, clues=clues, unrated=True, seed=seed + clues) for clues in range(25, 31))
    return [one.puzzle for book in books for one in book]


@pytest.fixture(scope="module")
def book():
    return sorted(made(0), key=lambda puzzle: sudoku.rate(puzzle, scale=HIDDEN).points)


@pytest.fixture
def unjudged(monkeypatch):
    """The fits behind `after` take five sixths of the time, and have no part in the scale or its outliers."""
    monkeypatch.setattr(fitting, "held_out_places", lambda shares, grades, old: grades)


def test_it_recovers_a_hidden_scale(book, tmp_path):
    result = sudoku.calibrate(book)
    assert result.before < 0.96
    assert result.after > 0.99
    result.save(tmp_path / "fit.toml")
    fitted, fresh = sudoku.load_scale(tmp_path / "fit.toml"), made(100)
    assert spearmanr(points(fresh, fitted), points(fresh, HIDDEN))[0] > 0.99
    assert all(0 <= low.points <= high.points for low, high in pairwise(fitted.prices))
    assert [one.after for one in result.puzzles] == points(book, fitted)
    assert [one.before for one in result.puzzles] == points(book, "points@1")
    assert {sudoku.rate(puzzle, scale=fitted).level for puzzle in book} == set(range(1, 11))


@pytest.mark.slow
def test_it_recovers_a_scale_without_any_discount(book):
    def plain(puzzle):
        uses = sudoku.rate(puzzle, scale="points").techniques
        prices = {"last-cell": 2, "hidden-single": 3, "naked-single": 15}
        return sum(count * prices.get(name, 30) for name, count in uses.items())

    result = sudoku.calibrate(sorted(book, key=plain))
    assert result.before < 0.9
    assert result.after > 0.98


def test_a_shuffled_book_gains_nothing_on_held_out_puzzles(book):
    figures = [sudoku.calibrate(random.Random(seed).sample(book, 30)).after for seed in range(4)]
    assert sum(figures) / len(figures) < 0.15


@pytest.mark.usefixtures("unjudged")
def test_misplaced_puzzles_are_ringed_with_the_steps_to_blame(book, tmp_path):
    book = sorted(book, key=lambda puzzle: sudoku.rate(puzzle, scale=BASE).points)
    book[9], book[-5] = book[-5], book[9]
    result = sudoku.calibrate(book)
    assert [(one.number, one.direction) for one in result.outliers] == [(10, "above"), (116, "below")]
    cause, steps = result.outliers[0].steps[0], sudoku.explain(book[9]).steps
    assert sudoku.technique_families()[cause.technique] != "singles"
    assert (
        cause.step_numbers
        == [n for n, step in enumerate(steps, 1) if step.technique == cause.technique]
        != []
    )
    assert result.outliers[1].steps[0].points < result.outliers[1].steps[0].usual_points
    with rizume.language("ja"):
        result.plot(tmp_path / "fit.png")
    assert (tmp_path / "fit.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("grades", "levels"),
    [
        (["easy", "medium", "hard"], [(1, 2, 3), (4, 5, 6), (7, 8, 9)]),
        (["中級", "上級", "超上級"], [(4, 5, 6), (7, 8, 9), (10, 11, 12)]),
        (["Bronze", "Silver", "Gold"], [(1, 2, 3), (4, 5, 6), (7, 8, 9)]),
        ([2, 5, 13], [(2,), (5,), (13,)]),
    ],
)
@pytest.mark.usefixtures("unjudged")
def test_the_limits_follow_the_book(book, grades, levels):
    scale = sudoku.calibrate([(puzzle, grades[at // 40]) for at, puzzle in enumerate(book)]).scale
    hits = [sudoku.rate(puzzle, scale=scale).level in levels[at // 40] for at, puzzle in enumerate(book)]
    assert sum(hits) >= 0.9 * len(book)


@pytest.mark.parametrize(
    ("header", "texts", "kind", "values"),
    [
        ("Difficulty", ["Hard", "very_easy", "Very Hard"], "labels", [2, 0, 3]),
        ("x", ["初級", "超上級", "ふつう"], "labels", [0.5, 3, 1]),
        ("x", ["★★☆", "★☆☆", "★★★"], "levels", [2, 1, 3]),
        ("レベル", ["１", "Lv.10", ""], "levels", [1, 10, None]),
        ("rating", ["2.3", "7.1", "4"], "numbers", [2.3, 7.1, 4]),
        ("x", ["9:59", "10:00", "1:00:01"], "times", [599, 600, 3601]),
        ("mean_seconds", ["12", '"1,200"', "90.5"], "times", [12, 1200, 90.5]),
        ("seconds", ["1 025.5", '"1.025,5"', "1.2E+03"], "times", [1025.5, 1025.5, 1200]),
        ("時間(分)", ["2", "3分20秒", "1h 5m"], "times", [120, 200, 3900]),
        ("page", ["7", "7", "3"], "order", [0, 1, 2]),
        ("time", ["2024-01-02", "2024-01-01", "2024-01-03"], "order", [0, 1, 2]),
    ],
)
def test_a_column_is_found_and_read(header, texts, kind, values):
    text = f"id,puzzle,{header}\n" + "".join(f"{9 - n},{EASY},{one}\n" for n, one in enumerate(texts))
    grades = read_grades(list(sudoku.read_text(text)), None)
    assert (grades.kind, grades.values) == (kind, values)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("{0} hard\n{0} easy\n", [2, 0.5]),
        ("{0},3\n{0},1\n{0},3\n", [3, 1, 3]),
        ("17 {0}\n4 {0}\n", [0, 1]),
        ("# Hard\n{0}\n{0}\n# Easy\n{0}\n", [2, 2, 0.5]),
        ("Grid 02\n{0}\nGrid 01\n{0}\n", [0, 1]),
    ],
)
def test_grades_beside_or_above_a_grid_are_read(text, values):
    assert read_grades(list(sudoku.read_text(text.format(EASY))), None).values == values


def test_a_column_and_its_labels_can_be_named():
    records = list(sudoku.read_text(f"puzzle,Tier,level\n{EASY},b,1\n{EASY},a,2\n{EASY},b,3\n"))
    assert read_grades(records, "tier", ["a", "b"]).values == [1, 0, 1]
    assert read_grades(records, "order").values == [0, 1, 2]
    with pytest.raises(OptionError, match="--labels"):
        read_grades(records, "tier")
    with pytest.raises(OptionError, match="unknown column"):
        read_grades(records, "teir")


def test_small_and_degenerate_books(book):
    small = sudoku.calibrate([book[0], TWO_SOLUTIONS, book[60], "12", book[-1]])
    assert [(one.number, one.status) for one in small.skipped] == [(2, "multiple"), (4, "invalid")]
    assert (small.before, small.outliers) == (1, [])
    same = sudoku.calibrate([EASY] * 5)
    assert (same.before, same.after) == (None, None)
    with pytest.raises(OptionError, match="at least 3"):
        sudoku.calibrate([EASY, OTHER])
    with pytest.raises(OptionError, match="every puzzle"):
        sudoku.calibrate([(puzzle, "easy") for puzzle in book[:5]])


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr(calibration.extra, "find_spec", lambda module: None)
    with pytest.raises(RizumeError, match=r"\.\[calibrate\]"):
        sudoku.calibrate([EASY] * 3)
