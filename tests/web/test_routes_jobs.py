import os
import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

import rizume
from tests.cli import shell
from tests.platforms.systems import KILL, KILLED, interrupt, is_running, until
from tests.web.serving import ENDLESS, PUZZLE, serving

HARD = "800000000003600000070090200050007000000045700000100030001000068008500010090000400"


@pytest.fixture(scope="module")
def client():
    with serving(workers=1, running_jobs=1, open_jobs=2, kept_jobs=2, grace_seconds=2) as client:
        yield client


def cancel(client, job):
    return client.delete(f"/api/jobs/{job['id']}").json()["state"]


def test_jobs_queue_up_to_a_limit_and_really_stop(client):
    before = client.workers()
    first = client.start("sudoku/generate", n=1000, level=8)
    second = client.start("sudoku/solve", **ENDLESS)
    assert client.ask("jobs/sudoku/solve", 429, **ENDLESS)["error"] == "busy"
    until(lambda: client.poll(first)["done"])
    assert (client.poll(first)["total"], client.poll(second)["state"]) == (1000, "waiting")
    assert client.ask("sudoku/hint", puzzle=PUZZLE)["steps"]
    (worker,) = client.workers() - before
    assert [cancel(client, job) for job in (second, first)] == ["cancelled"] * 2
    assert not is_running(worker)


def test_old_jobs_are_dropped(client):
    jobs = []
    for _ in range(3):
        jobs.append(client.start("sudoku/solve", **ENDLESS))
        cancel(client, jobs[-1])
    assert [client.get(f"/api/jobs/{job['id']}").status_code for job in jobs] == [404, 200, 200]


def test_an_order_out_of_time_delivers_what_it_has(client):
    made = client.finish("numberlink/generate", n=1000, size=15, timeout=0.3)["result"]
    assert 0 < made["missing"] == 1000 - len(made["records"])
    assert "Time ran out" in made["reason"]


def test_work_that_ignores_its_time_is_ended(client):
    job = client.finish("sudoku/audit", text=f"{HARD}\n" * 20_000, timeout=0.05)
    assert (job["state"], job["error"]["error"]) == ("failed", "timeout")


def test_a_hint_passes_a_slow_request(client):
    with ThreadPoolExecutor() as threads:
        slow = threads.submit(client.ask, "sudoku/solve", **ENDLESS, timeout=1.5)
        for _ in range(5):
            client.ask("sudoku/hint", puzzle=PUZZLE)
        assert not slow.done()
        assert not slow.result()["count_is_exact"]


def test_abandoned_work_is_stopped_and_its_worker_replaced(client):
    before = client.workers()
    with pytest.raises(httpx.ReadTimeout):
        client.post("/api/sudoku/solve", json=ENDLESS, timeout=0.1)
    until(lambda: before - client.workers())
    assert client.ask("sudoku/solve", puzzle=PUZZLE)["status"] == "unique"


def test_a_job_whose_process_dies_says_so(client):
    before = client.workers()
    job = client.start("sudoku/solve", **ENDLESS)
    until(lambda: client.poll(job)["state"] == "running")
    (worker,) = client.workers() - before
    os.kill(worker, KILL)
    until(lambda: client.poll(job)["state"] == "failed")
    assert client.poll(job)["error"]["error"] == "interrupted"


def test_idle_workers_that_are_killed_are_replaced(client):
    for worker in (killed := client.workers()):
        os.kill(worker, KILL)
    until(lambda: not any(map(is_running, killed)))
    assert client.ask("sudoku/hint", puzzle=PUZZLE)["steps"]
    assert client.ask("sudoku/solve", puzzle=PUZZLE)["status"] == "unique"


@pytest.mark.parametrize(
    ("end", "status"),
    [(interrupt, 130), (lambda process: os.kill(process.pid, KILL), KILLED)],
    ids=["Ctrl-C", "kill"],
)
def test_no_worker_outlives_the_server(end, status):
    with serving() if end is interrupt else serving(workers=1) as client:
        job = client.start("sudoku/generate", n=1000, level=4)
        until(lambda: client.poll(job)["done"])
        workers = client.workers()
        end(client.process)
        assert client.process.wait(30) == status
        until(lambda: not any(map(is_running, workers)))


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        done = shell.run("serve", "--port", port)
    assert done.returncode == 2
    assert f"port {port} is in use" in done.stderr


def test_without_the_extra_it_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    with pytest.raises(rizume.RizumeError, match=r"uvicorn.*pip install '\.\[web\]'"):
        rizume.serve()


def test_a_cancelled_order_gives_what_it_has_made(client):
    job = client.start("sudoku/generate", n=1000, level=9, seed=1)
    until(lambda: client.poll(job)["done"] >= 2)
    job = client.delete(f"/api/jobs/{job['id']}").json()
    made = [record["puzzle"] for record in job["result"]["records"]]
    assert (job["state"], len(made), job["result"]["missing"]) == ("cancelled", job["done"], 1000 - len(made))
    assert made[:2] == [one.puzzle for one in rizume.sudoku.generate(2, level=9, seed=1)]
