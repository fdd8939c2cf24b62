"""A real server in a process of its own, and a client for it."""

import os
import subprocess
import sys
from contextlib import contextmanager, suppress

import httpx
import psutil

from tests.platforms.systems import INTERRUPTIBLE, until

PUZZLE = "..478...3.1....2....9..1.8....47.....91.5.34.....16....4.5..9....6....5.1...697.."
ENDLESS = {"puzzle": "." * 81, "count": 10**15}
"""A request to `solve` that only a limit ends."""

_WITH_LIMITS = (
    "from rizume.web.limits import Limits; from rizume.web.server import run; "
    "run('127.0.0.1', 0, Limits(**{!r}), None)"
)


class Client(httpx.Client):
    process: subprocess.Popen

    def ask(self, name, status=200, **body):
        response = self.post(f"/api/{name}", json=body)
        assert response.status_code == status, response.text
        return response.json()

    def start(self, name, **body):
        return self.ask(f"jobs/{name}", 202, **body)

    def poll(self, job):
        return self.get(f"/api/jobs/{job['id']}").json()

    def finish(self, name, **body):
        job = self.start(name, **body)
        until(lambda: self.poll(job)["state"] not in ("waiting", "running"))
        return self.poll(job)

    def workers(self):
        """Leaves out the launchers that Windows puts in front of a virtual environment's Python."""
        found = set()
        for one in psutil.Process(self.process.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                if "_serve" in " ".join(one.cmdline()) and not one.children():
                    found.add(one.pid)
        return found


@contextmanager
def serving(**limits):
    """Without `limits` it runs the command itself."""
    how = ["-c", _WITH_LIMITS.format(limits)] if limits else ["-m", "rizume", "serve", "--port", "0"]
    with subprocess.Popen(
        [sys.executable, *how],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        env=os.environ | {"LC_ALL": "C.UTF-8"},
        **INTERRUPTIBLE,
    ) as process:
        try:
            url = next(word for word in process.stdout.readline().split() if word.startswith("http://"))
            with Client(base_url=url, timeout=90, trust_env=False) as client:
                client.process = process
                yield client
        finally:
            process.terminate()
            errors = process.communicate(timeout=30)[1]
    assert not errors, errors
