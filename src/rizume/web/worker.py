"""What a worker process does for the server, one call at a time.

Threads would not do: the SAT solver and page layout hold the GIL, and only a process can be stopped at any
point.
"""

import faulthandler
import json
import os
import sys
import traceback
from collections.abc import Callable
from typing import NamedTuple

from rizume.core.kind import Json
from rizume.errors import ParseError, RizumeError
from rizume.jobs.child_process import report
from rizume.operations.base import File, Progress, TooLargeError, Work
from rizume.operations.registry import operation_named, operations
from rizume.web.limits import Limits, RefusalError
from rizume.wording import language, say


class Answer(NamedTuple):
    json: bytes
    files: dict[str, File]

    @property
    def size(self) -> int:
        return len(self.json) + sum(len(file.data) for file in self.files.values())


class Call(NamedTuple):
    operation: str
    fields: Json
    language: str
    seconds: float
    threads: int
    limits: Limits


def prepare(niceness: int) -> None:
    operations()
    if sys.platform != "win32":
        os.nice(niceness)
    elif niceness:
        import psutil

        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)


def answer(call: Call) -> Answer | RefusalError:
    # This watchdog needs no GIL. It ends a process whose server was killed before it could do so.
    faulthandler.dump_traceback_later(min(call.seconds + call.limits.grace_seconds + 2, 2**30), exit=True)
    with language(call.language):
        outcome = outcome_of(call, report)
    faulthandler.cancel_dump_traceback_later()
    return outcome


def outcome_of(call: Call, tell: Callable[[Progress], None]) -> Answer | RefusalError:
    work = Work(call.seconds, call.threads, tell)
    try:
        answer = Answer(
            json.dumps(operation_named(call.operation).run(call.fields, work)).encode(), work.files
        )
    except TooLargeError as error:
        return RefusalError(413, "too-large", str(error))
    except RizumeError as error:
        code = "unreadable" if isinstance(error, ParseError) else "refused"
        return RefusalError(422, code, str(error), getattr(error, "line", None))
    except Exception:
        traceback.print_exc()
        return RefusalError(500, "failed", say("Rizume failed on this request; please report it"))
    if answer.size > (most := call.limits.answer_bytes):
        return RefusalError(413, "too-large", say("the answer is larger than {most:,} bytes", most=most))
    return answer
