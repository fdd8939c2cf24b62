"""Installs Emscripten, Pyodide and the Python libraries that the browser needs, under build/wasm."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).parents[2]
WORK = ROOT / "build" / "wasm"

# These change together: a module loads only in a Pyodide built by the same Emscripten, for the same Python.
PYODIDE, EMSCRIPTEN, PYTHON, PLATFORM = "0.29.5", "4.0.9", "3.13", "pyemscripten_2025_0_wasm32"


def run(*command: str | Path, path: Path | None = None) -> None:
    """`path` goes first on PATH."""
    environment = os.environ | ({"PATH": f"{path}{os.pathsep}{os.environ['PATH']}"} if path else {})
    subprocess.run(command, check=True, env=environment)


def _program(name: str) -> str:
    return shutil.which(name) or sys.exit(f"`make site` needs {name} on PATH. See docs/browser.md.")


def _installed(name: str, what: list[str], install: Callable[[Path], None]) -> Path:
    """Installs again when `what` has changed."""
    folder, stamp = WORK / name, WORK / f"{name}.txt"
    if not (folder.is_dir() and stamp.is_file() and stamp.read_text("utf-8").splitlines() == what):
        print(f"Installing {', '.join(what)}", flush=True)
        WORK.mkdir(parents=True, exist_ok=True)
        stamp.unlink(missing_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
        install(folder)
        stamp.write_text("\n".join(what), "utf-8")
    return folder


def emscripten() -> Path:
    """A conda environment with the compiler, and a Python of Pyodide's version."""
    what = [f"emscripten={EMSCRIPTEN}", f"python={PYTHON}"]
    create = ["create", "-y", "-q", "--override-channels", "-c", "conda-forge", *what]
    return _installed("emscripten", what, lambda folder: run(_program("micromamba"), *create, "-p", folder))


def node_package(name: str, version: str) -> Path:
    what = [f"{name}@{version}"]
    install = ["install", "--silent", "--no-audit", "--no-fund", "--ignore-scripts", *what]
    prefix = _installed(name, what, lambda folder: run(_program("npm"), *install, "--prefix", folder))
    return prefix / "node_modules" / name


def pyodide() -> Path:
    return node_package("pyodide", PYODIDE)


def libraries(requirements: list[str]) -> Path:
    """Without their own dependencies, since some of those have no wheel for Pyodide and are not needed."""
    pip = [sys.executable, "-m", "pip", "--disable-pip-version-check", "-q", "install", "--no-deps"]
    pip += ["--no-compile", "--only-binary=:all:", f"--platform={PLATFORM}", f"--python-version={PYTHON}"]
    return _installed("libraries", requirements, lambda folder: run(*pip, *requirements, "-t", folder))
