"""How long a hint takes from `rizume serve` under many clients, alone and beside long jobs.

python -m bench.web
"""

import argparse
import json
import random
import signal
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil

from bench.timing import check, print_header, print_row
from rizume import sudoku

_LONG_JOBS = [
    ("sudoku/generate", {"n": 1000, "level": 10}),
    ("book", {"spec": "[[chapter]]\ncount = 1000\nlevel = 9\n"}),
]


def ask(connection: HTTPConnection, method: str, path: str, body: object = None) -> dict:
    connection.request(
        method, f"/api/{path}", body and json.dumps(body), {"Content-Type": "application/json"}
    )
    response = connection.getresponse()
    record = json.load(response)
    check(response.status in (200, 202), f"{path}: {record}")
    return record


def positions() -> list[tuple[dict, str]]:
    """Every position on the paths through 40 puzzles of levels 1 to 10, each with its solution."""
    return [
        (step.grid.to_json(), puzzle.solution)
        for puzzle in sudoku.generate(40, level="1-10", seed=1)
        for step in sudoku.explain(puzzle.grid).steps
    ]


def play(address: str, games: list[tuple[dict, str]], hints: int, seed: int) -> list[float]:
    """One client, which asks again as soon as it has an answer."""
    seconds = []
    with closing(HTTPConnection(address)) as connection:
        for game, solution in random.Random(seed).choices(games, k=hints):
            started = time.perf_counter()
            (step,) = ask(connection, "POST", "sudoku/hint", game)["steps"]
            seconds.append(time.perf_counter() - started)
            for kind in ("place", "remove"):
                for row, column, digit in step[kind]:
                    check((solution[9 * row + column - 10] == str(digit)) == (kind == "place"), step["text"])
            check(("svg" in step) == game.get("svg", True), "pictures other than were asked for")
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=20)
    parser.add_argument("--hints", type=int, default=50, help="for each client")
    options, games = parser.parse_args(), positions()
    command = [sys.executable, "-m", "rizume", "serve", "--port", "0", "--lang", "en"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = urlsplit(
                next(word for word in server.stdout.readline().split() if "://" in word)
            ).netloc
            print_header(
                "Hints", "A second", "Median, ms", "95th percentile, ms", "Server's CPU, ms", "Cores it got"
            )
            bare = [(game | {"svg": False}, solution) for game, solution in games]
            for name, orders, asked in (
                ("With pictures", [], games),
                ("The same, beside an order and a book", _LONG_JOBS, games),
                ("Without pictures, beside the same", _LONG_JOBS, bare),
            ):
                client = partial(play, address, asked, options.hints)
                measure(name, psutil.Process(server.pid), address, orders, client, options.clients)
        finally:
            server.send_signal(signal.SIGTERM)


def cpu_seconds(processes: list[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def measure(
    name: str, server: psutil.Process, address: str, orders: list, client: partial, clients: int
) -> None:
    # Listed before the long jobs start, to leave their processes out.
    serving = [server, *server.children()]
    with closing(HTTPConnection(address)) as connection, ThreadPoolExecutor(clients) as threads:
        jobs = [f"jobs/{ask(connection, 'POST', f'jobs/{kind}', body)['id']}" for kind, body in orders]
        for job in jobs:
            while not (state := ask(connection, "GET", job))["total"]:
                check(state["state"] in ("waiting", "running"), f"a long job: {state['error']}")
                time.sleep(0.1)
        connection.close()
        started, used = time.perf_counter(), cpu_seconds(serving)
        seconds = [one for some in threads.map(client, range(clients)) for one in some]
        rate = len(seconds) / (time.perf_counter() - started)
        each = (cpu_seconds(serving) - used) / len(seconds)
        for job in jobs:
            check(ask(connection, "DELETE", job)["state"] == "cancelled", "a long job ended too soon")
    cuts = statistics.quantiles(seconds, n=20)
    waits = (f"{1000 * cuts[at]:.0f}" for at in (9, 18))
    print_row(name, f"{rate:.0f}", *waits, f"{1000 * each:.1f}", f"{rate * each:.2f}")


if __name__ == "__main__":
    main()
