import time
from random import Random

import pytest

from rizume import OptionError, numberlink
from rizume.core.deadline import Deadline
from rizume.numberlink import Board, solve
from rizume.numberlink.board import Rules
from rizume.numberlink.solving import classic, sat
from rizume.numberlink.solving.methods import HEURISTICS
from rizume.numberlink.solving.solver import METHODS
from tests import data
from tests.marks import slow
from tests.numberlink import brute

LOOSE = "1 . . 1\n2 3 . 3\n. 2 . .\n"


def published(side):
    records = numberlink.read(data.path("numberlink/janko.txt"))
    return [record for record in records if max(record.board.width, record.board.height) <= side]


def compare_with_brute_force(seed, most_cells, most_blocked=0):
    board = brute.random_board(Random(seed), most_cells, most_blocked)
    for rules in brute.RULES:
        expected = brute.verdict(board, **rules)
        for method in METHODS:
            where = f"{method} {rules}\n{board}"
            assert solve(board, unique=True, method=method, repair=False, **rules).status == expected, where
            assert (solve(board, method=method, **rules).status == "none") == (expected == "none"), where
        yield expected


@pytest.mark.parametrize("boards", [40, *slow(120)])
def test_every_method_and_rule_agrees_with_brute_force(boards):
    verdicts = {verdict for seed in range(boards) for verdict in compare_with_brute_force(seed, 16)}
    assert verdicts == {"none", "unique", "multiple"}


@pytest.mark.parametrize("boards", [40, *slow(120)])
def test_every_method_and_rule_agrees_with_brute_force_round_blocked_cells(boards):
    verdicts = {verdict for seed in range(boards) for verdict in compare_with_brute_force(seed, 20, 3)}
    assert verdicts == {"none", "unique", "multiple"}


@pytest.mark.parametrize("method", METHODS)
def test_a_line_may_turn_round_a_blocked_cell(method):
    for board in brute.disguises(Board(3, 3, ["", "", "", "", "#", "", "1", "#", "1"])):
        for rules in brute.RULES:
            assert solve(board, unique=True, method=method, **rules).status == "unique"


@pytest.mark.parametrize("one_hot", [True, False])
def test_the_sat_model_agrees_with_brute_force_round_blocked_cells(monkeypatch, one_hot):
    monkeypatch.setattr(sat, "_MOST_ONE_HOT", 10**6 if one_hot else 0)
    for seed in range(100):
        board, rules = brute.random_board(Random(seed), 20, 3), brute.RULES[seed % 4]
        model, found = sat.SatModel(board, Rules(**rules)), 0
        while lines := model.next_solution(Deadline(None)):
            model.exclude(lines)
            found += 1
        assert found == len(list(brute.solutions(board, **rules))), board
        taut = sat.SatModel(board, Rules(), taut=True).next_solution(Deadline(None))
        assert (taut is None) == (brute.verdict(board) == "none"), board


@pytest.mark.slow
@pytest.mark.parametrize("most_blocked", [0, 4])
def test_thousands_of_boards_agree_with_brute_force(most_blocked):
    verdicts = [one for seed in range(1000, 4000) for one in compare_with_brute_force(seed, 25, most_blocked)]
    assert min(map(verdicts.count, ["none", "unique", "multiple"])) > 1000


@pytest.mark.parametrize("left_out", [*([name] for name in HEURISTICS), HEURISTICS])
def test_no_heuristic_changes_a_verdict(left_out):
    for seed in range(40):
        board = brute.random_board(Random(seed), 16, 3 * (seed % 2))
        for rules in brute.RULES:
            found = classic.search(
                board, Rules(**rules), 2, Deadline(None), "dfs", set(HEURISTICS) - set(left_out)
            )
            every = list(brute.solutions(board, **rules))
            assert len(found.solutions) == min(2, len(every))
            assert all(paths in every for paths in found.solutions)


def test_the_known_counts_hold():
    records = numberlink.read(data.path("numberlink/awkward.txt"))
    for record, row in zip(records, data.table("numberlink/awkward_expected.tsv"), strict=True):
        assert record.title == row["name"]
        assert (record.board is None) == (row["solutions"] == "invalid")
        for fill, count in enumerate(
            [row["solutions"], row["solutions_filling_every_cell"]] if record.board else []
        ):
            assert len(list(brute.solutions(record.board, fill))) == int(count)
            statuses = {solve(record.board, unique=True, fill=fill, method=one).status for one in METHODS}
            assert statuses == {["none", "unique", "multiple"][min(2, int(count))]}


@pytest.mark.parametrize("method", METHODS)
def test_a_turned_or_mirrored_board_keeps_its_verdict(method):
    for seed in range(12):
        board, rules = brute.random_board(Random(seed), 25), brute.RULES[seed % 4]
        verdicts = [
            solve(one, unique=True, method=method, repair=False, **rules) for one in brute.disguises(board)
        ]
        assert len({solution.status for solution in verdicts}) == 1


@pytest.mark.slow
@pytest.mark.parametrize("method", METHODS)
def test_published_boards_are_solved_however_they_are_turned(method):
    for record in published(10):
        for board in brute.disguises(record.board):
            assert solve(board, method=method).status == "solved", record.title


@pytest.mark.parametrize("method", ["bfs", "dfs", "astar"])
def test_the_searches_solve_published_boards(method):
    for record in published(10)[::10]:
        assert solve(record.board, method=method).status == "solved"


def test_stats_show_what_the_heuristics_save():
    solution = solve("1 . . 2\n. . . .\n. . . .\n2 . . 1", method="dfs", stats=True)
    assert set(solution.without) == {*HEURISTICS, "all"}
    assert solution.without["all"][0] > solution.without["crossing"][0] > solution.stats["nodes"]


@pytest.mark.parametrize("method", ["bfs", "dfs", "astar"])
def test_running_out_of_time_is_unknown(method):
    random = Random(1)
    cells = [str(n // 2 + 1) for n in range(20)] + [""] * (200 * 200 - 20)
    random.shuffle(cells)
    started = time.monotonic()
    solution = solve(Board(200, 200, cells), method=method, timeout=0.1)
    assert (solution.status, solution.reason) == ("unknown", "ran out of time")
    assert time.monotonic() - started < 20


def test_a_wrong_solution_never_gets_out(monkeypatch):
    monkeypatch.setattr(
        classic, "search", lambda *_, **__: classic.Decision([{"1": ((1, 1), (1, 3))}], False, {})
    )
    with pytest.raises(RuntimeError, match="jumps"):
        solve("1 . 1", method="dfs")


def test_an_arukone_must_be_filled():
    assert solve("https://puzz.link/p?numlin/2/2/1h1").status == "solved"
    assert solve("https://puzz.link/p?arukone/2/2/1h1").status == "none"


def test_an_unknown_method_is_refused():
    with pytest.raises(OptionError, match="astar"):
        solve(LOOSE, method="fast")


def test_a_large_roomy_board_is_routed():
    cells = [""] * 10_000
    for number, index in enumerate(Random(1).sample(range(10_000), 30)):
        cells[index] = str(number // 2 + 1)
    found = solve(Board(100, 100, tuple(cells)), stats=True, timeout=30)
    assert (found.status, found.stats["routings"] > 0) == ("solved", True)
