"""A file that a later run can continue from its last checkpoint."""

import hashlib
import json
import time
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any

from rizume.files.atomic_file import AtomicFile, blocks
from rizume.jobs import journal as journals
from rizume.jobs.journal import START, Checkpoint, Head, Journal
from rizume.wording import listed, say

# Checkpoints thin out as a run goes on, which keeps the journal of a long one small.
_LEAST_GAP_SECONDS = 0.05
_MOST_GAP_SECONDS = 5


class MismatchError(Exception):
    """Why an earlier run cannot be continued."""


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


_UNSET = {None, *map(_digest, (None, False, 0, []))}
"""An option that one of two runs did not have counts as left out."""


def head_of(command: str, settings: Mapping[str, object], inputs: object, seed: int | None) -> Head:
    digests = {name: _digest(value) for name, value in settings.items()}
    return Head(journals.FORMAT, version("rizume"), command, digests, _digest(inputs), seed)


class ResumableFile:
    def __init__(self, head: Head, journal: Journal, draft: AtomicFile) -> None:
        self.head, self.last, self.draft = head, START, draft
        self.is_finished = False
        """Whether an earlier run did it all."""
        self.is_unknown = False
        """Whether a file is there with nothing to tell which run wrote it."""
        self._journal = journal
        self._kept: int | None = None
        """How many of the journal's checkpoints hold; None if the journal is to be begun afresh."""
        self._source = draft.path
        """The file that matches them."""
        self._started = self._due = time.monotonic()

    def pick_up(self, document: Path | None, *, checks_seed: bool, trusts_receipt: bool) -> None:
        """Finds where to go on from, and changes no file. `document` is made from this file at the end."""
        try:
            found = self._journal.read()
        except ValueError:
            raise MismatchError(
                say("{path} is damaged, or from a newer Rizume", path=self._journal.path)
            ) from None
        if found:
            head, checkpoints = found
            if reason := self._difference(head, checks_seed):
                raise MismatchError(reason)
            # The records are in the file itself after Ctrl-C, or after a kill at the very end.
            for path in (self.draft.path, self.draft.target):
                count = journals.count_matching(path, checkpoints)
                if self._kept is None or count > self._kept:
                    self._kept, self._source = count, path
            self.head, self.last = head, checkpoints[self._kept - 1] if self._kept else START
        elif receipt := self._receipt(document):
            if trusts_receipt and not self._difference(receipt[0], checks_seed):
                (self.head, self.last), self.is_finished = receipt, True
        else:
            self.is_unknown = (document or self.draft.target).exists()

    def _receipt(self, document: Path | None) -> tuple[Head, Checkpoint] | None:
        if document and not self.draft.target.exists():
            return journals.read_receipt(document, journals.DOCUMENT_RECEIPT)
        return journals.read_receipt(self.draft.target)

    def _difference(self, old: Head, checks_seed: bool) -> str | None:
        new = self.head
        if old.command != new.command:
            return say("it was begun by {command}", command=old.command)
        if old.version != new.version:
            return say("it was begun by Rizume {version}", version=old.version)
        values = {
            name: {old.settings.get(name), new.settings.get(name)} for name in new.settings | old.settings
        }
        names = [
            name for name, both in values.items() if len(both) > 1 and not (None in both and both <= _UNSET)
        ]
        if checks_seed and old.seed != new.seed:
            names.append("--seed")
        if names:
            return say("the first run had a different {options}", options=listed(names))
        return say("the input has changed") if old.inputs != new.inputs else None

    def rewind(self) -> None:
        """Cuts the draft to the checkpoint. A kill between any two of these steps leaves the same one."""
        if self._kept is None:
            self._journal.cut(0)
            self._journal.add(self.head)
        else:
            self._journal.keep(self._kept)
        if self._source == self.draft.path:
            self.draft.cut(self.last.size)
            return
        self.draft.cut(0)
        with self._source.open("rb", 0) as file:
            for block in blocks(file.fileno(), 0, self.last.size):
                self.draft.append(block)

    def is_due(self) -> bool:
        return time.monotonic() >= self._due

    def checkpoint(self, state: dict[str, Any]) -> None:
        """`state` must cover just the records that are in the draft."""
        now = time.monotonic()
        self._due = now + min(_LEAST_GAP_SECONDS + (now - self._started) / 200, _MOST_GAP_SECONDS)
        reached = self.last.advanced(self.draft.descriptor, self.draft.size(), state)
        if reached.size > self.last.size:
            self._journal.add(reached)
        self.last = reached

    def write_receipt(self) -> None:
        journals.write_receipt(self.draft, self.head, self.last)

    def forget(self, *, only_if_new: bool = False) -> None:
        """A new journal with a seed is worth keeping, since that seed may have been chosen at random."""
        if not only_if_new or (self._kept is None and self.head.seed is None):
            self._journal.cut(0)
