"""A command's run: where its work is done, where its records go, and what a broken run left for it."""

import errno
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TYPE_CHECKING, Any, NoReturn

import click

from rizume.cli.inputs import Inputs
from rizume.cli.options import Common
from rizume.cli.output import Output, is_file, note, open_output, write_draft
from rizume.errors import RizumeError
from rizume.files.atomic_file import AtomicFile
from rizume.files.held import SavedElsewhereError
from rizume.wording import current_language, say

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from rizume.jobs.resume import ResumableFile

State = dict[str, Any]
"""What a command must remember of the records so far, as JSON."""

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class Job:
    """Without a `file` it starts from nothing, and cannot be resumed."""

    def __init__(self, common: Common, file: "ResumableFile | None" = None) -> None:
        self._common, self.file = common, file

    @property
    def state(self) -> State:
        """At first, as it was at the checkpoint from which this run goes on."""
        return self.file.last.state if self.file else {}

    @property
    def is_finished(self) -> bool:
        return bool(self.file and self.file.is_finished)

    def executor(self) -> "AbstractContextManager[Executor | None]":
        if self._common.scheduler is None:
            return nullcontext()
        from rizume.jobs.cluster import connect

        return connect(self._common.scheduler, note)

    @contextmanager
    def writing(self, state: Callable[[], State]) -> Iterator[Output]:
        if not (file := self.file):
            with open_output(self._common.output, as_json=self._common.json) as output:
                yield output
            return
        self._state = state
        try:
            file.rewind()
            with write_draft(file.draft) as self._output:
                yield self._output
                self.checkpoint(at_once=True)
                file.write_receipt()
        except SavedElsewhereError:
            file.forget()
            raise
        except BaseException as error:
            if isinstance(error, OSError) and error.errno in _NO_ROOM:
                note(say("Make room, then run the same command with --resume."))
            elif file.draft.size():
                note(say("Run the same command with --resume to go on."))
            else:
                file.forget(only_if_new=True)
            raise
        file.forget()

    def checkpoint(self, *, at_once: bool = False) -> None:
        """Call it often, at moments when the state and the output cover the same records."""
        if self.file and (at_once or self.file.is_due()):
            self._output.flush()
            self.file.checkpoint(self._state())

    def refuse(self, reason: object) -> NoReturn:
        raise RizumeError(
            say(
                "cannot resume {path}: {reason}. Leave out --resume to start again.",
                path=self._common.target,
                reason=reason,
            )
        )


@contextmanager
def open_job(
    common: Common,
    settings: Mapping[str, object] | None,
    inputs: Inputs | None = None,
    seed: int | None = None,
) -> Iterator[Job]:
    """`settings` are the command's own options that shape its output, as JSON; None if it cannot resume."""
    if settings is None or not common.output or not is_file(common.output):
        if common.resume:
            raise click.UsageError(say("--resume needs -o FILE"))
        yield Job(common)
        return
    from rizume.jobs.journal import Journal
    from rizume.jobs.resume import MismatchError, ResumableFile, head_of

    settings = {**settings, "--json": common.json, "--timeout": common.timeout, "--lang": current_language()}
    with Journal(common.output) as journal, AtomicFile(common.output) as draft:
        name = click.get_current_context().command.name or ""
        file = ResumableFile(head_of(name, settings, inputs and inputs.fingerprints(), seed), journal, draft)
        job, document = Job(common, file), common.document.path if common.document else None
        if common.resume:
            try:
                is_stream = bool(inputs and inputs.may_block)
                file.pick_up(document, checks_seed=common.seed is not None, trusts_receipt=not is_stream)
            except MismatchError as reason:
                job.refuse(reason)
        if file.is_finished:
            note(say("{path} is already finished.", path=common.target))
        yield job
