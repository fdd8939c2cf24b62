"""Running out of memory makes a board unknown, and ends nothing else."""

import json
import subprocess
import sys

import pytest

from rizume.numberlink import solve
from rizume.numberlink.solving import classic, sat_process
from tests.cli.shell import COMMAND, ENVIRONMENT
from tests.platforms.systems import capped

SMALL = "1 . . .\n. . . .\n. . . .\n1 . . ."


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_a_board_that_does_not_fit_under_a_cap():
    vast = [[0] * 200 for _ in range(200)]
    for label in (1, 2, 3):
        vast[0][2 * label - 2] = vast[0][2 * label - 1] = label
    done = subprocess.run(
        [*COMMAND, "numberlink", "solve", "--fill", "--unique", "--json", "--jobs", "1"],
        input=f"{json.dumps({'board': vast})}\n\n{SMALL}\n",
        capture_output=True,
        text=True,
        env=ENVIRONMENT,
        timeout=120,
        **capped("RLIMIT_AS", 150_000_000),
    )
    first, second = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, first["status"], first["reason"]) == (1, "unknown", "ran out of memory")
    assert second["status"] == "multiple"


@pytest.mark.parametrize(
    ("board", "status"),
    [
        (SMALL, "multiple"),
        ("1 . .\n. . .\n1 . .", "multiple"),
        ("1 1 .\n. . .", "unique"),
        ("1 .\n. 1", "none"),
    ],
)
def test_the_child_process_decides_and_is_ended(board, status, monkeypatch):
    children, start = [], subprocess.Popen
    monkeypatch.setattr(sat_process, "_LARGEST_IN_PROCESS", 0)
    monkeypatch.setattr(subprocess, "Popen", lambda *a, **k: children.append(start(*a, **k)) or children[-1])
    assert solve(board, fill=True, unique=True, repair=False).status == status
    assert [child.returncode is not None for child in children] == [True]


def test_a_classic_search_that_is_refused_memory(monkeypatch):
    monkeypatch.setattr(classic, "run_method", lambda *_, **__: bytearray(2**60))
    found = solve(SMALL, method="bfs")
    assert (found.status, found.reason) == ("unknown", "ran out of memory")
