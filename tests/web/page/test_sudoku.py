import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from rizume import sudoku
from tests.sudoku import reference
from tests.sudoku.layouts import SMALL_KILLER, SMALL_SOLUTION, clues_of, record_of, rows_of
from tests.sudoku.test_photos import saved, smudged
from tests.web.page.browsing import FIRST, MARKUP, OTHER


def test_a_game_is_played_by_keyboard_and_outlasts_a_reload(visit):
    with visit() as user:
        user.open(FIRST)
        user.keys("8 ArrowRight Shift+Digit3")
        user.press("tool.notes")
        user.keys("7 n ArrowRight 5")
        expect(user.cell("r1c3")).to_have_accessible_name("Row 1, column 3, notes 3 7")
        expect(user(".clash")).to_have_count(2)
        user.keys("Control+z Home 9 End")
        user.press("mode.edit")
        user.keys("Delete")
        user.reload()
        expect(user.button("mode.edit")).to_have_attribute("aria-pressed", "true")
        user.press("mode.play")
        expect(user.cell("r1c3")).to_have_text("3 7")
        user.press("tool.redo", "tool.restart")
        user.toast.get_by_role("button", name="Undo").click()
        assert user.digits()[:4] == list("58.5")


def test_a_newcomer_is_helped_through_an_easy_puzzle_and_offered_the_next(visit):
    with visit() as user:
        puzzle = "".join(user.digits())
        (solution,) = reference.solutions(puzzle, 2)
        assert sudoku.rate(puzzle).level == 1
        user.keys("3 h")
        expect(user(".wrong")).to_have_accessible_name("Row 1, column 1, 3, a mistake")
        user.press("hint.correct", "hint.ask")
        step = sudoku.hint(puzzle).steps[0]
        for detail, key in (("nudge", "hint.technique"), ("technique", "hint.step"), ("step", "hint.apply")):
            expect(user(".hints [role=status]")).to_have_text(step.tell(detail))
            expect(user(".overlay svg")).to_be_visible()
            user.press(key)
        (changed,) = [at for at, digit in enumerate(user.digits()) if digit != puzzle[at]]
        assert user.digits()[changed] == solution[changed]
        user.press("mode.explain")
        user(".walk-controls select").select_option(label=user.words["walk.end"])
        expect(user(".step-text")).to_contain_text("Solved")
        user.press("walk.play", "next.harder")
        expect(user(".answer")).to_contain_text("Level 2")


@pytest.mark.slow
def test_hints_go_on_from_candidates_removed_by_hand_and_leave_other_notes_alone(visit):
    step = next(one for one in sudoku.explain(FIRST).steps if one.remove)
    row, column, digit = step.remove[0]
    cell = f"r{row}c{column}"
    jotted = next(d for d in sudoku.Position(step.grid).candidates(row, column) if d != digit)
    with visit() as user:
        user.open("".join(str(one or ".") for one in step.grid.filled))
        user.cell(cell).click()
        user.keys(f"Shift+Digit{digit} Shift+Digit{jotted}")
        user.press("hint.ask", "hint.technique", "hint.step")
        text = user(".hints [role=status]")
        expect(text).to_contain_text(cell)
        first = text.inner_text()
        user.reload()
        expect(text).to_have_text(first)
        user.press("hint.apply")
        expect(user.cell(cell)).to_have_text(str(jotted))
        assert user(".marks").count() == len({mark.cell for mark in step.remove})
        user.keys(f"Control+z Shift+Digit{digit}")
        user.press("hint.ask", "hint.technique", "hint.step")
        expect(user.button("hint.apply")).to_be_visible()
        assert text.inner_text() != first


@pytest.mark.slow
def test_a_chain_is_explained_in_the_tables_too_and_play_goes_on_from_it(visit):
    path = sudoku.explain(FIRST, short=True)
    chain = [step for step in path.steps if step.markup.links][-1]
    with visit() as user:
        user.open(FIRST)
        user.press("mode.explain")
        expect(user(".walk-controls option")).to_have_count(len(path.lines) + 1)
        user.field("walk.unfold").check()
        user(".walk-controls select").select_option(index=path.steps.index(chain))
        expect(user(".step-text")).to_contain_text(chain.text)
        user.field("walk.eureka").check()
        user.reload()
        expect(user(".step-text")).to_contain_text(chain.eureka)
        expect(user(".overlay [stroke-dasharray]")).not_to_have_count(0)
        expect(user(".tables [fill='#ffd5c6'] circle")).to_have_count(4 * len(chain.remove))
        user.press("walk.play", "hint.ask", "hint.technique", "hint.step")
        [step] = sudoku.hint(chain.grid).steps
        expect(user(".hints [role=status]")).to_have_text(step.text)
        marks = len("".join(user(".marks").all_text_contents()))
        user.press("hint.apply")
        assert len("".join(user(".marks").all_text_contents())) == marks - len(step.remove)
        user.open("." * 20 + OTHER[20:])
        user.press("mode.explain")
        expect(user(".verdict:visible")).to_have_text(user.words["status.multiple"])


@pytest.mark.slow
def test_a_nested_assumption_unfolds(visit):
    # Easter Monster, by jpf. Even its short path nests.
    puzzle = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1"
    steps = sudoku.explain(puzzle, short=True).steps
    at, step = next((at, step) for at, step in enumerate(steps) if step.depth > 1)
    nested = next(line for line in step.outline[0].lines if line.lines)
    with visit() as user:
        user.paste(puzzle)
        expect(user(".given")).to_have_count(81 - puzzle.count("."))
        user.press("mode.explain")
        expect(user(".tables svg")).to_have_count(4)
        user.field("walk.unfold").check()
        user(".walk-controls select").select_option(index=at)
        inner = user(".branches details details").first
        expect(inner.locator("li").first).to_be_hidden()
        inner.get_by_text(nested.text).click()
        expect(inner.locator("li").first).to_be_visible()
        expect(inner.locator("li").first).to_have_text(nested.lines[0].text)


@pytest.mark.slow
def test_the_verdict_follows_the_clues_and_a_late_answer_loses(visit):
    with visit() as user:
        user.open(FIRST)
        expect(user(".answer")).to_contain_text(user.words["level"].format(level=sudoku.rate(FIRST).level))
        user.press("mode.edit")
        held = []
        user.page.route("**/api/sudoku/solve", lambda route: held.append(route), times=1)
        user(".cell").nth(1).click()
        with user.page.expect_request("**/api/sudoku/solve"):
            user.keys("8")
        user.keys("5")
        user.sees_verdict("status.none")
        held[0].fulfill(json={"status": "unique", "reason": None})
        user.press("mode.play", "hint.ask", "hint.hide")
        assert user(".verdict").text_content() == user.words["status.none"]
        expect(user(".answer")).to_have_count(0)


def test_puzzles_are_pasted_dropped_and_chosen_and_their_text_stays_text(visit):
    with visit() as user:
        user.drop(f"title,puzzle\n{MARKUP},{OTHER}\n二問目,{FIRST}\n".encode("cp932"))
        expect(user(".gallery button")).to_have_count(2)
        expect(user(".gallery button").last).to_contain_text("二問目")
        user.page.get_by_role("button", name=MARKUP).click()
        assert "".join(user.digits()) == OTHER
        user.paste(FIRST[:-2])
        expect(user("[role=alert]:visible")).to_contain_text("79")
        user.keys("Escape")
        assert "".join(user.digits()) == OTHER
        user.press("open")
        for address in (sudoku.convert(one, "puzzlink").text.strip() for one in (OTHER, FIRST)):
            user.page.evaluate("text => navigator.clipboard.writeText(text)", address)
            user.keys("Control+v")
            expect(user("textarea")).to_have_value(address)
        user.press("open.submit")
        user.sees_digits(FIRST)
        jigsaw = {"puzzle": ".......42.....6.1..2.1.....54.......", "size": 6}
        user.paste(json.dumps(jigsaw | {"regions": "AABBBCADBBBCADDCCCADDDECAFEEEEFFFFFE"}))
        expect(user(".cell")).to_have_count(36)
        user.sees_verdict("status.unique")
        # These two cells share only their region.
        for cell in (1, 24):
            user(".cell").nth(cell).click()
            user.keys("3")
        expect(user(".clash")).to_have_count(2)


@pytest.mark.slow
def test_a_dropped_picture_opens_with_its_doubtful_cells_to_confirm(visit):
    with visit() as user:
        user.drop(saved(smudged(OTHER)))
        blot = user(".cell").nth(10)
        expect(blot).to_have_accessible_name(re.compile("Row 2, column 2, .*doubtful"))
        expect(user(".doubts image")).to_be_visible()
        blot.click()
        user.keys("1")
        expect(blot).to_have_accessible_name("Row 2, column 2, clue 1")
        assert "".join(user.digits()) == OTHER
        user.keys("Control+z")
        user.reload()
        expect(user(".doubts image")).to_be_visible()
        expect(blot).to_have_class(re.compile("doubtful"))
        user.press("doubts.confirm")
        expect(user(".cell.doubtful")).to_have_count(0)


@pytest.mark.slow
def test_a_large_grid_takes_numbers_of_two_digits(visit):
    # The stopped clock would outlast the test in a shared profile.
    with visit(timezone_id="UTC") as user:
        user.press("blank")
        user("[name=size]").select_option("16")
        user("[name=diagonal]").check()
        user.press("blank.submit")
        expect(user(".cell")).to_have_count(256)
        user.page.clock.install()
        user.page.clock.pause_at(user.page.evaluate("Date.now() / 1000 + 5"))
        user.keys("1 2 End 1 0")
        user(".cell").last.click()
        user(".pad button").nth(11).click()
        assert [user.digits()[at] for at in (0, 15, 255)] == ["12", "10", "12"]
        expect(user(".clash")).to_have_count(2)
        user.press("tool.undo", "tool.undo")
        assert [digit for digit in user.digits() if digit != "."] == ["12"]


@pytest.mark.slow
def test_a_killer_is_played_saved_and_solved(visit):
    with visit() as user:
        user.paste(json.dumps(SMALL_KILLER))
        expect(user(".sentences")).to_contain_text("cage")
        user.sees_verdict("status.unique")
        # The cage of r1c1 and r2c1 adds up to 4.
        user.keys("4")
        expect(user(".clash")).to_have_count(1)
        user.keys("Control+z Control+z")
        expect(user(".rule-layer svg, .sentences li")).to_have_count(0)
        user.keys("Control+y 1")
        user.reload()
        expect(user(".rule-layer svg")).to_be_visible()
        with user.page.expect_download() as started:
            user.press("tool.save")
        saved = sudoku.parse(Path(started.value.path()).read_text())
        assert saved == sudoku.Grid.from_json(SMALL_KILLER | {"placed": "1".ljust(16, ".")})
        # The houses allow this other grid, and the cages do not.
        for digits, words in (("1234341221434321", "hint.idle"), (SMALL_SOLUTION, "hint.solved")):
            user(".cell").first.click()
            user.keys(" Home ArrowDown ".join(" ArrowRight ".join(row) for row in re.findall("....", digits)))
            expect(user(".hints [role=status]")).to_have_text(user.words[words])


@pytest.mark.slow
def test_any_rule_shows_its_clashes(visit):
    rules = [
        {"rule": "odd", "cells": [[1, 1]]},
        {"rule": "greater", "cells": [[2, 3], [2, 4]]},
        {"rule": "quadruple", "cells": [[3, 1], [3, 2], [4, 1], [4, 2]], "digits": [5, 6]},
    ]
    with visit() as user:
        user.paste(json.dumps({"puzzle": "." * 36, "size": 6, "rules": rules}))
        expect(user(".sentences li")).to_have_count(3)
        for cell, keys, clashes in (
            (0, "2", 1),
            (8, "1 ArrowRight 3", 3),
            (12, "1 ArrowRight 2", 3),
            (18, "3", 6),
        ):
            user(".cell").nth(cell).click()
            user.keys(keys)
            expect(user(".clash")).to_have_count(clashes)


@pytest.mark.slow
def test_a_samurai_is_played_across_its_gaps_on_a_phone(visit):
    corners = [(1, 1), (1, 13), (7, 7), (13, 1), (13, 13)]
    digits = clues_of(corners, share=0.7) | {(1, 9): 0, (1, 13): 0, (21, 21): 0, (21, 13): 0}
    with visit(viewport={"width": 360, "height": 700}) as user:
        user.paste("\n".join(map("".join, rows_of(digits))))
        expect(user(".cell")).to_have_count(369)
        user(".cell").nth(8).click()
        user.keys(f"2 ArrowRight {'ArrowDown ' * 20} End")
        expect(user(".cell:focus")).to_have_accessible_name("Row 21, column 21, empty")
        user.reload()
        expect(user(".cell")).to_have_count(369)
        assert "".join(user.digits()) == record_of(corners, digits | {(1, 9): 2})["puzzle"]
        # The first row of the next grid has a 2 as well, in another house.
        expect(user(".clash")).to_have_count(0)
        user.press("tool.zoom")
        assert user(".cell").first.bounding_box()["width"] > 40
        assert user.page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.parametrize("name", ["killer", "twin"])
@pytest.mark.slow
def test_hints_and_the_walk_cover_the_cells_of_any_puzzle(visit, name):
    twin = [(1, 1), (7, 7)]
    outside = {"rules": [*SMALL_KILLER["rules"], {"rule": "skyscraper", "cell": [1, 0], "count": 4}]}
    record = {"killer": SMALL_KILLER | outside, "twin": record_of(twin, clues_of(twin, share=0.8))}[name]
    grid = sudoku.Grid.from_json(record)
    steps, short = sudoku.explain(grid).steps, sudoku.explain(grid, short=True).steps
    with visit() as user:
        user.paste(json.dumps(record))
        expect(user(".cell")).to_have_count(len(record["puzzle"]))
        user.press("hint.ask", "hint.technique", "hint.step")
        expect(user(".hints [role=status]")).to_have_text(steps[0].text)
        expect(user(".rule-layer svg")).to_have_count(int("rules" in record))
        drawn, played = (user(one).first.bounding_box() for one in (".overlay rect[rx='1']", ".cell"))
        size = record.get("size", 9)
        assert (drawn["x"], drawn["width"]) == pytest.approx((played["x"], size * played["width"]), abs=5)
        user.press("hint.apply", "mode.explain")
        user(".walk-controls select").select_option(label=user.words["walk.end"])
        expect(user(".step-text")).to_contain_text(str(len(short)))
        user.press("walk.play")
        expect(user(".hints [role=status]")).to_have_text(user.words["hint.solved"])
