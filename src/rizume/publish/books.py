"""From a spec to a finished book."""

import math
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count, groupby
from pathlib import Path
from typing import Any

from rizume.core.kind import Kind
from rizume.errors import OptionError, check_seed, check_timeout
from rizume.files.atomic_file import write_whole
from rizume.files.overwrite import Guard, current_guard
from rizume.files.text import is_file
from rizume.jobs import batch
from rizume.jobs.batch import DEFAULT_TIMEOUT
from rizume.publish.chapter import BookSettings, Entry, chapter_types
from rizume.publish.cover import CoverLayout, cover_rules, front_size
from rizume.publish.front_matter import Chapters, FrontMatter, front_matter
from rizume.publish.gathering import BookError, Gathering
from rizume.publish.layout import Layout
from rizume.publish.manifest import is_manifest, manifest
from rizume.publish.pdf import INCH, PT, Page, pdf_bytes
from rizume.publish.photos import dots_an_inch
from rizume.publish.printers import MM_AN_INCH
from rizume.publish.spec import LARGE_PRINT, MOST_BYTES, Chapter, Spec, SpecError, read_spec, sample_spec
from rizume.wording import language, say

_MARGIN_SLACK = 0.5
"""In millimetres. A letter may reach a little beyond its own width."""
_File = str | os.PathLike[str]


@dataclass(frozen=True)
class Book:
    pdf: bytes = field(repr=False)
    csv: str = field(repr=False)
    """Its puzzles, to exclude from the next book."""
    title: str
    seed: int
    puzzles: int
    pages: int
    notes: tuple[str, ...] = ()
    """What the editor should know, though it does not stop the book."""
    _inputs: tuple[Path, ...] = field(default=(), repr=False)
    cover: bytes | None = field(default=None, repr=False)
    """A PDF of its own, if the spec has a [cover]."""

    def save(self, path: _File) -> Path:
        """Writes the PDF, and the CSV beside it, whose path it returns. A cover goes to NAME-cover.pdf.

        The CSV takes the PDF's name, with a number added if that would replace an input, a read-only file or
        some other table. Raises OSError, and OptionError if a PDF would replace one of the first two.
        """
        path, guard = Path(path), Guard(self._inputs)
        guard.writes(path)
        if self.cover:
            guard.writes(cover_path(path))
        names = (
            path.with_name(f"{path.stem}-{copy}.csv" if copy > 1 else f"{path.stem}.csv") for copy in count(1)
        )
        table = next(one for one in names if _may_hold_list(one, guard))
        write_whole(path, self.pdf)
        if self.cover:
            write_whole(cover_path(path), self.cover)
        write_whole(table, self.csv.encode(errors="replace"))
        return table


def cover_path(path: Path) -> Path:
    return path.with_name(f"{path.stem}-cover.pdf")


def _may_hold_list(path: Path, guard: Guard) -> bool:
    try:
        guard.writes(path)
    except OptionError:
        return False
    return not path.exists() or (path.is_file() and is_manifest(path))


def book(
    spec: _File | None = None,
    *,
    seed: int | None = None,
    exclude: _File | Iterable[_File] = (),
    jobs: int | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
    progress: Callable[[int, int], None] | None = None,
) -> Book:
    """Make the book of a spec, given as a file or as its text. Without one, the sample book.

    `seed` takes the place of the spec's. `exclude` names files of puzzles to keep out, such as an earlier
    book's CSV. `timeout` is for each puzzle. `progress` hears how many puzzles are ready, and of how many.
    Raises SpecError for a mistake in the spec, BookError for broken or repeated puzzles and for a printer's
    rule that cannot be met, ParseError for an excluded file, OptionError for a bad option, and
    OSError.
    """
    inputs = []
    if spec is None or (isinstance(spec, str) and "\n" in spec and not is_file(spec)):
        read = read_spec((spec or sample_spec()).encode(errors="replace"), "", Path())
    else:
        inputs.append((path := Path(spec)).absolute())
        read = _read_spec_file(path)
    files = [Path(one) for one in ([exclude] if isinstance(exclude, str | os.PathLike) else exclude)]
    named = [one.absolute() for one in (*read.exclude, *files, *_named_files(read))]
    for one in named:
        current_guard().reads(one)
    pages = typeset(read, seed=seed, exclude=files, jobs=jobs, timeout=timeout, progress=progress)
    return pages.book((*named, *inputs))


def _read_spec_file(path: Path) -> Spec:
    try:
        with path.open("rb") as stream:
            return read_spec(stream.read(MOST_BYTES + 1), str(path), path.parent)
    except SpecError as error:
        if path.suffix.lower() not in (".csv", ".tsv", ".xlsx", ".txt", ".sdm", ".jsonl"):
            raise
        advised = say(
            "{cause}. If this is a file of puzzles, name it as a chapter's `file` in a spec; "
            "`rizume book --init` writes one",
            cause=error,
        )
        raise SpecError(advised) from None


@dataclass(frozen=True)
class Typeset:
    """A book whose pages are set, and not yet a PDF."""

    spec: Spec
    seed: int
    chapters: Chapters
    pages: Sequence[Page]
    cover: Page | None
    page_of: Mapping[int, int]
    """By each puzzle's number."""
    csv: str
    notes: tuple[str, ...]
    faults: tuple[str, ...]
    """The printer's rules that it does not meet."""

    def book(self, inputs: tuple[Path, ...] = ()) -> Book:
        """Raises BookError."""
        if self.faults:
            raise BookError(self.faults)
        spec = self.spec
        is_bare = bool(spec.printer and spec.printer.is_bare)
        facts = {"title": spec.title, "author": spec.author, "language": spec.language}
        return Book(
            pdf_bytes(self.pages, **facts, is_bare=is_bare),
            self.csv,
            spec.title,
            self.seed,
            len(self.page_of),
            len(self.pages),
            self.notes,
            inputs,
            pdf_bytes([self.cover], **facts, is_bare=is_bare) if self.cover else None,
        )


def typeset(
    spec: Spec,
    *,
    seed: int | None = None,
    exclude: Iterable[Path] = (),
    used: Iterable[tuple[Kind, Any, str]] = (),
    jobs: int | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
    progress: Callable[[int, int], None] | None = None,
) -> Typeset:
    """`used` are further puzzles to keep out, each after its kind and before the name of its source."""
    seed = check_seed(spec.seed if seed is None else seed)
    types = chapter_types(
        BookSettings(spec.scale_files, spec.hints, batch.job_count(jobs), check_timeout(timeout))
    )
    notes = list(_picture_notes(spec))
    gathering = Gathering(spec, seed, types, progress or (lambda done, total: None))
    for one in used:
        gathering.keep_out(*one)
    gathered = zip(spec.chapters, gathering.chapters((*spec.exclude, *exclude)), strict=True)
    with language(spec.language):
        chapters = [(_named(spec, chapter, own), own) for chapter, own in gathered]
        layout, inside = _bound(spec, seed, chapters, front_matter(spec, types, chapters))
        cover = CoverLayout(spec, spec.cover, chapters, len(layout.pages)) if spec.cover else None
    entries = [entry for _, own in chapters for entry in own]
    notes += (*gathering.notes, *_layout_notes(spec, entries, layout, inside), *_cover_notes(cover))
    return Typeset(
        spec,
        seed,
        chapters,
        layout.pages,
        cover.page if cover else None,
        layout.panels.page_of,
        manifest(types, chapters, layout.panels.page_of),
        tuple(notes),
        tuple(_printer_faults(spec, layout, chapters)),
    )


def _named(spec: Spec, chapter: Chapter, entries: Sequence[Entry]) -> Chapter:
    if chapter.has_title:
        return chapter
    if chapter.prize:
        return replace(chapter, title=spec.words.reworded(say("Prize puzzles")))
    variant, *others = {entry.variant for entry in entries}
    return replace(chapter, title=spec.words.reworded(chapter.title if others or not variant else variant))


def _bound(spec: Spec, seed: int, chapters: Chapters, front: FrontMatter) -> tuple[Layout, float]:
    """With its inside margin in millimetres, which a printer wants wider as the book grows thicker."""
    if not (printer := spec.printer):
        return Layout(spec, seed, chapters, front), spec.margin + spec.gutter
    spec = replace(spec, margin=max(spec.margin, MM_AN_INCH * printer.outside + _MARGIN_SLACK))
    pages = sum(math.ceil(len(own) / chapter.per_page) for chapter, own in chapters)
    while True:
        needed = MM_AN_INCH * printer.inside_margin(pages) + _MARGIN_SLACK
        spec = replace(spec, gutter=max(spec.gutter, needed - spec.margin))
        layout = Layout(spec, seed, chapters, front)
        pages, inside = len(layout.pages), spec.margin + spec.gutter
        if MM_AN_INCH * printer.inside_margin(pages) + _MARGIN_SLACK <= inside + 1e-9:
            return layout, inside


def _printer_faults(spec: Spec, layout: Layout, chapters: Chapters) -> Iterator[str]:
    if printer := spec.printer:
        yield from printer.page_faults(len(layout.pages), spec.paper, spec.stock)
        if small := {
            number: size for number, size in layout.panels.smallest.items() if size < printer.type * PT
        }:
            # The book is not made, so its numbers alone would not tell where to look.
            titles = [chapter.title for chapter, own in chapters if any(one.number in small for one in own)]
            yield say(
                "{printer} needs type of {least:g} pt or more, and that of {numbers} is as small as "
                "{size:.1f} pt: put fewer on a page, or choose larger paper",
                printer=printer.name,
                least=printer.type,
                numbers=say("{cause} ({remark})", cause=_spans(sorted(small)), remark=say(", ").join(titles)),
                size=math.floor(10 * min(small.values()) / PT) / 10,
            )


def _picture_notes(spec: Spec) -> Iterator[str]:
    """Raises SpecError if the printer would refuse it."""
    if spec.cover and spec.cover.picture:
        size, least = front_size(spec), cover_rules(spec).dots_an_inch
        if (dots := round(dots_an_inch(spec.cover.picture, *size))) < least:
            width, height = (math.ceil(least * side / INCH - 0.01) for side in size)
            text = say(
                "The cover's picture has {dots} dots an inch, and print needs {least}: "
                "{width}×{height} pixels.",
                dots=dots,
                least=least,
                width=width,
                height=height,
            )
            yield spec.cover.table.fail("picture" if spec.cover.file else "", text) if spec.printer else text


def _layout_notes(spec: Spec, entries: Sequence[Entry], layout: Layout, inside: float) -> Iterator[str]:
    if uncoded := [entry.number for entry in entries if spec.qr and not entry.url and not entry.is_secret]:
        yield say("No QR code for {numbers}: puzz.link lacks their rules.", numbers=_spans(uncoded))
    if (small := sorted(layout.panels.smallest)) and spec.large_print:
        yield say(
            "The numbers in {numbers} are small for large print, under {least} pt: put fewer on a page, "
            "or choose larger paper.",
            numbers=_spans(small),
            least=LARGE_PRINT,
        )
    elif small:
        yield say(
            "The numbers in {numbers} are small: put fewer on a page, or choose larger paper.",
            numbers=_spans(small),
        )
    if titles := layout.unillustrated:
        yield say(
            "No picture for {titles}: its type would be too small on this paper.",
            titles=say(", ").join(titles),
        )
    if inside > spec.margin + spec.gutter + 1e-9:
        yield say("The inside margin was widened to {width:.1f} mm for the printer.", width=inside)


def _cover_notes(cover: CoverLayout | None) -> Iterator[str]:
    if cover and cover.is_spine_bare:
        yield say("The spine has no text: it has no room for type that a printer accepts.")
    if cover and cover.is_back_cut:
        yield say("The text on the back of the cover was cut short, to keep the barcode's place clear.")


def _named_files(spec: Spec) -> Iterator[Path]:
    yield from spec.scale_files
    yield from (face.path for face in spec.fonts.own)
    yield from [spec.style.digit_font.path] if spec.style.digit_font else []
    yield from [spec.cover.file] if spec.cover and spec.cover.file else []
    for chapter in spec.chapters:
        yield from (one for one in (chapter.file, *chapter.options.values()) if isinstance(one, Path))


def _spans(numbers: list[int]) -> str:
    runs = (
        [number for _, number in run] for _, run in groupby(enumerate(numbers), lambda one: one[1] - one[0])
    )
    return say(", ").join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
