from random import Random
from xml.etree import ElementTree

import pytest

import rizume
from rizume.numberlink import Board, check, convert, draw, solve
from rizume.numberlink.picture import text_lines
from tests import data
from tests.numberlink import brute

BOARD = "1 . . 1\n2 3 . 3\n. 2 . .\n"
PATHS = {
    "1": ((1, 1), (1, 2), (1, 3), (1, 4)),
    "2": ((2, 1), (3, 1), (3, 2)),
    "3": ((2, 2), (2, 3), (2, 4)),
}


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ((), "label 3 has no line"),
        (((2, 2),), "stops at r2c2"),
        (((2, 2), (2, 3)), "stops at r2c3"),
        (((2, 2), (2, 4)), "jumps from r2c2 to r2c4"),
        (((2, 2), (2, 3), (1, 3), (1, 4), (2, 4)), "runs into 1 at r1c3"),
        (((2, 2), (2, 3), (3, 3), (2, 3), (2, 4)), "comes back to r2c3"),
        (((2, 2), (2, 3), (3, 3), (4, 3), (4, 4), (3, 4), (2, 4)), "leaves the board at r4c3"),
    ],
)
def test_a_mistake_is_named_with_its_place(line, reason):
    verdict = check(BOARD, PATHS | {"3": line})
    assert (verdict.status, verdict.valid) == ("wrong", False)
    assert reason in verdict.reason


def test_the_extra_rules_are_checked_in_both_languages():
    assert check(BOARD, PATHS).valid
    assert check(BOARD, PATHS, fill=True).reason == "r3c3 is unused (2 in all)"
    with rizume.language("ja"):
        assert "自分自身" in check(BOARD, "1 1 1 1\n2 3 3 3\n2 2 3 3", no_touch=True).reason


@pytest.mark.parametrize("form", [None, "pzprv3", "contest-answer", "json"])
def test_exactly_the_solutions_pass(form):
    for seed in range(40):
        board = brute.random_board(Random(seed), 12)
        for rules in brute.RULES:
            valid = list(brute.solutions(board, **rules))
            for paths in list(brute.solutions(board))[:8]:
                answer = convert(board, form, paths=paths) if form else paths
                assert check(board, answer, **rules).valid == (paths in valid)


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("1 1 1 1\n2 3 3 3\n2 2 3 0", "do not form one line"),
        ("1 1 1 1\n2 3 3 3\n2 2 0 1", "does not reach r3c4"),
        ("1 1 1 1\n2 3 3 3\n2 2 9 9", "no label 9"),
        ("1 1 1 1\n2 3 3 3", "the answer is 4×2"),
    ],
)
def test_a_grid_of_labels_must_be_lines(answer, reason):
    assert reason in check(BOARD, answer).reason


def test_letters_may_be_answered_in_lower_case_or_by_number():
    for answer in "RRRR\nBBBB", "RrrR\nBbbB", "SIZE 4X2\n01,01,01,01\n02,02,02,02":
        assert check("R..R\nB..B", answer).valid
    assert check("Aa\nAa", "Aa\nAa").valid


def test_a_closed_loop_is_no_part_of_a_solution():
    file = "pzprv3\nnumlin\n3\n2\n1 1\n. .\n. .\n1\n1\n1\n0 0\n1 1\n"
    assert check(file, fill=True).reason == "the line at r2c1 belongs to no pair"
    assert "branches" in check(file.replace("0 0", "1 0")).reason


def test_the_contest_answer_is_right():
    problem, answer = (
        data.path(f"numberlink/formats/contest_{part}08.txt").read_text(encoding="utf-8") for part in "QA"
    )
    assert check(problem, answer).valid


def test_lines_are_drawn_with_box_characters():
    assert [line.rstrip() for line in text_lines(rizume.numberlink.parse(BOARD), PATHS)] == [
        " 1────────1",
        "",
        " 2  3─────3",
        " │",
        " └──2  ·  ·",
    ]


def test_labels_stay_text_in_a_picture():
    board = Board(3, 1, ("<b>&", "", "<b>&"))
    picture = ElementTree.fromstring(draw(board, solve(board).paths).svg())
    assert [span.text for span in picture.findall(".//{*}tspan")] == ["<b>&"] * 2
