"""A real Dask cluster on this machine's loopback interface, for tests and benchmarks."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

_PRIVATE = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster(NamedTuple):
    address: str
    scheduler: subprocess.Popen[bytes]
    workers: list[subprocess.Popen[bytes]]


@contextmanager
def cluster(workers: int = 2) -> Iterator[Cluster]:
    """A scheduler, and workers of one thread that nothing restarts. They work in an empty folder."""
    from distributed import Client

    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:

        def start(program: str, *arguments: str) -> subprocess.Popen[bytes]:
            command = [sys.executable, "-m", f"distributed.cli.dask_{program}", *_PRIVATE, *arguments]
            process = subprocess.Popen(
                [*command, "--scheduler-file", "card"], cwd=folder, stderr=subprocess.DEVNULL
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        scheduler = start("scheduler", "--port", "0")
        single = ["--no-nanny", "--nthreads", "1", "--local-directory", folder]
        started = [start("worker", *single) for _ in range(workers)]
        address = _address(Path(folder, "card"), scheduler)
        with Client(address, set_as_default=False) as client:
            if workers:
                client.wait_for_workers(workers, timeout=60)
        yield Cluster(address, scheduler, started)


def _address(card: Path, scheduler: subprocess.Popen[bytes]) -> str:
    while scheduler.poll() is None:
        try:
            return json.loads(card.read_text())["address"]
        except (OSError, ValueError):
            time.sleep(0.05)
    raise RuntimeError("the scheduler did not start")
