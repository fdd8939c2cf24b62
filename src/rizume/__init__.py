"""Rizume: a puzzle engine that solves, explains, rates and generates."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from rizume.errors import OptionError, OrderError, ParseError, RizumeError
from rizume.wording import language

if TYPE_CHECKING:
    from rizume import cube, magic, numberlink, search, sudoku

__all__ = [
    "OptionError",
    "OrderError",
    "ParseError",
    "RizumeError",
    "cube",
    "language",
    "magic",
    "numberlink",
    "search",
    "sudoku",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> ModuleType:
        # A puzzle package loads on first use, so that no command pays for the others.
        if name in __all__:
            return import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
