"""Rating scales. Each is a TOML file; a module for each kind gives its tables their meaning."""

import os
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from pathlib import Path

from rizume.errors import OptionError, check_choice
from rizume.sudoku.scales.scale import KINDS, Scale, ScaleError, read_table
from rizume.wording import say

_DATA = Path(__file__).with_name("data")

Choice = str | Scale | Iterable[str | Scale]
"""Kinds such as "se", released versions such as "points@1", or loaded scales. Commas may part the names."""


def load_scale(source: str | os.PathLike[str]) -> Scale:
    """A scale from its file. Raises ScaleError for a mistake in it, and OSError if it cannot be opened."""
    table = read_table(Path(source))
    kind: type[Scale] = import_module(f"{__name__}.{table.choice('kind', KINDS)}").SCALE
    return kind(table)


def builtin_path(name: str) -> Path:
    """The file of a released scale: "points" is the newest of its kind, and "points@1" one version."""
    kind, _, version = name.partition("@")
    check_choice("scale", kind, KINDS)
    versions = sorted((path.stem.partition("-")[2] for path in _DATA.glob(f"{kind}-*.toml")), key=int)
    return _DATA / f"{kind}-{check_choice('version', version or versions[-1], versions)}.toml"


@cache
def builtin_scale(name: str) -> Scale:
    return load_scale(builtin_path(name))


def choose(scale: Choice | None, scale_file: Iterable[str | os.PathLike[str]] = ()) -> tuple[Scale, ...]:
    """One scale of each kind asked for, quickest first. A file takes the place of the built-in of its kind."""
    asked = KINDS if scale is None else [scale] if isinstance(scale, str | Scale) else scale
    chosen: dict[str, Scale] = {}
    for item in asked:
        for one in [item] if isinstance(item, Scale) else map(builtin_scale, item.replace(",", " ").split()):
            chosen[one.kind] = one
    chosen |= {one.kind: one for one in map(load_scale, scale_file)}
    if not chosen:
        raise OptionError(say("name at least one scale"))
    return tuple(chosen[kind] for kind in KINDS if kind in chosen)


__all__ = ["Scale", "ScaleError", "builtin_path", "builtin_scale", "choose", "load_scale"]
