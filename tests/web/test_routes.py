import base64
import io
import json
from functools import cache

import magiccube
import openpyxl
import pdfplumber
import pytest
from hypothesis import given, settings, strategies as st
from pydantic import TypeAdapter

from rizume import ParseError
from rizume.operations.base import Work
from rizume.operations.registry import operations
from tests.cli import shell
from tests.sudoku.layouts import SMALL_KILLER, SMALL_SOLUTION, clues_of, record_of, solution_of
from tests.web.serving import PUZZLE, serving

SOLUTION = "264785193318694275759321486582473619691258347473916528847532961936147852125869734"
BOARD = [[1, 0, 2], [0, 0, 0], [1, 0, 2]]
OPERATIONS = operations().values()


@pytest.fixture(scope="module")
def client():
    with serving(workers=1) as client:
        yield client


@cache
def adapter(name):
    return TypeAdapter(operations()[name].response)


def described(name, record):
    """Fails unless the record is what the OpenAPI description promises."""
    adapter(name).validate_json(json.dumps(record), strict=True)
    return record


def ask(client, name, **body):
    return described(name, client.ask(name, **body))


def result(client, name, **body):
    job = client.finish(name, **body)
    assert job["state"] == "done", job
    return described(name, job["result"]), {key: client.get(url).content for key, url in job["files"].items()}


def run_here(name, **body):
    """As a job would, without the start of its process."""
    operation = operations()[name]
    return operation.run(operation.check(body), Work(60))


def holds(whole, part):
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


@pytest.mark.parametrize("verb", ["solve", "rate", "hint", "explain", "tables", "canonical"])
def test_a_route_gives_its_commands_record(client, verb):
    [record] = shell.records("sudoku", verb, PUZZLE)
    record.pop("line", None)
    assert holds(ask(client, f"sudoku/{verb}", puzzle=PUZZLE), record)


def test_a_puzzle_may_have_rules_and_grids(client):
    solved = ask(client, "sudoku/solve", **SMALL_KILLER)
    assert (solved["solution"], solved["rules"]) == (SMALL_SOLUTION, SMALL_KILLER["rules"])
    corners = [(1, 1), (1, 4), (4, 1), (4, 4)]
    butterfly = record_of(corners, clues_of(corners, share=0.8))
    solved = ask(client, "sudoku/solve", **butterfly)
    assert (solved["solution"], solved["grids"]) == (
        record_of(corners, solution_of(corners))["puzzle"],
        butterfly["grids"],
    )
    assert ask(client, "sudoku/solve", puzzle=butterfly["puzzle"], layout="butterfly") == solved
    for fault in ({"layout": "twin"}, {"grids": [[1], [7, 7]]}, {"rules": [{"rule": "cage"}]}):
        assert client.post("/api/sudoku/solve", json=butterfly | fault).status_code == 422


def test_a_board_states_each_rule_as_constraints(client):
    rules = [
        SMALL_KILLER["rules"][0],
        {"rule": "odd", "cells": [[1, 2]]},
        {"rule": "greater", "cells": [[4, 4], [4, 3]]},
    ]
    board = ask(client, "sudoku/board", **SMALL_KILLER | {"rules": rules})
    assert len(board["sentences"]) == 3
    assert board["constraints"] == {
        "distinct": [[0, 4]],
        "allowed": [{"cells": [1], "digits": 0b0101}],
        "pairs": [{"cells": [15, 14], "partners": [0, 0b1, 0b11, 0b111]}],
        "sums": [{"cells": [0, 4], "total": 4, "weights": []}],
        "tables": [],
    }


def test_a_hint_follows_the_game_and_finds_its_mistakes(client):
    first = ask(client, "sudoku/hint", puzzle=PUZZLE)["steps"][0]
    assert first["svg"]["nudge"] != first["svg"]["step"]
    ((row, column, digit),) = first["place"]
    at = 9 * (row - 1) + column - 1

    def after(digit):
        return ask(client, "sudoku/hint", puzzle=PUZZLE, placed=f"{'.' * at}{digit}".ljust(81, "."))

    assert after(digit)["steps"][0]["place"] != first["place"]
    assert after(digit % 9 + 1)["mistakes"] == [[row, column, digit % 9 + 1]]


def test_a_walk_follows_the_path_to_the_solution(client):
    trace = ask(client, "sudoku/explain", puzzle=PUZZLE)
    assert ask(client, "sudoku/verify", trace=trace)["solved"]
    steps = ask(client, "sudoku/explain", puzzle=PUZZLE, proofs=False)["steps"]
    assert holds(trace["steps"], steps)
    stop = ask(client, "sudoku/step", puzzle=PUZZLE, index=7)
    assert stop["step"] == steps[7]
    assert list(stop["tables"]["svg"]) == ["cells", "blocks", "rows", "columns"]
    end = ask(client, "sudoku/step", puzzle=PUZZLE, index=len(steps))
    assert "".join(map(max, PUZZLE, end["placed"])) == SOLUTION
    client.ask("sudoku/step", 422, puzzle=PUZZLE, index=len(steps) + 1)


def test_each_request_has_its_language(client):
    def nudge(**how):
        return client.post("/api/sudoku/hint", json={"puzzle": PUZZLE}, **how).json()["steps"][0]["nudge"]

    japanese = nudge(params={"lang": "ja"})
    assert not japanese.isascii()
    assert nudge(headers={"accept-language": "fr, ja-JP;q=0.8, en;q=0.5"}) == japanese
    assert nudge().startswith("Look at")
    assert client.post("/api/sudoku/hint?lang=ja", json={}).json()["reason"] == "puzzle がありません"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
def test_a_file_is_read_in_any_encoding(client, encoding):
    data = base64.b64encode(f"題名,puzzle\r\n一番,{PUZZLE}\r\n二番,123\r\n".encode(encoding)).decode()
    sound, broken = ask(client, "sudoku/read", data=data, diagonal=True)["records"]
    assert holds(sound, {"puzzle": PUZZLE, "diagonal": True, "line": 2, "fields": {"題名": "一番"}})
    assert holds(broken, {"status": "invalid", "line": 3})


def test_a_workbook_goes_out_and_comes_back(client):
    data = ask(client, "sudoku/convert", text=PUZZLE, to="xlsx")["data"]
    assert any(
        PUZZLE in row for row in openpyxl.load_workbook(io.BytesIO(base64.b64decode(data))).active.values
    )
    assert ask(client, "sudoku/read", data=data)["records"][0]["puzzle"] == PUZZLE


def test_puzzles_are_made_in_a_pattern_and_audited(client):
    pattern = "".join("." if cell == "." else "X" for cell in PUZZLE)
    made, files = result(client, "sudoku/generate", n=2, pattern=pattern, seed=1)
    for record in made["records"]:
        assert [cell == "." for cell in record["puzzle"]] == [cell == "." for cell in pattern]
    found, files = result(client, "sudoku/audit", text=files["puzzles.txt"].decode() * 2)
    assert found["counts"] == {"duplicate": 2}
    assert len(files["cleaned.csv"].splitlines()) == 3


def test_no_text_is_taken_for_a_path(client, tmp_path):
    # Each file would be accepted, if it were opened.
    (book := tmp_path / "book.txt").write_text(PUZZLE, encoding="utf-8")
    (board := tmp_path / "board.txt").write_text(json.dumps(BOARD), encoding="utf-8")
    assert client.finish("sudoku/generate", pattern=str(book))["error"]["error"] == "unreadable"
    for name, body in [
        ("sudoku/generate", {"exclude": str(book)}),
        ("numberlink/generate", {"exclude": str(board)}),
        ("book", {"spec": f"[[chapter]]\nfile = {json.dumps(str(book))}\n"}),
    ]:
        with pytest.raises(ParseError):
            run_here(name, **body)
    assert run_here("sudoku/audit", text=str(book))["counts"] == {"invalid": 1}
    assert ask(client, "sudoku/read", text=str(book))["records"][0]["puzzle"] is None
    client.ask("sudoku/solve", 422, puzzle=str(book))
    assert "scale_file" in client.ask("sudoku/rate", 422, puzzle=PUZZLE, scale_file=str(book))["reason"]


def test_numberlink_shows_a_second_solution(client):
    found = ask(client, "numberlink/solve", board=BOARD, unique=True)
    assert found["status"] == "multiple"
    assert found["svg"] != found["other_svg"]
    assert ask(client, "numberlink/check", board=BOARD, answer=found["other_paths"])["valid"]
    assert not ask(client, "numberlink/check", board=BOARD, answer={"1": found["paths"]["1"]})["valid"]
    url = ask(client, "numberlink/convert", board=BOARD, to="url")["text"]
    assert ask(client, "numberlink/read", text=url)["records"][0]["board"] == BOARD
    (made,) = result(client, "numberlink/generate", size="6x5")[0]["records"]
    assert ask(client, "numberlink/solve", board=made["board"], unique=True)["status"] == "unique"


def test_a_cubes_states_are_those_of_another_simulator(client):
    scramble, real = "R U2 F' D L", magiccube.Cube(3)
    real.rotate(scramble)
    found = ask(client, "cube/solve", cube=scramble)
    assert found["states"][0] == ask(client, "cube/show", cube=scramble)["stickers"]
    for move, state in zip(found["moves"].split(), found["states"][1:], strict=True):
        real.rotate(move)
        assert state == real.get_kociemba_facelet_positions()
    assert real.is_done()
    small = ask(client, "cube/scramble", size=2, seed=3)
    assert ask(client, "cube/show", cube=small["scramble"], size=2)["cube"] == small["cube"]


def test_magic_squares(client):
    square = ask(client, "magic/make", order=5)["square"]
    assert {sum(line) for line in [*square, *zip(*square, strict=True)]} == {65}
    assert ask(client, "magic/check", square=square)["valid"]
    assert ask(client, "magic/complete", square=[[0] * 5, *square[1:]])["solution"] == square


@pytest.mark.slow
def test_a_book_is_downloaded_with_its_table(client):
    facts, files = result(client, "book", spec='title = "<b>Ours"\n[[chapter]]\ncount = 2\n', seed=1)
    with pdfplumber.open(io.BytesIO(files["book.pdf"])) as pdf:
        assert len(pdf.pages) == facts["pages"]
        assert "<b>Ours" in pdf.pages[0].extract_text()
    assert len(files["book.csv"].splitlines()) == 3
    assert client.finish("book", spec='title = "x"\npapre = "A4"')["error"]["line"] == 2


def test_the_description_types_every_route(client):
    paths = client.get("/openapi.json").json()["paths"]
    for one in OPERATIONS:
        (route,) = paths[f"/api/{'' if one.direct else 'jobs/'}{one.name}"].values()
        assert (
            "$ref"
            in route["responses"]["200" if one.direct else "202"]["content"]["application/json"]["schema"]
        )
        assert ("requestBody" in route) == bool(one.request)
    assert client.get("/docs").status_code == 404


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(st.characters(), max_size=20) | st.just(PUZZLE),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=5,
)
QUICK = [one for one in OPERATIONS if one.direct and one.request and one.name != "cube/scramble"]


@settings(max_examples=150)
@given(st.sampled_from(QUICK), st.data())
def test_any_value_gets_an_answer_or_a_reason(client, operation, data):
    body = operation.example() | {data.draw(st.sampled_from(list(operation.options))): data.draw(VALUES)}
    response = client.post(
        f"/api/{operation.name}", content=json.dumps(body), headers={"content-type": "application/json"}
    )
    if response.status_code == 200:
        described(operation.name, response.json())
    else:
        assert response.status_code == 422
        assert response.json()["reason"]
