"""Answers a route's request as the server does, in JSON."""

import json
from collections.abc import Callable

from rizume.operations.base import MalformedError, Operation, Progress
from rizume.operations.registry import operation_named
from rizume.web.limits import Limits, RefusalError
from rizume.web.worker import Call, outcome_of
from rizume.wording import LANGUAGES, language, say

# A telephone may be several times as slow as a server, and nobody else waits for it.
LIMITS = Limits(request_seconds=30, job_seconds=3600, grace_seconds=10)


def answer(
    name: str,
    request: str,
    code: str,
    is_job: bool,
    tell: Callable[[str], object],
    attach: Callable[[str, bytes], object],
) -> str:
    """An object with `result` or `error`. `tell` gets the progress, and `attach` each file."""

    def report(progress: Progress) -> None:
        tell(json.dumps(progress._asdict()))

    with language(code):
        try:
            call = _call(operation_named(name), request, code, is_job)
        except MalformedError as error:
            return json.dumps({"error": RefusalError(422, "malformed", str(error)).to_json()})
        outcome = outcome_of(call, report)
    if isinstance(outcome, RefusalError):
        return json.dumps({"error": outcome.to_json()})
    for file_name, file in outcome.files.items():
        attach(file_name, file.data)
    return f'{{"result": {outcome.json.decode()}}}'


def _call(operation: Operation, request: str, code: str, is_job: bool) -> Call:
    try:
        fields = operation.check(json.loads(request) if operation.request else {})
    except RecursionError:
        raise MalformedError(say("the request is nested too deeply")) from None
    most = LIMITS.job_seconds if is_job else LIMITS.request_seconds
    return Call(operation.name, fields, code, min(most, fields.get("timeout", most)), 1, LIMITS)


def warm_up() -> None:
    """Loads what a first hint needs, before a player waits for it."""
    name = "sudoku/hint"
    answer(name, json.dumps(operation_named(name).example()), "en", False, print, print)


def sentences() -> dict[str, dict[str, str]]:
    """By language, what JavaScript must say while Python is absent. It fills in the fields itself."""
    found = {}
    for code in LANGUAGES:
        with language(code):
            found[code] = {
                "loading": say("Loading the engine. You can play meanwhile."),
                "offline": say("this needs a download that failed: connect to the network, and try again"),
                "unsupported": say("this browser cannot run the engine; a newer one is needed"),
                "interrupted": say("the engine stopped, perhaps for lack of memory"),
                "timeout": say("stopped at the limit of {seconds} seconds", seconds="{seconds}"),
                "not-found": say("there is no route named {name}", name="{name}"),
                "too-large": say("the request is larger than {most:,} bytes", most=LIMITS.body_bytes),
            }
    return found
