"""Finds a Chromium for the page's tests. Run as a script, it installs one if there is none."""

import os
import shutil
import sys
from pathlib import Path

from tools import system_packages

_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def find() -> str | None:
    """The one that RIZUME_CHROMIUM names, or one on PATH, or Playwright's own."""
    if chosen := os.environ.get("RIZUME_CHROMIUM"):
        if not (path := shutil.which(chosen)):
            raise FileNotFoundError(f"RIZUME_CHROMIUM names {chosen}, which is no program")
        return path
    if path := next(filter(None, map(shutil.which, _NAMES)), None):
        return path
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        path = playwright.chromium.executable_path
    return path if Path(path).exists() else None


def install() -> None:
    # The headless shell needs about a fifth less CPU for the tests.
    for package in ("chromium-headless-shell", "chromium"):
        if not find():
            system_packages.install(package)
    if not find():
        system_packages.run(
            sys.executable, "-m", "playwright", "install", "--no-shell", "chromium", seconds=180
        )


if __name__ == "__main__":
    if not find():
        install()
        if not find():
            sys.exit("No Chromium for the page's tests: install one, or name it in RIZUME_CHROMIUM.")
