"""A warm hint from the JavaScript package in Node, against the native engine. Run `make site` first.

python -m bench.browser
"""

import argparse
import json
import random
import statistics
import subprocess
import time
from pathlib import Path

from bench.timing import check, print_header, print_row
from bench.web import positions
from rizume.operations.base import Work
from rizume.operations.registry import operation_named

# Each line is a list of requests. The time takes in the way to the worker and back.
_CLIENT = """
import { createInterface } from "node:readline";
const rizume = await (await import(process.argv[1])).load();
for await (const line of createInterface({ input: process.stdin })) {
  const [requests, answers, started] = [JSON.parse(line), [], performance.now()];
  for (const request of requests) answers.push(await rizume.call("sudoku/hint", request));
  console.log(JSON.stringify([(performance.now() - started) / 1000, answers]));
}
"""
_AT_A_TIME = 50


def native(requests: list[dict]) -> tuple[float, list[dict]]:
    """The route's own function, with no server, process or JSON in the way."""
    hint, started = operation_named("sudoku/hint"), time.perf_counter()
    answers = [hint.run(hint.check(request), Work(10)) for request in requests]
    return time.perf_counter() - started, answers


def race(node: subprocess.Popen[str], requests: list[dict]) -> tuple[float, float]:
    """The seconds of each side. They take turns, so that both meet the same load."""
    totals = [0.0, 0.0]
    for start in range(0, len(requests), _AT_A_TIME):
        some = requests[start : start + _AT_A_TIME]
        ours, expected = native(some)
        print(json.dumps(some), file=node.stdin, flush=True)
        theirs, answers = json.loads(node.stdout.readline())
        check(answers == json.loads(json.dumps(expected)), "an answer differs from the native one")
        totals = [totals[0] + ours, totals[1] + theirs]
    return totals[0], totals[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--package", type=Path, default=Path("build/js"))
    parser.add_argument("--hints", type=int, default=500, help="in each of three rounds")
    options = parser.parse_args()
    games = [game for game, _ in positions()]
    random.Random(1).shuffle(games)
    command = [
        "node",
        "--input-type=module",
        "-e",
        _CLIENT,
        (options.package / "index.mjs").resolve().as_uri(),
    ]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as node:
        race(node, games[-_AT_A_TIME:])
        print_header("Hint", "Native, ms", "JavaScript, ms", "Ratio")
        for name, svg in (("With pictures", True), ("Without", False)):
            requests = [game | {"svg": svg} for game in games[: options.hints]]
            rounds = [race(node, requests) for _ in range(3)]
            ours, theirs = (
                statistics.median(side) * 1000 / len(requests) for side in zip(*rounds, strict=True)
            )
            print_row(name, f"{ours:.2f}", f"{theirs:.2f}", f"{theirs / ours:.1f}")


if __name__ == "__main__":
    main()
