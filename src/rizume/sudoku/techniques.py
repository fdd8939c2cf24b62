"""The registry of techniques, and ladders made from it."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from rizume import _core
from rizume.errors import OptionError, check_choice
from rizume.wording import say

Names = str | Iterable[str]
"""Techniques or families, as a list or in one string with commas."""


class Rung(NamedTuple):
    """One form of a technique."""

    technique: str
    form: str
    family: str
    finder: str
    options: tuple[tuple[str, int], ...]


@cache
def all_rungs() -> tuple[Rung, ...]:
    import tomllib

    entries = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))["rungs"]
    return tuple(
        Rung(e.pop("technique"), e.pop("form", ""), e.pop("family"), e.pop("finder"), tuple(e.items()))
        for e in entries
    )


def technique_families() -> Mapping[str, str]:
    """Every technique's name, easiest first, with its family."""
    return {rung.technique: rung.family for rung in all_rungs()}


def select(names: Names | None) -> tuple[Rung, ...]:
    """The rungs of the named techniques and families, easiest first. None means all."""
    if names is None:
        return all_rungs()
    words = names.split(",") if isinstance(names, str) else names
    wanted = ["-".join(str(word).lower().replace("_", " ").split()) for word in words if str(word).strip()]
    if not wanted:
        raise OptionError(say("name at least one technique"))
    families = technique_families()
    for name in wanted:
        check_choice("technique", name, [*dict.fromkeys(families.values()), *families])
    return tuple(rung for rung in all_rungs() if rung.technique in wanted or rung.family in wanted)


@lru_cache(maxsize=64)
def ladder(rungs: tuple[Rung, ...]) -> _core.Ladder:
    return _core.Ladder([(rung.finder, dict(rung.options)) for rung in rungs])
