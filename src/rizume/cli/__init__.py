"""The command line: parse, call the library, print."""

import gc
import os
import sys

import click

from rizume.cli import windows
from rizume.cli.groups import RootGroup
from rizume.cli.terminal import filtering
from rizume.errors import RizumeError

__all__ = ["main"]

INTERRUPTED = 130
PIPE_CLOSED = 141


@click.group(
    cls=RootGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(package_name="rizume", prog_name="rizume")
def rizume() -> None:
    """Solve, explain, rate and generate puzzles.

    \b
    Examples:
      {examples}
      rizume book -o book.pdf

    Exit status: 0 when every answer is positive, 1 when some is not, 2 for wrong usage or unreadable input.
    """


def main() -> None:
    """The entry point of the `rizume` command."""
    # NumPy would start a thread for each core as it loads, whatever --jobs says. Our matrices are small.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if sys.platform == "win32":
        windows.prepare()
    # A short command would spend a fifth of its time looking for cycles, as modules load and as Python ends.
    gc.set_threshold(10_000)
    status = _run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)


def _run(arguments: list[str]) -> int:
    if "_RIZUME_COMPLETE" in os.environ:
        rizume.main(arguments, "rizume")
    with filtering():
        return _exit_status(arguments)


def _exit_status(arguments: list[str]) -> int:
    try:
        if sys.platform == "win32" and any("*" in one or "?" in one for one in arguments):
            from rizume.cli.wildcards import expanded

            arguments = list(expanded(rizume, arguments))
        # Click's own main() turns Ctrl-C and a closed pipe into status 1, which here means a negative answer.
        with rizume.make_context("rizume", arguments) as context:
            return rizume.invoke(context) or 0
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.ClickException as error:
        error.show()
        return 2
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if isinstance(error, BrokenPipeError) or (sys.platform == "win32" and windows.is_closed_pipe(error)):
            # Python would otherwise complain as it flushes on the way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return PIPE_CLOSED
        click.echo(f"Error: {error.filename or 'output'}: {error.strerror or error}", err=True)
        return 2
    except RizumeError as error:
        click.echo(f"Error: {error}", err=True)
        return 2
