"""Public names that load on first use, so that a short command does not wait for the whole library."""

import sys
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module

__all__: list[str] = []


def lazy_names(package: str, names_by_module: Mapping[str, Sequence[str]]) -> Callable[[str], object]:
    """A module-level `__getattr__` for `package`."""
    homes = {name: module for module, names in names_by_module.items() for name in names}

    def load(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        value = getattr(import_module(f"{package}.{homes[name]}"), name)
        setattr(sys.modules[package], name, value)
        return value

    return load
