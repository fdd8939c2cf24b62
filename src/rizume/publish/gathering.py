"""Reading and generating a book's puzzles, and auditing them all before any is printed."""

import io
import json
import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from hashlib import blake2b
from itertools import count, islice
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from rizume.core.delivery import Delivery
from rizume.core.kind import Kind
from rizume.core.record import Record
from rizume.errors import OptionError, ParseError, RizumeError
from rizume.jobs import batch
from rizume.publish.chapter import ChapterType, Entry, UnfitError
from rizume.publish.fonts import FontError
from rizume.publish.manifest import earlier_puzzles
from rizume.publish.prizes import mark_prize
from rizume.publish.spec import MOST_PUZZLES, Chapter, Spec
from rizume.wording import current_language, language, say

_MOST_LISTED = 20

_Keys = tuple[str | int, ...]
"""Those that lead to a value of the spec."""


class BookError(RizumeError):
    """Broken, repeated or missing puzzles, or a printer's rule not met. `faults` has a sentence for each."""

    def __init__(self, faults: Sequence[str], paths: Sequence[_Keys] = ()) -> None:
        super().__init__(faults, paths)
        self.faults = tuple(faults)
        self.paths = tuple(paths) or ((),) * len(faults)
        """For each fault, the keys that lead to its place in the spec, if it has one."""
        shown = list(faults[:_MOST_LISTED])
        if len(faults) > len(shown):
            shown.append(say("{count} more", count=len(faults) - len(shown)))
        self._text = "\n  ".join([say("the book was not made:"), *shown])

    def __str__(self) -> str:
        return self._text


class _Candidate(NamedTuple):
    place: str
    puzzle: Any
    path: _Keys
    title: str = ""


class Gathering:
    """`progress` hears how many puzzles are ready, and how many there will be.

    Faults and notes are for the editor, so they are in the current language, and not the book's.
    """

    def __init__(
        self, spec: Spec, seed: int, types: Mapping[str, ChapterType], progress: Callable[[int, int], None]
    ) -> None:
        self._spec, self._seed, self._types, self._progress = spec, seed, types, progress
        self._seen: dict[str, dict[Hashable, str]] = {}
        self._faults: list[tuple[str, _Keys]] = []
        self._warned: list[tuple[Entry, str]] = []
        """Each with its place in the input, if it has one."""
        self._done = self._total = 0
        self.notes: list[str] = []

    def keep_out(self, kind: Kind, puzzle: Any, name: str) -> None:
        """`name` says where it is from."""
        self._seen_of(kind)[kind.fingerprint(puzzle)] = say("a puzzle of {path}", path=name)

    def chapters(self, exclude: Iterable[Path]) -> list[list[Entry]]:
        """Numbered through the book. Raises BookError, SpecError, and ParseError for an excluded file."""
        chapters = self._spec.chapters
        for chapter in chapters:
            self._check_order(chapter)
        for path in exclude:
            for one, puzzle in earlier_puzzles(path, self._types):
                self.keep_out(one.kind, puzzle, str(path))
        # Files first, so that their faults show at once, and nothing is generated that they hold.
        read = {at: list(self._read(one)) for at, one in enumerate(chapters) if one.is_given}
        self._total = sum(len(read[at]) if at in read else one.count or 0 for at, one in enumerate(chapters))
        if self._total > MOST_PUZZLES:
            chapters[-1].table.fail("", say("a book holds at most {most:,} puzzles", most=MOST_PUZZLES))
        entries = {at: self._entries(chapters[at], candidates) for at, candidates in read.items()}
        for at, chapter in enumerate(chapters):
            if not self._faults and at not in entries:
                entries[at] = self._entries(chapter, self._generated(chapter))
        if self._faults:
            raise BookError([text for text, _ in self._faults], [path for _, path in self._faults])
        gathered, numbers = [entries[at] for at in range(len(chapters))], count(1)
        for entry in (entry for chapter_entries in gathered for entry in chapter_entries):
            entry.number = next(numbers)
        for entry, place in sorted(self._warned, key=lambda one: one[0].number):
            name = f"#{entry.number}"
            name = say("{cause} ({remark})", cause=name, remark=place) if place else name
            self.notes += (f"{name}: {warning}" for warning in entry.warnings)
        return gathered

    def _seen_of(self, kind: Kind) -> dict[Hashable, str]:
        return self._seen.setdefault(kind.name, {})

    def _check_order(self, chapter: Chapter) -> None:
        def fault(options: Mapping[str, Any]) -> str | None:
            try:
                if chapter.is_given:
                    next(self._records(chapter, options), None)
                else:
                    self._types[chapter.kind.name].order(n=0, **options).maker()
            except (OptionError, ParseError) as error:
                return str(error)
            return None

        if chapter.prize and not self._types[chapter.kind.name].has_prizes:
            chapter.table.fail("prize", say("needs puzzles whose cells are filled with numbers"))
        if cause := fault(options := chapter.options):
            # A key is at fault if leaving it out changes the message.
            suspects = [
                key for key in options if fault({k: options[k] for k in options if k != key}) != cause
            ]
            _blame(chapter, suspects, cause)

    def _records(self, chapter: Chapter, options: Mapping[str, Any]) -> Iterator[tuple[str, _Keys, Record]]:
        """The puzzles that it is given, each after its place in words and in the spec."""
        read = self._types[chapter.kind.name].read
        if chapter.file:
            for record in read(chapter.file, **options):
                yield _place(chapter.file, record), chapter.table.path, record
        for number, text in enumerate(chapter.puzzles, 1):
            for record in read(io.BytesIO(text.encode(errors="replace")), **options):
                yield (
                    _titled(_numbered(chapter, _own_number(text) or number), record),
                    (*chapter.table.path, "puzzles", number - 1),
                    record,
                )

    def _read(self, chapter: Chapter) -> Iterator[_Candidate]:
        records = list(islice(self._records(chapter, chapter.options), chapter.count or MOST_PUZZLES + 1))
        if chapter.count and len(records) < chapter.count and not any(one.error for *_, one in records):
            source = chapter.file or chapter.title
            chapter.table.fail("count", say("{path} holds only {count}", path=source, count=len(records)))
        seen = self._seen_of(chapter.kind)
        for place, path, record in records:
            self.notes += (f"{place}: {text}" for text in record.origin.warnings)
            if record.error:
                self._faults.append((f"{place}: {record.error.cause}", path))
            elif (fingerprint := chapter.kind.fingerprint(record.puzzle)) in seen:
                self._faults.append(
                    (say("{place} repeats {other}", place=place, other=seen[fingerprint]), path)
                )
            else:
                seen[fingerprint] = place
                # Outside a table, what looks like a title may be an id or a remark.
                titled = bool(record.fields) if chapter.titles is None else chapter.titles
                yield _Candidate(place, record.puzzle, path, record.title if titled else "")

    def _generated(self, chapter: Chapter) -> list[_Candidate]:
        kind, wanted, seen = chapter.kind, chapter.count or 0, self._seen_of(chapter.kind)
        seed = int.from_bytes(blake2b(f"{self._seed} {chapter.seed}".encode(), digest_size=8).digest())
        made: list[_Candidate] = []
        order = self._types[kind.name].order(n=wanted + len(seen), seed=seed, **chapter.options)
        with closing(Delivery(order, maker := order.maker())) as delivery:
            for puzzle in map(maker.puzzle_of, delivery):
                if (fingerprint := kind.fingerprint(puzzle)) not in seen:
                    seen[fingerprint] = _numbered(chapter, len(made) + 1)
                    made.append(_Candidate(seen[fingerprint], puzzle, chapter.table.path))
                    self._progress(self._done + len(made) // 2, self._total)
                if len(made) == wanted:
                    return made
        missing = say("only {made} of {count} puzzles were found in time", made=len(made), count=wanted)
        self._faults.append((f"{chapter.title}: {missing}", chapter.table.path))
        return []

    def _entries(self, chapter: Chapter, candidates: Sequence[_Candidate]) -> list[Entry]:
        chapter_type, editors = self._types[chapter.kind.name], current_language()

        def audited(candidate: _Candidate) -> Entry | str:
            with language(self._spec.language):
                entry = examined(candidate)
            if editors == self._spec.language or not (isinstance(entry, str) or entry.warnings):
                return entry
            if isinstance(again := examined(candidate), str) or isinstance(entry, str):
                return again if isinstance(again, str) else entry
            entry.warnings = again.warnings
            return entry

        def examined(candidate: _Candidate) -> Entry | str:
            try:
                entry = chapter_type.entry(candidate.puzzle)
                chapter_type.adapt(entry, chapter.options)
                if chapter.prize:
                    mark_prize(entry, chapter_type.late_cells(entry), chapter.prize)
                entry.is_secret = not chapter.has_solutions
                return entry
            except UnfitError as error:
                return str(error)

        entries, before = [], self._done + (0 if chapter.is_given else len(candidates) // 2)
        with closing(batch.run(batch.Each(audited), candidates, chapter_type.settings.jobs)) as results:
            for candidate, entry in zip(candidates, results, strict=True):
                self._done += 1
                self._progress(max(before, self._done), self._total)
                if isinstance(entry, str):
                    self._faults.append((f"{candidate.place}: {entry}", candidate.path))
                    continue
                entry.title = candidate.title
                self._check_glyphs(candidate, entry)
                self._warned.append((entry, candidate.place if chapter.is_given else ""))
                entries.append(entry)
        return sorted(entries, key=lambda entry: entry.hardness) if chapter.sort else entries

    def _check_glyphs(self, candidate: _Candidate, entry: Entry) -> None:
        try:
            self._spec.fonts.width(entry.title + entry.figure.text())
        except FontError as error:
            self._faults.append((f"{candidate.place}: {error}", candidate.path))


def _place(path: Path, record: Record) -> str:
    place = f"{path}, {say('line {line}', line=record.line)}" if record.line else str(path)
    # An error names its own sheet.
    return _titled(place if record.error else record.origin.added_to(place), record)


def _own_number(text: str) -> int | None:
    """A JSON record from a collection has the number by which its owner knows it."""
    with suppress(ValueError, RecursionError):
        if text.startswith("{") and type(number := json.loads(text).get("number")) is int:
            return number
    return None


def _numbered(chapter: Chapter, number: int) -> str:
    return say("{chapter}, puzzle {number}", chapter=chapter.title, number=number)


def _titled(place: str, record: Record) -> str:
    title = "".join(filter(str.isprintable, record.title[:60]))
    return f"{place} ({title})" if title else place


def _blame(chapter: Chapter, suspects: Sequence[str], cause: str) -> NoReturn:
    named = [key for key in suspects if re.search(rf"\b{key}\b", cause)]
    chapter.table.fail((named or suspects or [""])[-1], cause)
