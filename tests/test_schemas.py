"""The shipped schemas are current, and describe all that the commands and the routes really give."""

import base64
import json
import subprocess
import sys
import zipfile
from functools import cache
from pathlib import Path
from random import Random

import openpyxl
import pytest
from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

import rizume
from rizume import numberlink, schemas, sudoku
from rizume.operations.base import Work
from rizume.operations.registry import operations
from tests.cli.walk import BOARD, COMMANDS, RUNS, call, folder as folder
from tests.data import EASY, EASY_SOLUTION, HARDEST, NO_SOLUTION, OTHER, ROOT, TWO_SOLUTIONS
from tests.numberlink.test_reasoning import NARROW
from tests.sudoku.layouts import SMALL_KILLER, clues_of, record_of
from tests.sudoku.rule_samples import entry, samples
from tools import schemas as tool

CORNERS = [(1, 1), (7, 7)]
NEARLY_FULL = "..." + EASY_SOLUTION[3:]
SUDOKU = [
    {"puzzle": NEARLY_FULL, "title": "First", "fields": {"level": "easy", "solution": EASY_SOLUTION[::-1]}},
    {"puzzle": NEARLY_FULL, "warnings": ["a rule was left out"]},
    {"puzzle": "." * 16, "size": 4, "diagonal": True},
    {"puzzle": "1234" + "." * 12, "size": 4, "regions": "AAABCABBCCDBCDDD"},
    {"puzzle": "55" + EASY[2:]},
    {"puzzle": NO_SOLUTION},
    {"puzzle": NEARLY_FULL, "placed": "2" + "." * 80, "candidates": [None, [6, 7]] + [None] * 79},
    {"puzzle": NEARLY_FULL, "placed": "6" + "." * 80},
    {"puzzle": "12" + "." * 14, "size": 4, "rules": [entry("greater", "11 12")]},
    SMALL_KILLER,
    record_of(CORNERS, clues_of(CORNERS, share=0.97)),
    {"puzzle": EASY, "size": 7, "title": "Unreadable", "fields": {"level": "hard"}},
]
OPEN_BOARD = "1 . .\n. . .\n. . 1\n"
BOARDS = f"# First\n{BOARD}\n{OPEN_BOARD}\n1 2\n2 1\n\n1 . .\n2 . 2\n"
SQUARES = (
    "2 7 6 / 9 5 1 / 4 3 8\n2 7 0 / 0 5 0 / 0 0 0\n0 0 0 / 0 5 0 / 0 0 0\n1 1 30 / 4 5 6 / 7 8 9\n1 2 / 3\n"
)
MIXED = "mixed.jsonl sheets.zip nested.json"
LATE = "--timeout 1e-9"
EVERY_STATUS = "unique multiple none invalid"

MORE_RUNS = [
    *((f"sudoku {verb}", MIXED, EVERY_STATUS) for verb in ("solve", "explain", "hint", "tables", "rate")),
    *((f"sudoku {verb}", MIXED, EVERY_STATUS) for verb in ("audit", "canonical", "convert")),
    *((f"sudoku {verb}", f"slow.json {LATE}", "unknown") for verb in ("solve", "explain", "hint", "rate")),
    *((f"sudoku {verb}", f"slow.json {LATE}", "unknown") for verb in ("audit", "tables", "convert")),
    ("sudoku disguise", f"{MIXED} -n 2 --seed 1", EVERY_STATUS),
    ("sudoku check", "mixed.jsonl", "wrong invalid"),
    ("sudoku check", f"{NEARLY_FULL} r1c1=6,r0c1=2", "wrong"),
    ("sudoku solve", "rules.jsonl", "multiple"),
    ("sudoku solve", f"{TWO_SOLUTIONS} --count 5", "multiple"),
    ("sudoku hint", "marks.json --all --notation eureka", "unique"),
    ("sudoku verify", "traces.jsonl", "unique invalid"),
    ("sudoku audit", f"{TWO_SOLUTIONS} sheets.zip nested.json nested.json", "multiple"),
    ("sudoku convert", "mixed.jsonl --to sdm", "unique invalid"),
    ("sudoku convert", "mixed.jsonl --to svg -o pictures", "unique invalid"),
    ("sudoku scale", "points", ""),
    ("sudoku calibrate", "graded.txt -o -", ""),
    ("sudoku generate", "--size 4 --rules killer --seed 1", "unique"),
    ("sudoku generate", "--like book.txt --seed 1", "unique"),
    ("sudoku generate", "--from 2027-01-01 --days 2 --seed 1", "unique"),
    ("sudoku adjust", f"mixed.jsonl {LATE} --seed 1", "invalid"),
    ("sudoku adjust", f"{TWO_SOLUTIONS} --scale points --seed 1", "unique"),
    ("sudoku adjust", "killer.json --level 2-13 --scale points --seed 1 --timeout 1", ""),
    ("numberlink solve", "all.txt boards.txt --unique --stats", EVERY_STATUS),
    ("numberlink solve", "all.txt --method astar --stats --fill", "solved none"),
    ("numberlink solve", f"all.txt {LATE}", "unknown"),
    *((f"numberlink {verb}", "all.txt", EVERY_STATUS) for verb in ("explain", "hint", "rate", "audit")),
    ("numberlink explain", "supposing.txt", "unique"),
    ("numberlink verify", "links.txt all.txt", "unique invalid"),
    ("numberlink generate", "--size 5 --level 1 --seed 1", "unique"),
    ("numberlink check", "all.txt answers.txt", "solved wrong invalid"),
    ("numberlink convert", "all.txt answers.txt", "invalid"),
    ("numberlink convert", "all.txt --to url", "invalid"),
    ("cube solve", "turns.txt --method bidirectional --stats --max-moves 2", "solved none invalid"),
    ("cube solve", f"RUFDLBRU --method bfs {LATE}", "unknown"),
    ("cube solve", "RU --size 2 --stats", "solved"),
    ("cube show", "turns.txt cubes.txt", "valid invalid"),
    ("magic generate", "4 --puzzle --pandiagonal --seed 1", "unique"),
    ("magic complete", "partial.txt", EVERY_STATUS),
    ("magic check", "partial.txt squares.txt --associative", "magic not-magic invalid"),
    ("magic count", f"5 --associative {LATE}", "unknown"),
    ("book", "repeats.toml", ""),
]
"""A command, its arguments, and statuses that must come up."""

SMALL = {"puzzle": NEARLY_FULL}
COLLECTION = {"text": "\n".join(map(json.dumps, SUDOKU))}
GRADED = "\n".join(
    (ROOT / "tests" / "stored" / "ratings" / "puzzles.txt").read_text(encoding="utf-8").split()[:12]
)
REQUESTS = {
    "book/read": [{"spec": "seed = 1"}, {"spec": "title = Spring"}],
    "book/preview": [{"values": {"chapter": [{"count": count, "size": 4}], "cover": {}}} for count in (0, 1)],
    **{
        f"sudoku/{verb}": [SMALL, SMALL_KILLER, *SUDOKU[2:9]]
        for verb in ("solve", "rate", "hint", "canonical")
    },
    "sudoku/disguise": [SMALL | {"n": 2}, SMALL_KILLER],
    "sudoku/check": [SMALL | {"answer": EASY_SOLUTION}, SMALL | {"moves": [[1, 1, 2]]}, SUDOKU[6]],
    "sudoku/read": [COLLECTION],
    "sudoku/ratings": [COLLECTION],
    "sudoku/board": [SMALL, {"puzzle": "." * 81, "rules": [*samples(Random(1), 9).values()]}],
    "sudoku/explain": [SMALL, SMALL_KILLER | {"proofs": False}],
    "sudoku/step": [SMALL | {"index": 0, "fold": True}, SMALL | {"index": 3}],
    "sudoku/tables": [SUDOKU[2], SMALL | {"svg": False}],
    "sudoku/verify": [{"trace": {**SMALL, "steps": []}}],
    "sudoku/convert": [COLLECTION | {"to": "sdk"}, COLLECTION | {"to": "xlsx"}],
    "sudoku/generate": [{"size": 4, "seed": 1}],
    "sudoku/adjust": [{"puzzle": TWO_SOLUTIONS, "scale": "points", "seed": 1}],
    "sudoku/audit": [COLLECTION],
    "sudoku/calibrate": [{"text": GRADED}],
    "numberlink/audit": [
        {"text": "1 . 1\n2 . 2\n\n2 . 2\n1 . 1\n\n1 . 1\n. . .\n\n1 . .\n. . ."},
        {"text": '{"board": [[1, 1]], "number": 7, "no_touch": true, "fill": true}'},
    ],
    "numberlink/read": [{"data": base64.b64encode(BOARDS.encode()).decode()}],
    "numberlink/solve": [{"board": OPEN_BOARD, "unique": True}, {"board": "1 2\n2 1"}],
    "numberlink/check": [{"board": BOARD, "answer": "1 1 1\n2 . 2"}],
    "numberlink/explain": [{"board": BOARD, "svg": True}],
    "numberlink/hint": [
        {"board": BOARD, "lines": [[[1, 1], [1, 2]]]},
        {"board": BOARD, "lines": "1 1 1\n2 1 2"},
    ],
    "numberlink/verify": [{"trace": numberlink.explain(BOARD).to_json()}],
    "numberlink/rate": [{"board": BOARD}, {"board": OPEN_BOARD}],
    "numberlink/generate": [{"size": 5, "seed": 1}],
    "cube/solve": [{"cube": "R U", "size": 2}],
    "cube/scramble": [{"size": 2, "seed": 1}],
    "magic/generate": [{"order": 4, "puzzle": True, "seed": 1}],
    "book": [{"spec": "[[chapter]]\ncount = 1\n", "seed": 1}],
}
"""Any other route gets its own example."""


def closed(schema):
    """With undeclared fields forbidden."""
    if isinstance(schema, list):
        return list(map(closed, schema))
    if not isinstance(schema, dict):
        return schema
    found = {key: closed(value) for key, value in schema.items()}
    return found | {"additionalProperties": False} if "properties" in found else found


@cache
def exact(name):
    return Draft202012Validator(closed(rizume.schema(name)))


def check(validator, record):
    if error := best_match(validator.iter_errors(record)):
        causes = [f"{one.json_path}: {one.message[:200]}" for one in error.context or [error]]
        pytest.fail(f"{causes}\nin {json.dumps(record)[:500]}")


def as_sent(record):
    return json.loads(json.dumps(record))


@cache
def texts():
    hint, killer = (sudoku.hint(one).to_json() for one in (EASY, sudoku.Grid.from_json(SMALL_KILLER)))
    rules = [{"puzzle": "." * 36, "size": 6, "rules": [one]} for one in samples(Random(2), 6).values()]
    lines = {
        "mixed.jsonl": SUDOKU,
        "rules.jsonl": rules,
        "traces.jsonl": [hint, hint | {"puzzle": OTHER}, killer, SMALL],
        "nested.json": [{"book": {"puzzles": [NEARLY_FULL, NEARLY_FULL]}}],
        "slow.json": [{"puzzle": "." * 81, "rules": [entry("anti-knight"), entry("non-consecutive")]}],
        "killer.json": [SMALL_KILLER],
        "marks.json": [{"puzzle": EASY_SOLUTION[:63] + EASY[63:]}],
    }
    return {name: "\n".join(map(json.dumps, values)) for name, values in lines.items()} | {
        "graded.txt": f"{GRADED}\n{NEARLY_FULL}\n{TWO_SOLUTIONS}\n{EASY[1:]}\n",
        "supposing.txt": NARROW,
        "all.txt": BOARDS,
        "turns.txt": "R U\nR U F\nR Q\n",
        "partial.txt": SQUARES,
        "repeats.toml": '[[chapter]]\nfile = "p.txt"\n' * 2,
    }


@pytest.fixture
def printed(folder, capsys):
    for name, text in texts().items():
        Path(name).write_text(text, encoding="utf-8")
    book = openpyxl.Workbook()
    for row in (["title", "puzzle", "page"], ["One", NEARLY_FULL, 1], ["Two", EASY[1:], 2]):
        book.active.append(row)
    book.create_sheet("More").append([NEARLY_FULL])
    book.save("sheets.xlsx")
    with zipfile.ZipFile("sheets.zip", "w") as archive:
        archive.write("sheets.xlsx")
        archive.write("nested.json")

    def run(*arguments):
        call(*arguments, "--json")
        out, errors = capsys.readouterr()
        assert out, errors
        return [json.loads(line) for line in out.splitlines()]

    return run


def test_the_files_are_current():
    shipped = {path: path.read_text(encoding="utf-8") for path in schemas.FOLDER.glob("*.json")}
    texts = tool.files()
    stale = [path.name for path in {*shipped, *texts} if shipped.get(path) != texts.get(path)]
    assert not stale, "run python -m tools.schemas"


def test_every_command_has_a_valid_schema():
    assert rizume.schema_names() == sorted(COMMANDS)
    every = [rizume.schema(name) for name in COMMANDS]
    # Most definitions stand in several files, and checking one is slow.
    parts = {json.dumps(part): part for one in every for part in (*one.pop("$defs", {}).values(), one)}
    for part in parts.values():
        Draft202012Validator.check_schema(part)
    assert {one["$schema"] for one in every} == {Draft202012Validator.META_SCHEMA["$id"]}


@pytest.mark.parametrize(
    ("name", "arguments", "statuses"), [*((*run, "") for run in RUNS.items()), *MORE_RUNS]
)
def test_a_command_prints_just_what_its_schema_says(printed, name, arguments, statuses):
    records = printed(name, arguments)
    for record in records:
        check(exact(name), record)
    assert {record.get("status") for record in records} >= set(statuses.split())


def test_hard_steps_and_every_kind_of_inference():
    hard = sudoku.explain(HARDEST).steps
    nested = min((one for one in hard if one.depth > 1), key=lambda one: one.trials)
    killer = next(sudoku.generate(rules="killer", seed=1)).grid
    paths = [hard, *(sudoku.explain(one).steps for one in (killer, *GRADED.split()))]
    steps = [nested, *{step.technique: step for path in paths for step in path if step.depth < 2}.values()]
    record = as_sent(sudoku.explain(NEARLY_FULL).to_json() | {"steps": [one.to_json() for one in steps]})
    check(exact("sudoku explain"), record)
    wanted = ("empty", "cover", "suppose", "fillings", "of", "under", "escape", "lines", "strong", "items")
    assert [word for word in wanted if f'"{word}"' not in json.dumps(record)] == []


@pytest.mark.parametrize("name", operations())
def test_a_route_answers_just_what_its_description_says(name):
    operation = operations()[name]
    validator = Draft202012Validator(closed(tool.schema_of(operation.response)))
    for body in REQUESTS.get(name, [operation.example()]):
        answer = as_sent(operation.run(operation.check(body), Work(60)))
        check(validator, answer)


def changed(value, path, new):
    """None in the path removes the field before it."""
    key, *rest = path
    if rest == [None]:
        return {name: one for name, one in value.items() if name != key}
    value = value.copy()
    value[key] = changed(value[key], rest, new) if rest else new
    return value


@pytest.mark.parametrize(
    ("path", "new"),
    [
        (["status"], "solved"),
        (["puzzle"], None),
        (["steps", None], None),
        (["line"], "1"),
        (["steps", 0, "place", 0], [1, 2]),
        (["steps", 0, "place", 0], [0, 1, 2]),
        (["steps", 0, "markup", "cells"], [[1, 2, 3]]),
        (["steps", 0, "markup", "houses"], [[3, "row"]]),
        (["steps", 0, "message", "outcome", "key", None], None),
        (["steps", 0, "proof", 0, "rule"], "guess"),
        (["steps", 0, "proof", 0, "in"], ["row", 1]),
        (["steps", 0, "outline"], [{"text": "a", "lines": [{}]}]),
    ],
)
def test_a_corrupted_record_is_rejected_and_a_further_field_is_not(path, new):
    shipped, record = Draft202012Validator(rizume.schema("sudoku hint")), as_sent(sudoku.hint(EASY).to_json())
    later = changed(record, ["steps", 0, "new"], 1)
    assert (shipped.is_valid(later), exact("sudoku hint").is_valid(later)) == (True, False)
    assert not shipped.is_valid(changed(record, path, new))


def test_the_command_python_and_the_route_agree(capsys, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    served = operations()["schemas"].run({}, Work(60))["schemas"]
    assert (call("schema"), capsys.readouterr().out.splitlines()) == (0, list(served))
    assert call("schema sudoku hint") == 0
    assert json.loads(capsys.readouterr().out) == rizume.schema("sudoku hint") == served["sudoku hint"]
    assert call("schema sudoku hnit") == 2
    assert "did you mean sudoku hint" in capsys.readouterr().err


def test_no_command_loads_the_types():
    program = "import sys, tests.cli.walk; print('rizume.core.record_types' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True, cwd=ROOT) == "False\n"
