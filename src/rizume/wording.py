"""Text for people, in English or Japanese. The English sentence is the key to its translation."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

__all__ = ["language"]

LANGUAGES = ("en", "ja")

_current: ContextVar[str] = ContextVar("language", default="en")


@contextmanager
def language(code: str | None) -> Iterator[None]:
    """Word every reason, error and step inside the `with` block in "en" or "ja". None changes nothing."""
    if code is not None and code not in LANGUAGES:
        from rizume.errors import check_choice

        check_choice("language", code, LANGUAGES)
    token = _current.set(code or _current.get())
    try:
        yield
    finally:
        _current.reset(token)


def current_language() -> str:
    return _current.get()


def locale_language() -> str:
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    return "ja" if next(filter(None, names), "").lower().startswith("ja") else "en"


@cache
def catalogue(code: str) -> Mapping[str, str]:
    import tomllib
    from pathlib import Path

    texts: dict[str, str] = {}
    for path in (Path(__file__).parent / "locales" / code).glob("*.toml"):
        texts |= tomllib.loads(path.read_text(encoding="utf-8"))
    return texts


def say(template: str, /, **values: object) -> str:
    """The template in the current language, with its fields filled."""
    return translated(template).format(**values)


def translated(text: str) -> str:
    """For text that comes from a data file. Text in the source goes through `say`, where a test finds it."""
    code = _current.get()
    return text if code == "en" else catalogue(code).get(text, text)


def listed(items: list[str]) -> str:
    """As in "a, b and c"."""
    if len(items) < 2:
        return "".join(items)
    return say("{most} and {last}", most=say(", ").join(items[:-1]), last=items[-1])
