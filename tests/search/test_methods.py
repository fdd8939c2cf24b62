"""The classic methods of each puzzle's `solve`: in Python, as commands and as routes."""

import json
import pickle
import random
import subprocess
import sys
from itertools import pairwise
from xml.etree import ElementTree

import pytest

from examples.search_sudoku import PUZZLE
from rizume import cli, cube, numberlink, search, sudoku
from rizume.cube import operations as cube_routes
from rizume.errors import OptionError
from rizume.numberlink import operations as numberlink_routes
from rizume.numberlink.solving import classic
from rizume.operations.base import Work
from rizume.sudoku import operations as sudoku_routes
from tests.data import NO_SOLUTION
from tests.sudoku import reference

METHODS = "bfs", "dfs", "astar"
SMALL = "..3..2....1..3.."
BOARD = "1 . . 2\n. 3 . .\n. . . .\n1 3 2 ."
PUZZLES = {"sudoku": SMALL, "cube": "R U", "numberlink": BOARD}
RULES = [
    {"rule": "cage", "cells": [[1, 1], [1, 2], [2, 1]], "sum": 7},
    {"rule": "thermometer", "cells": [[4, 4], [3, 4], [3, 3]]},
    {"rule": "odd", "cells": [[2, 3]]},
    {"rule": "arrow", "cells": [[4, 1], [3, 1], [3, 2]]},
    {"rule": "renban", "cells": [[1, 3], [1, 4], [2, 4]]},
    {"rule": "anti-knight"},
    {"rule": "sandwich", "cell": [0, 2], "sum": 5},
]


@pytest.mark.parametrize("method", METHODS)
def test_sudoku_verdicts(method):
    verdict = sudoku.solve(PUZZLE, method=method)
    assert (verdict.status, [verdict.solution]) == ("unique", reference.solutions(PUZZLE, 2))
    assert sudoku.solve(NO_SOLUTION, method=method).status == "none"
    assert sudoku.solve(verdict.solution, method=method).status == "unique"
    assert sudoku.solve("66" + verdict.solution[2:], method=method).clashes
    several = sudoku.solve("." * 16, method=method, count=1000)
    assert (several.status, several.count) == ("multiple", 288)
    assert several.differences
    stopped = sudoku.solve(PUZZLE, method=method, max_nodes=9)
    assert (stopped.status, stopped.solution) == ("unknown", None)
    assert "after 9 nodes" in stopped.reason
    assert sudoku.solve(PUZZLE, method=method, timeout=1e-9).reason == "ran out of time"


def test_without_heuristics_sudoku_is_the_textbook_search():
    assert sudoku.solve(PUZZLE, method="dfs", heuristics="none", stats=True).stats == {
        "nodes": 1179,
        "widest_frontier": 55,
    }


def test_sudoku_variants_agree_with_the_default_solver():
    chance, statuses = random.Random(1), set()
    for _ in range(60):
        clues = ["."] * 16
        for cell in chance.sample(range(16), chance.randrange(3)):
            clues[cell] = chance.choice("1234")
        grid = sudoku.Grid.from_json({"puzzle": "".join(clues), "size": 4, "rules": chance.sample(RULES, 3)})
        options = {"method": chance.choice(METHODS), "heuristics": chance.choice(["none", "all", "places"])}
        statuses.add(status := sudoku.solve(grid).status)
        assert sudoku.solve(grid, **options).status == status
    assert statuses == {"none", "unique", "multiple"}


@pytest.mark.parametrize(("size", "metric"), [(3, "half"), (3, "quarter"), (2, "half"), (2, "quarter")])
def test_the_cube_in_python_agrees_with_the_native_searches(size, metric):
    options = {"size": size, "metric": metric, "to": "F", "stats": True}
    native = cube.solve("F L2 D'", method="bfs", **options)
    assert cube.solve("F L2 D'", method="bfs", max_nodes=10**5, **options).to_json() == native.to_json()
    for method in "bidirectional", "dfs", "astar":
        found = cube.solve("F L2 D'", method=method, max_moves=native.length, picture=True, **options)
        assert (found.status, found.length, found.method) == ("solved", native.length, method)
        short = cube.solve("F L2 D'", method=method, max_moves=native.length - 1, picture=True, **options)
        assert (short.status, short.lower_bound) == ("none", native.length)


def test_the_cube_claims_no_more_than_it_proved():
    found = cube.solve("U R", method="dfs", max_moves=4, metric="quarter")
    assert (found.length, found.optimal) == (4, False)
    for method in "bidirectional", *METHODS:
        for nodes in 1, 2, 19, 20, 21, 38:
            stopped = cube.solve("R U F", method=method, max_moves=9, max_nodes=nodes)
            assert stopped.status == "unknown" or stopped.length == 3
            assert stopped.lower_bound <= 3
    with pytest.raises(OptionError, match="can always be turned again"):
        cube.solve("R", method="dfs")


def test_numberlink_heuristics_can_be_chosen():
    def solved(**options):
        return numberlink.solve(BOARD, method="bfs", stats=True, **options)

    bare = solved(heuristics="none")
    assert bare.stats["nodes"] == solved().without["all"][0] > solved().stats["nodes"]
    assert list(solved(heuristics="taut, Reach").without) == ["reach", "taut", "all"]
    assert solved(heuristics=[], max_nodes=5).reason == "gave up after 5 nodes"
    assert "ran out of time" in solved(timeout=1e-9, picture=True).picture.svg()


def test_a_numberlink_state_shows_the_links_of_its_moves():
    board = numberlink.parse(BOARD)
    states, nodes = classic.SearchStates(board), []
    observer = search.Observer()
    observer.added = nodes.append
    classic.search(
        board, board.rules(False, False), 1, classic.Deadline(None), "dfs", ["constrained"], None, observer
    )
    for node in nodes:
        lines = [
            one.points for one in states.show(node.state, None).shapes if getattr(one.style, "rounded", 0)
        ]
        assert len({frozenset(link) for line in lines for link in pairwise(line)}) == node.depth


def test_a_result_travels_with_its_picture():
    for kind, puzzle in zip((sudoku, cube, numberlink), PUZZLES.values(), strict=True):
        result = kind.solve(puzzle, method="astar", picture=True)
        assert pickle.loads(pickle.dumps(result)).picture.html() == result.picture.html()
        with pytest.raises(OptionError, match="True or False"):
            kind.solve(puzzle, method="astar", picture="tree.svg")


@pytest.mark.parametrize("kind", PUZZLES)
def test_the_picture_is_an_output_like_any_other(kind, tmp_path, monkeypatch, capfd):
    def run(*options):
        return cli._run([kind, "solve", "in.html", *options]), "".join(capfd.readouterr())

    monkeypatch.chdir(tmp_path)
    noun = {"sudoku": "puzzle", "cube": "cube", "numberlink": "board"}[kind]
    value = numberlink.parse(BOARD).rows() if kind == "numberlink" else PUZZLES[kind]
    (tmp_path / "in.html").write_text(f"{json.dumps({noun: value})}\n" * 2, encoding="utf-8")
    for options, complaint in {
        "--picture a.svg": "needs a classic search",
        "--max-nodes 5": "needs a classic search",
        "--method bfs --picture a.png": "a .svg file",
        "--method bfs --picture in.html": "is an input",
        "--method bfs --picture a.svg -o a.svg": "two outputs",
        "--method bfs --picture a.html -o a-2.html": "two outputs",
        "--method bfs --picture no/a.svg": "does not exist",
        "--method bfs --picture a.svg -o out --resume": "cannot be resumed",
    }.items():
        status, said = run(*options.split())
        assert (status, complaint in said) == (2, True), said
    assert [path.name for path in tmp_path.iterdir()] == ["in.html"]
    assert run("--method", "bfs", "--picture", "a.svg", "--stats")[0] == 0
    assert ElementTree.parse("a-2.svg").getroot().tag.endswith("svg")
    assert run("--method", "astar", "--picture", "a.html", "--lang", "ja", "--max-nodes", "2")[0] == 1
    assert "A*探索" in (tmp_path / "a.html").read_text(encoding="utf-8")


def test_the_routes_draw_a_search():
    requests = {
        sudoku_routes: {"puzzle": SMALL},
        cube_routes: {"cube": "R"},
        numberlink_routes: {"board": BOARD},
    }
    for routes, request in requests.items():
        solve = next(one for one in routes.OPERATIONS if one.name == "solve")
        for format, start in ("svg", "<svg"), ("html", "<!doctype"):
            answer = solve.run(
                solve.check(request | {"method": "bfs", "picture": format, "stats": True}), Work(9)
            )
            assert answer["picture"].startswith(start)
            assert answer["stats"]["nodes"] > 1
        for wrong in {"picture": "svg"}, {"method": "optimal"}, {"method": "bfs", "picture": "png"}:
            with pytest.raises(OptionError):
                solve.run(solve.check(request | wrong), Work(9))


def test_a_plain_solve_loads_no_search():
    runs = "".join(f"cli._run([{kind!r}, 'solve', {text!r}]);" for kind, text in PUZZLES.items())
    script = f"import sys; from rizume import cli; {runs} sys.exit('rizume.search' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
