"""Text for people, in English or Japanese. The English sentence is the key to its translation."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, wraps
from typing import TYPE_CHECKING, Any, ParamSpec

if TYPE_CHECKING:
    from gettext import NullTranslations

    from polib import POFile

__all__ = ["language"]

LANGUAGES = ("en", "ja")
P = ParamSpec("P")
_MOST_REMEMBERED = 4096
_WINDOWS_JAPANESE = 0x411

_current: ContextVar[str] = ContextVar("language", default="en")
_keeps_parts: ContextVar[bool] = ContextVar("keeps_parts", default=False)
_added_folders: list[str] = []


class Message(str):
    """Text that remembers its key and its values, so that an app can word it in another language."""

    __slots__ = ("key", "values")

    key: str
    values: Mapping[str, str | list[str]]

    @classmethod
    def of(cls, text: str, key: str, values: Mapping[str, str | list[str]]) -> "Message":
        message = cls(text)
        message.key, message.values = key, values
        return message

    def __str__(self) -> str:
        return self

    def join(self, items: Iterable[str], /) -> str:
        parts = list(items)
        return _list(str.join(self, parts), self.key, parts)

    def to_json(self) -> dict[str, Any]:
        values: dict[str, object] = {}
        for name, value in self.values.items():
            values[name] = list(map(_json, value)) if isinstance(value, list) else _json(value)
        return {"key": self.key, "values": values}


def _json(value: str) -> object:
    if isinstance(value, Message):
        return value.to_json()
    return int(value) if value.isdecimal() else value


def _list(text: str, key: str, items: list[str]) -> str:
    if len(items) == 1:
        return items[0]
    return Message.of(text, key, {"items": items}) if _keeps_parts.get() else text


@contextmanager
def keeping_parts() -> Iterator[None]:
    """Inside the `with` block, this module's functions give a `Message`."""
    token = _keeps_parts.set(True)
    try:
        yield
    finally:
        _keeps_parts.reset(token)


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
    name = next(filter(None, names), "")
    if sys.platform == "win32" and not name:
        import ctypes

        return "ja" if ctypes.windll.kernel32.GetUserDefaultUILanguage() == _WINDOWS_JAPANESE else "en"
    return "ja" if name.lower().startswith("ja") else "en"


def add_catalogues(folder: str | os.PathLike[str]) -> None:
    """For a package outside Rizume, whose `folder` holds ja.po. Rizume's own translations come first."""
    if (name := os.fspath(folder)) not in _added_folders:
        _added_folders.append(name)
        _translations.cache_clear()


def catalogues(code: str) -> "list[POFile]":
    from pathlib import Path

    import polib  # Babel could do this too, but takes 30 MB to install and five times as long to import.

    own = Path(__file__).parent
    folders = (own / "locales", *own.glob("*/locales"), *map(Path, _added_folders))
    return [polib.pofile(str(path)) for folder in folders if (path := folder / f"{code}.po").is_file()]


@cache
def _translations(code: str) -> "NullTranslations":
    """Compiled from the .po files on first use, so there is no .mo file to build or to go stale."""
    import gettext
    from io import BytesIO

    chain = gettext.NullTranslations()
    for catalogue in catalogues(code):
        chain.add_fallback(gettext.GNUTranslations(BytesIO(catalogue.to_binary())))
    return chain


def say(template: str, /, **values: object) -> str:
    """Translates the template, which must be a literal, and fills in its fields."""
    text = _translation(template).format_map(values)
    if not _keeps_parts.get():
        return text
    parts = {}
    for name, value in values.items():
        if "{" + name in template:
            parts[name] = str(value)
    return Message.of(text, template, parts)


say_marked = say
"""For a template from `translatable`, which need not be a literal."""


def say_plural(one: str, many: str, /, count: int, **values: object) -> str:
    """As `say`, in the form that suits `count`, which is also a field."""
    if (code := _current.get()) == "en":
        return (one if count == 1 else many).format(count=count, **values)
    return _translations(code).ngettext(one, many, count).format(count=count, **values)


def remembered(phrase: Callable[P, str]) -> Callable[P, str]:
    """Keeps the words for a phrase that comes up again and again. Its arguments must be hashable."""
    known: dict[object, str] = {}

    @wraps(phrase)
    def recall(*arguments: P.args, **keywords: P.kwargs) -> str:
        key = (arguments, *keywords.items(), _current.get(), _keeps_parts.get())
        if (text := known.get(key)) is None:
            if len(known) >= _MOST_REMEMBERED:
                known.clear()
            text = known[key] = phrase(*arguments, **keywords)
        return text

    return recall


def translatable(text: str) -> str:
    """Marks a literal for the catalogues where the language is not yet known. Show it with `translated`."""
    return text


def translated(text: str) -> str:
    """For text from a data file or from `translatable`."""
    return Message.of(_translation(text), text, {}) if _keeps_parts.get() else _translation(text)


def _translation(text: str) -> str:
    code = _current.get()
    # To gettext, empty text names the catalogue's header.
    return text if code == "en" or not text else _translations(code).gettext(text)


def paragraph(sentences: list[str]) -> str:
    """Japanese puts no space between sentences, and a catalogue cannot hold an empty translation."""
    return _list(("" if _current.get() == "ja" else " ").join(sentences), "sentences", sentences)


def listed(items: list[str]) -> str:
    """As in "a, b and c"."""
    if len(items) < 2:
        return items[0] if items else ""
    return _list(say("{most} and {last}", most=say(", ").join(items[:-1]), last=items[-1]), "and", items)


def alternatives(items: list[str]) -> str:
    """As in "a, b or c"."""
    if len(items) < 2:
        return items[0] if items else ""
    return _list(say("{most} or {last}", most=say(", ").join(items[:-1]), last=items[-1]), "or", items)
