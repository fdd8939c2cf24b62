"""Runs the command as a user would."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from tempfile import TemporaryFile
from threading import Thread

import pytest

from rizume import cli
from tests.platforms.systems import INTERRUPTIBLE

COMMAND = [sys.executable, "-m", "rizume"]
ENVIRONMENT = os.environ | {"LC_ALL": "C.UTF-8"}


def run(*arguments, stdin=""):
    """In this process, which spares the start of Python. Its standard streams are real descriptors."""
    with TemporaryFile() as out, TemporaryFile() as errors:
        with _pipe_of(stdin) as source, _standard_streams(source, out, errors):
            status = cli._run([*map(str, arguments)])
        done = subprocess.CompletedProcess(arguments, status, _text_of(out), _text_of(errors))
    assert "Traceback" not in done.stderr
    return done


def spawn(*arguments, stdin="", **environment):
    """As `run`, in a process of its own."""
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
    streams = {"stdin": pipe, "stdout": pipe, "stderr": pipe, "encoding": "utf-8"}
    return subprocess.Popen([*COMMAND, *map(str, arguments)], env=ENVIRONMENT, **streams, **INTERRUPTIBLE)


@contextmanager
def _pipe_of(text):
    reading, writing = os.pipe()

    def feed():
        # The command need not read it all.
        with suppress(OSError), os.fdopen(writing, "wb") as sink:
            sink.write(text.encode())

    feeder = Thread(target=feed)
    feeder.start()
    with os.fdopen(reading, "rb") as source:
        yield source
    feeder.join()


@contextmanager
def _standard_streams(*files):
    with ExitStack() as stack, pytest.MonkeyPatch.context() as patch:
        patch.setenv("LC_ALL", ENVIRONMENT["LC_ALL"])
        for number, (name, file) in enumerate(zip(("stdin", "stdout", "stderr"), files, strict=True)):
            stack.callback(os.close, before := os.dup(number))
            stack.callback(os.dup2, before, number)
            os.dup2(file.fileno(), number)
            mode, errors = "w" if number else "r", "backslashreplace" if number == 2 else "surrogateescape"
            stream = stack.enter_context(
                open(
                    number,
                    mode,
                    encoding="utf-8",
                    errors=errors,
                    newline="\n" if number else None,
                    closefd=False,
                )
            )
            patch.setattr(sys, name, stream)
        yield


def _text_of(file):
    file.seek(0)
    with open(file.fileno(), encoding="utf-8", closefd=False) as text:
        return text.read()
