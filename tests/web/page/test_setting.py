"""Setting a Sudoku by hand."""

import pytest
from playwright.sync_api import expect

from rizume import sudoku
from rizume.sudoku.operations.painting import rule_forms
from tests.sudoku.layouts import SMALL_KILLER
from tests.web.page.browsing import OTHER


def start_blank(user, size, *ticks):
    user.press("blank")
    user("[name=size]").select_option(str(size))
    for name in ticks:
        user(f"[name={name}]").check()
    user.press("blank.submit")
    expect(user(".cell")).to_have_count(size * size)


def on_screen(user):
    user.press("share")
    text = user("textarea").input_value()
    user.press("close")
    return sudoku.parse(text)


def test_a_killer_is_painted_and_kept(visit):
    with visit() as user:
        start_blank(user, 4)
        user.press("paint.cages")
        user.drag("r1c1 r1c2")
        user.keys("9 Enter")
        user.sees_refusal("only 3 to 7")
        user.keys("Escape")
        for cage in SMALL_KILLER["rules"]:
            for row, column in cage["cells"]:
                user.cell(f"r{row}c{column}").click()
            user.keys(" ".join([*str(cage["sum"]), "Enter"]))
        user.sees_verdict("status.unique")
        user(".home button").click()
        expect(user(".gallery li")).to_have_count(1)
        user(".gallery .play").click()
        assert on_screen(user) == sudoku.Grid.from_json(SMALL_KILLER)


@pytest.mark.slow
def test_regions_are_painted_and_pasted_clues_keep_the_rules(visit):
    with visit() as user:
        start_blank(user, 4, "jigsaw")
        user.drag("r1c2 r1c3")
        user.sees_verdict("verdict.uneven")
        user(".region-palette button").nth(1).click()
        user.cell("r2c2").click()
        user.open("1..............2")
        assert on_screen(user).to_json()["regions"] == "AAABABBBCCDDCCDD"
        start_blank(user, 6)
        start_blank(user, 9, "diagonal")
        user.open(OTHER)
        user.sees_verdict(f"status.{sudoku.solve(sudoku.parse(OTHER, diagonal=True)).status}")
        user.press("paste.drop")
        user.sees_verdict("status.unique")


def test_a_puzzle_is_adjusted_and_that_is_undone(visit):
    with visit() as user:
        user.open(OTHER)
        user.press("mode.edit")
        user("[name=level]").fill("3")
        user.press("adjust.submit")
        expect(user(".answer")).to_contain_text("Level 3")
        digits = "".join(user.digits())
        assert sudoku.rate(digits).level == 3
        assert user(".cell.changed").count() == sum(a != b for a, b in zip(digits, OTHER, strict=True))
        user.press("tool.undo")
        user.sees_digits(OTHER)


@pytest.mark.slow
def test_every_rule_can_be_drawn(visit):
    strokes = {"area": "r2c2 r2c3", "pair": "r2c2 r2c3", "line": "r2c2 r2c3 r3c4", "outside": "r1c3 r2c3"}
    typed = {"quadruple": "1 2", "xv": "5", "whisper": "3", "x-sum": "1", "skyscraper": "2", "sandwich": "5"}
    with visit() as user:
        start_blank(user, 6)
        user.press("paint.rules")
        user(".painter summary:visible").click()
        for form in (one for one in rule_forms() if one["shape"] != "grid" and one["name"] != "cage"):
            user(".painter select").select_option(name := form["name"])
            user.drag({"quadruple": "r2c2", "little-killer": "r1c3 r2c4"}.get(name) or strokes[form["shape"]])
            user.keys(f"{typed.get(name, '9' * (name == 'little-killer'))} Enter")
            assert [one["rule"] for one in on_screen(user).to_json()["rules"]] == [name]
            user.press("tool.undo")
        for box in user(".switches input").all():
            box.check()
            assert {"rules", "diagonal"} & set(on_screen(user).to_json())
            box.uncheck()
