"""Where Rizume keeps what it can make again."""

import os
from pathlib import Path

__all__: list[str] = []


def cache_folder() -> Path:
    if chosen := os.environ.get("RIZUME_CACHE"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("rizume", appauthor=False)
