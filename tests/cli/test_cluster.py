import multiprocessing
import socket
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from importlib import import_module

import pytest
from distributed import Client

from rizume import RizumeError, cli, language, sudoku
from rizume.jobs import cluster as scheduling
from tests.cli.shell import run, spawn, start
from tests.platforms.systems import interrupt, not_on_windows
from tools import loopback

PUZZLES = [one.puzzle for one in sudoku.generate(30, seed=2, unrated=True)]
MIXED = [*PUZZLES, "123", "." * 81, "11" + "." * 79]


@pytest.fixture(scope="module")
def cluster():
    with loopback.cluster() as started:
        yield started


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def busy_workers(client):
    return sum(map(bool, client.processing().values()))


def check_library_on(executor):
    def results(**options):
        with language("ja"):
            return [
                one.to_json()
                for many in (sudoku.solve_many, sudoku.rate_many)
                for one in many(MIXED, **options)
            ] + [one.to_json() for one in sudoku.generate(8, seed=3, **options)]

    assert results(executor=executor) == results()
    assert executor.submit(abs, -1).result() == 1


@pytest.mark.parametrize(
    "kind",
    [ThreadPoolExecutor, partial(ProcessPoolExecutor, mp_context=multiprocessing.get_context("spawn"))],
)
def test_the_library_takes_standard_executors(kind):
    with kind(2) as executor:
        check_library_on(executor)


def test_rate_many_is_rate_on_each():
    *ratings, unreadable = sudoku.rate_many([*PUZZLES, "123"], 2, scale="points")
    assert ratings == [sudoku.rate(one, scale="points") for one in PUZZLES]
    assert unreadable.status == "invalid"


def test_the_library_takes_dasks_executor(cluster):
    with Client(cluster.address, set_as_default=False) as client:
        check_library_on(client.get_executor())


@not_on_windows("Windows has no /dev/stdin")
def test_a_scale_that_only_the_client_can_read_reaches_the_workers(cluster):
    job = ["sudoku", "rate", *PUZZLES[:5], "--scale-file", "/dev/stdin", "--json"]
    scale = sudoku.scale("points", name="ours")
    remote = run(*job, "--scheduler", cluster.address, stdin=scale)
    assert (remote.stdout, remote.stderr) == (run(*job, stdin=scale).stdout, "")
    assert remote.stdout.count('"ours"') == 5


def test_ctrl_c_frees_the_workers(cluster):
    with (
        Client(cluster.address, set_as_default=False) as client,
        start("sudoku", "solve", "." * 81, "--count", 10**15, "--scheduler", cluster.address) as process,
    ):
        executing = partial(client.run, lambda dask_worker: dask_worker.state.executing_count)
        wait_for(lambda: any(executing().values()))
        interrupt(process)
        assert (process.wait(20), process.stderr.read()) == (130, "")
        wait_for(lambda: not any(executing().values()))


@pytest.mark.slow
def test_a_worker_killed_mid_job_changes_nothing(tmp_path):
    job = ["sudoku", "generate", "-n", 350, "--seed", 4, "--json", "-o"]
    run(*job, tmp_path / "local")
    with (
        loopback.cluster() as own,
        Client(own.address, set_as_default=False) as client,
        start(*job, tmp_path / "remote", "--scheduler", own.address) as process,
    ):
        wait_for(lambda: busy_workers(client) == 2)
        own.workers[0].kill()
        assert not (tmp_path / "remote").exists()
        assert (process.wait(100), process.stderr.read()) == (0, "")
    assert (tmp_path / "remote").read_bytes() == (tmp_path / "local").read_bytes()


@pytest.mark.slow
def test_a_cluster_without_workers_is_waited_for_and_its_loss_is_reported():
    with (
        loopback.cluster(0) as own,
        start("sudoku", "solve", PUZZLES[0], "--scheduler", own.address) as process,
    ):
        assert "no workers" in process.stderr.readline()
        own.scheduler.kill()
        assert process.wait(100) == 2
        assert process.stderr.read() == f"Error: lost the scheduler at {own.address}\n"


@pytest.mark.slow
@pytest.mark.parametrize("listens", [True, False])
def test_a_scheduler_that_does_not_answer(tmp_path, listens):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if listens:
            silent.listen()
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        done = spawn("sudoku", "solve", PUZZLES[0], "--scheduler", address, "-o", tmp_path / "out")
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert done.stderr.startswith(f"Error: no scheduler answers at {address}")


def test_the_missing_extra_is_named(monkeypatch, capsys, cluster):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert cli._run(["sudoku", "solve", PUZZLES[0], "--scheduler", cluster.address]) == 2
    assert ".[cluster]" in capsys.readouterr().err


def test_a_worker_of_another_version_is_named(cluster):
    with (
        pytest.raises(RizumeError, match=r"a worker has Rizume 0\.\d"),
        scheduling.connect(cluster.address, print) as executor,
    ):
        executor.submit(scheduling._on_worker, "99.0", b"").result()


def test_a_worker_that_cannot_load_us_is_named(cluster):
    with (
        pytest.raises(RizumeError, match="a worker cannot load"),
        scheduling.connect(cluster.address, print) as executor,
    ):
        executor.submit(import_module, "rizume.absent").result()
