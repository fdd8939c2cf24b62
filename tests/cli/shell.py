"""Runs the command as a user would."""

import json
import os
import subprocess
import sys

COMMAND = [sys.executable, "-m", "rizume"]
ENVIRONMENT = os.environ | {"LC_ALL": "C.UTF-8"}


def run(*arguments, stdin="", **environment):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env=ENVIRONMENT | environment,
        timeout=120,
    )
    assert "Traceback" not in done.stderr
    return done


def records(*arguments, **options):
    return [json.loads(line) for line in run(*arguments, "--json", **options).stdout.splitlines()]


def start(*arguments):
    pipe = subprocess.PIPE
    return subprocess.Popen(
        [*COMMAND, *map(str, arguments)], stdin=pipe, stdout=pipe, stderr=pipe, text=True, env=ENVIRONMENT
    )
