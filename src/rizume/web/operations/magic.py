"""Operations on magic squares."""

from pydantic import Field

from rizume import magic
from rizume.web.operations.shared import Asked, Count, Json, Seed, Short, collect, each_puzzle, listing
from rizume.web.worker import Work


class Make(Asked):
    order: int = Field(ge=1, le=100, examples=[5])


class Ruled(Asked):
    pandiagonal: bool = False
    associative: bool = False


class Square(Ruled):
    square: str | Short[Short[int]] = Field(examples=["2 7 6 / 9 5 1 / 4 3 8"], description="0 is a blank.")


class Generate(Ruled):
    order: int = Field(4, ge=1, le=30)
    n: Count = 1
    puzzle: bool = False
    givens: int | None = Field(None, ge=0, le=900)
    seed: Seed | None = None


def make(asked: Make, work: Work) -> Json:
    """Construct a square."""
    square = magic.make(asked.order)
    record = {"square": square.to_json(), "order": square.order, "sum": square.magic_sum}
    return record | {"svg": magic.draw(square).svg()}


def check(asked: Square, work: Work) -> Json:
    """Say whether a square is magic, and name each line that fails."""
    return magic.check(**asked.model_dump(exclude={"timeout"})).to_json()


def complete(asked: Square, work: Work) -> Json:
    """Fill a partial square, and prove it unique, multiple or none."""
    found = magic.complete(**asked.model_dump(exclude={"timeout"}), timeout=work.left())
    return found.to_json() | {"svg": magic.draw(found.square, found.solution).svg()}


def generate(asked: Generate, work: Work) -> Json:
    """Search for random squares or puzzles."""
    order = asked.model_dump(exclude={"timeout"})
    delivery = magic.generate(**order, jobs=work.threads, timeout=each_puzzle(work))
    made, facts = collect(delivery, asked.n, work)
    return listing(made, lambda one: one.to_json() | {"svg": magic.draw(one.square).svg()}) | facts
