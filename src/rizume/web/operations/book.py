"""Operations on books."""

from pydantic import Field

from rizume.web.operations.shared import Asked, Json, Seed, each_puzzle
from rizume.web.worker import File, Work


class Book(Asked):
    spec: str | None = Field(None, max_length=1_000_000, description="Its TOML. By default, the sample.")
    seed: Seed | None = None


def sample(_: None, work: Work) -> Json:
    """A commented spec to start from."""
    from rizume.publish import sample_spec

    return {"spec": sample_spec()}


def make(asked: Book, work: Work) -> Json:
    """Make a book from a spec that names no file. The job's files are book.pdf and book.csv."""
    from rizume.publish.books import make_book
    from rizume.publish.spec import read_spec, sample_spec

    text = sample_spec() if asked.spec is None else asked.spec
    spec = read_spec(text.encode(errors="replace"), "", folder=None)
    book = make_book(
        spec, seed=asked.seed, jobs=work.threads, timeout=each_puzzle(work), progress=work.progress
    )
    work.files["book.pdf"] = File("application/pdf", book.pdf)
    work.files["book.csv"] = File("text/csv; charset=utf-8", book.csv.encode(errors="replace"))
    return {"seed": book.seed, "pages": book.pages, "puzzles": book.puzzles, "notes": list(book.notes)}
