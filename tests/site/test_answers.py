"""The package gives the native engine's answers and files."""

import base64
import json
from hashlib import sha256

import pytest

from rizume import numberlink, sudoku
from rizume.errors import RizumeError
from rizume.operations.base import Work
from rizume.operations.registry import operations
from rizume.wording import language
from tests.data import DATA, HARDEST
from tests.site.node import run_node

pytestmark = pytest.mark.site

BOOK = """
title = "Spring"
paper = "6x9"
[cover]
[[chapter]]
count = 3
level = 4
[[chapter]]
count = 1
rules = "killer"
[[chapter]]
count = 1
layout = "samurai"
"""
ORDERS = [
    *({"level": level} for level in (1, 3, 5, 7, 9, 10)),
    *({"rules": rule} for rule in ("killer", "thermometer", "kropki", "arrow", "anti-knight")),
    {"size": 6, "regions": "random"},
    {"size": 16},
    {"diagonal": True},
    {"layout": "samurai"},
    {"minimal": True, "unrated": True, "n": 40},
]
NEEDS_MORE = {"sudoku/calibrate"}
"""Routes that a browser refuses."""

_ASK = """
    const { createHash } = await import("node:crypto");
    const answers = [];
    for (const [name, request, language] of given) {
        const { result, error, files } = await rizume.start(name, request, { language }).ended;
        for (const file in files) files[file] = createHash("sha256").update(files[file]).digest("hex");
        answers.push(error ? error.message : [result, files]);
    }
    return answers;
"""


def native(name, request, code):
    operation, work = operations()[name], Work(3600)
    try:
        with language(code):
            result = operation.run(operation.check(request), work)
    except RizumeError as error:
        return str(error)
    files = {name: sha256(file.data).hexdigest() for name, file in work.files.items()}
    return [json.loads(json.dumps(result)), files]


def without_times(value):
    if isinstance(value, dict):
        return {key: without_times(item) for key, item in value.items() if key != "seconds"}
    return list(map(without_times, value)) if isinstance(value, list) else value


def compare(requests, *, may_refuse=False):
    requests = [(name, request, ("en", "ja")[at % 2]) for at, (name, request) in enumerate(requests)]
    answers = run_node(_ASK, requests)
    for asked, answer in zip(requests, answers, strict=True):
        assert without_times(answer) == without_times(native(*asked)), str(asked)[:300]
        assert may_refuse or not isinstance(answer, str), answer


def test_every_route():
    puzzle, board = operations()["sudoku/hint"].example()["puzzle"], "1 . 2\n. . .\n1 . 2"
    collection = {"text": f"{puzzle}\n{puzzle[::-1]}\n55{puzzle[2:]}"}
    more = {
        **dict.fromkeys(("sudoku/read", "sudoku/ratings", "sudoku/audit", "sudoku/convert"), collection),
        "numberlink/read": {"text": board},
        "numberlink/audit": {"text": board},
        "sudoku/verify": {"trace": sudoku.explain(puzzle).to_json()},
        "sudoku/check": {"answer": puzzle},
        "sudoku/adjust": {"level": 3},
        "sudoku/share": {"formats": ["sudokupad"], "svg": True},
        "numberlink/verify": {"trace": numberlink.explain(board).to_json()},
        "numberlink/check": {"answer": "1 1 2\n1 1 2\n1 2 2"},
        "book/read": {"spec": BOOK},
        "book/preview": {"spec": BOOK},
        "book": {"spec": BOOK},
    }
    compare(
        (name, one.example() | ({"seed": 7} if "seed" in one.options else {}) | more.get(name, {}))
        for name, one in operations().items()
        if name not in NEEDS_MORE
    )


def test_sudoku_of_every_kind():
    requests = []
    for order in ORDERS:
        requests.append(("sudoku/generate", order | {"seed": 11}))
        puzzle = {"puzzle": json.dumps(next(sudoku.generate(**order, seed=11)).grid.to_json())}
        requests += [(f"sudoku/{name}", puzzle) for name in ("solve", "rate", "hint", "explain")]
        if "level" in order:
            requests += [("sudoku/explain", puzzle | {"short": True}), ("sudoku/canonical", puzzle)]
    compare(requests)


def test_numberlink_of_many_sizes():
    requests = []
    for size in (5, 8, 10, 14):
        requests.append(("numberlink/generate", {"size": size, "seed": 5}))
        board = {"board": numberlink.convert(next(numberlink.generate(size=size, seed=5)).board, "grid")}
        requests += [(f"numberlink/{name}", board) for name in ("hint", "explain", "rate")]
        requests.append(("numberlink/solve", board | {"unique": True}))
    compare(requests)


def test_the_sat_solver():
    rows = ["." * 8] * 8
    rows[0], rows[3], rows[6], rows[7] = ".1......", "3..3....", ".....2..", ".2....1."
    request = {"board": "\n".join(map(" ".join, rows)), "fill": True, "unique": True, "stats": True}
    found = run_node("return rizume.call('numberlink/solve', given)", request)
    assert (found["status"], native("numberlink/solve", request, "en")[0]["status"]) == ("none", "none")
    assert found["stats"]["conflicts"] > 0


def test_the_deepest_searches_fit_the_stack():
    wide = "\n".join(["1" + " ." * 198 + " 1", *[" ".join("." * 200)] * 199])
    compare(
        [
            *((f"sudoku/{name}", {"puzzle": HARDEST}) for name in ("hint", "explain", "rate")),
            ("sudoku/solve", {"puzzle": "." * 625}),
            ("numberlink/solve", {"board": wide}),
            ("magic/generate", {"order": 12, "seed": 1}),
        ]
    )


def test_books_in_both_languages():
    compare([("book", {"seed": 7}), ("book", {"seed": 7})])


def test_files_as_people_bring_them():
    if not (DATA / "brought").is_dir():
        pytest.skip("no reference data")
    paths = [path for path in sorted((DATA / "brought").iterdir()) if path.suffix != ".npy"]
    kinds = ("numberlink" if path.name.startswith("link") else "sudoku" for path in paths)
    files = ({"data": base64.b64encode(path.read_bytes()).decode()} for path in paths)
    compare([(f"{kind}/read", file) for kind, file in zip(kinds, files, strict=True)], may_refuse=True)
