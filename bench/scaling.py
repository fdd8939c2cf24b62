"""What it costs to hand work to an executor, and where a cluster spends its time.

python -m bench.scaling
"""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from concurrent.futures import Executor, ProcessPoolExecutor
from pathlib import Path

import psutil

from bench.timing import DATA, check, print_header, print_row
from rizume.jobs import batch
from rizume.jobs.cluster import connect
from tools import loopback

_CHUNKS = 500


def cpu_seconds(*processes: psutil.Process) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def empty_chunks(name: str, executor: Executor | None, scheduler: list, workers: list) -> None:
    def clocks() -> list[float]:
        return [time.perf_counter(), time.process_time(), cpu_seconds(*scheduler), cpu_seconds(*workers)]

    list(batch.run(list, range(20), 2, executor=executor, most=1))
    before = clocks()
    results = list(batch.run(list, range(_CHUNKS), 2, executor=executor, most=1))
    check(results == list(range(_CHUNKS)), name)
    print_row(name, *(f"{1000 * (b - a) / _CHUNKS:.2f}" for a, b in zip(before, clocks(), strict=True)))


def command(arguments: list[str], output: Path, workers: list) -> tuple[float, float]:
    """The CPU seconds of the command itself, and of the workers."""

    def clocks() -> tuple[float, float]:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), cpu_seconds(*workers)

    before = clocks()
    subprocess.run([sys.executable, "-m", "rizume", "sudoku", *arguments, "--json", "-o", output], check=True)
    after = clocks()
    return after[0] - before[0], after[1] - before[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=DATA)
    puzzles = (parser.parse_args().data / "sudoku" / "speed" / "ordinary.txt").read_text().split()
    print_header("ms for an empty chunk", "Elapsed", "Client CPU", "Scheduler CPU", "Worker CPU")
    empty_chunks("Threads", None, [], [])
    with ProcessPoolExecutor(2) as pool:
        list(pool.map(time.sleep, [0.1, 0.1]))
        empty_chunks("Processes", pool, [], psutil.Process().children())
    with loopback.cluster() as cluster, tempfile.TemporaryDirectory() as folder:
        workers = [psutil.Process(worker.pid) for worker in cluster.workers]
        with connect(cluster.address, print) as executor:
            empty_chunks("Dask", executor, [psutil.Process(cluster.scheduler.pid)], workers)
        print()
        print_header("CPU µs a puzzle", "Local run", "Client", "Workers", "Bytes of JSON")
        source, local, remote = (Path(folder, name) for name in ("in", "local", "remote"))
        jobs = {"solve": 200_000, "rate --scale points": 30_000, "rate": 5000, "generate --seed 1 -n": 3000}
        for job, size in jobs.items():
            runs = []
            # A short run is taken from a long one, which leaves out the cost of starting.
            for count in (10, size + 10):
                source.write_text("\n".join(puzzles[at % len(puzzles)] for at in range(count)))
                arguments = [*job.split(), str(count if job.endswith("-n") else source)]
                here, _ = command(arguments, local, workers)
                runs.append([here, *command([*arguments, "--scheduler", cluster.address], remote, workers)])
                check(local.read_bytes() == remote.read_bytes(), job)
            costs = (f"{1e6 * (long - short) / size:,.0f}" for short, long in zip(*runs, strict=True))
            print_row(f"`{job}`", *costs, local.stat().st_size // count)


if __name__ == "__main__":
    main()
