"""Finds a Chromium for the page's tests. Run as a script, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_PACKAGE_MANAGERS = {
    "apt-get": (["update", "-qq"], ["install", "-y", "-qq", "--no-install-recommends", "chromium"]),
    "dnf": (["install", "-y", "-q", "chromium"],),
    "apk": (["add", "-q", "chromium"],),
}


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


def _run(*command: str, seconds: int) -> None:
    print(*command, flush=True)
    try:
        environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(command, env=environment, timeout=seconds, check=False)
    except subprocess.TimeoutExpired:
        print(f"gave up after {seconds} s", file=sys.stderr)


def install() -> None:
    manager = next(filter(shutil.which, _PACKAGE_MANAGERS), None)
    # Only root may change the system, and nobody is asked for a password.
    if manager and os.geteuid() == 0:
        for arguments in _PACKAGE_MANAGERS[manager]:
            _run(manager, *arguments, seconds=900)
    if not find():
        _run(sys.executable, "-m", "playwright", "install", "--no-shell", "chromium", seconds=180)


if __name__ == "__main__":
    if not find():
        install()
        if not find():
            sys.exit("No Chromium for the page's tests: install one, or name it in RIZUME_CHROMIUM.")
