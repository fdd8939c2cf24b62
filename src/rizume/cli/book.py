import sys
from pathlib import Path

import click

from rizume.cli.inputs import encoding_option
from rizume.cli.options import Common, common_options_with
from rizume.cli.output import is_file, note, open_output, printable
from rizume.cli.progress import Aside, progress_bar
from rizume.files import held
from rizume.files.overwrite import current_guard
from rizume.wording import say

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("book")
@click.argument("spec", required=False, type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
@click.option("--init", is_flag=True, help="Write a commented spec to edit, by default as book.toml.")
@click.option(
    "--exclude", multiple=True, type=_FILE, help="Keep out these puzzles, such as an earlier book's CSV."
)
@encoding_option
@common_options_with(format=lambda common, arguments: "toml" if arguments["init"] else "pdf")
def command(common: Common, spec: Path | None, init: bool, exclude: tuple[Path, ...]) -> int:
    """Make a print-ready PDF, with a CSV of its puzzles and any cover beside it.

    Without a spec it makes a sample book. A broken or repeated puzzle stops it,
    as does a printer's rule that it cannot meet.

    \b
    Examples:
      rizume book -o book.pdf
      rizume book --init
      rizume book book.toml -o second.pdf --exclude book.csv
    """
    if init:
        return _write_spec(common.output or spec or Path("book.toml"))
    from rizume.jobs.batch import DEFAULT_TIMEOUT
    from rizume.publish import BookError, book
    from rizume.publish.books import cover_path

    is_piped = str(spec) == "-"
    target = common.output or (spec.with_suffix(".pdf") if spec and not is_piped else Path("book.pdf"))
    if not is_file(target) or not target.parent.is_dir():
        raise click.UsageError(say("a book needs -o FILE, in a folder that exists"))
    if not common.output:
        current_guard().writes(target)
    files = target, cover_path(target), target.with_suffix(".csv")
    for file in files:
        held.refuse_if_held(file)
    reached = [Aside(say("puzzles"), None)]

    def progress(done: int, total: int) -> None:
        reached[0] = Aside(f"{done:,} {say('puzzles')}", done / total)

    with open_output(None, as_json=common.json) as output:
        try:
            with progress_bar(output, lambda: None, lambda: reached[0]):
                made = book(
                    sys.stdin.read() + "\n" if is_piped else spec,
                    seed=common.seed,
                    exclude=exclude,
                    jobs=common.jobs,
                    timeout=common.timeout or DEFAULT_TIMEOUT,
                    progress=progress,
                )
        except BookError as error:
            if common.json:
                output.record({"faults": error.faults})
            note(f"Error: {error}")
            return 1
        if opened := next(filter(held.is_held, files), None):
            made.save(spare := held.spare_path(target))
            raise held.SavedElsewhereError(opened, spare)
        cover = {"cover": str(cover_path(target))} if made.cover else {}
        if cover:
            current_guard().writes(cover_path(target))
        facts = {
            "pdf": str(target),
            "csv": str(made.save(target)),
            "puzzles": made.puzzles,
            "pages": made.pages,
            "seed": made.seed,
        }
        if common.json:
            output.record(facts | cover | {"notes": made.notes})
            return 0
        for text in made.notes:
            note(printable(text))
        output.line(
            say(
                "{pdf}: {puzzles:,} puzzles on {pages:,} pages, seed {seed}. They are listed in {csv}.",
                **facts,
            )
        )
        if cover:
            output.line(say("The cover is {cover}.", **cover))
    return 0


def _write_spec(path: Path) -> int:
    from rizume.publish import sample_spec

    if is_file(path) and path.exists():
        raise click.UsageError(say("{path} is there already; name another with -o", path=path))
    with open_output(path, as_json=True) as output:
        output.line(sample_spec().rstrip())
    if is_file(path):
        note(say("Edit {path}, and then run: rizume book {path}", path=path))
    return 0
