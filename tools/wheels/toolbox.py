"""The compilers, Pythons and emulators. Each is installed on first use: under build/, or by apt."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from tools import system_packages

ROOT = Path(__file__).parents[2]
WORK = ROOT / "build" / "wheels"
GLIBC = "2.28"


def run(*command: object, **environment: object) -> None:
    settings = os.environ | {name: str(value) for name, value in environment.items()}
    subprocess.run(list(map(str, command)), env=settings, cwd=ROOT, check=True)


def pip(*arguments: object, python: Path | str = sys.executable, **environment: object) -> None:
    quiet = {"PIP_DISABLE_PIP_VERSION_CHECK": 1, "PIP_ROOT_USER_ACTION": "ignore"}
    run(python, "-m", "pip", "-q", *arguments, **quiet, **environment)


def is_stale(stamp: Path, recipe: object) -> bool:
    return not stamp.exists() or stamp.read_text() != repr(recipe)


@contextmanager
def making(stamp: Path, recipe: object) -> Iterator[None]:
    """Records the recipe if the block succeeds."""
    stamp.unlink(missing_ok=True)
    yield
    stamp.parent.mkdir(parents=True, exist_ok=True)
    stamp.write_text(repr(recipe))


def conda(name: str, *packages: str, platform: str = "linux-64") -> Path:
    """A folder that holds these packages from conda-forge."""
    folder = WORK / "tools" / name
    if is_stale(folder / ".packages", packages):
        if not shutil.which("micromamba"):
            sys.exit("The compilers come from conda-forge, so micromamba must be on PATH.")
        print("Installing", *packages, "for", platform, flush=True)
        shutil.rmtree(folder, ignore_errors=True)
        with making(folder / ".packages", packages):
            run(
                *("micromamba", "create", "-q", "-y", "--override-channels", "-c", "conda-forge"),
                *("--platform", platform, "-p", folder, *packages),
                MAMBA_ROOT_PREFIX=WORK / "tools" / "mamba",
                **({"CONDA_OVERRIDE_GLIBC": GLIBC} if platform == "linux-aarch64" else {}),
            )
    return folder


def python(platform: str, version: str) -> Path:
    return conda(f"python-{version}-{platform}", f"python={version}", "pip", platform=platform)


def python_with(version: str, *requirements: str) -> Path:
    """An interpreter for this machine."""
    folder = python("linux-64", version)
    interpreter = folder / "bin" / "python"
    if is_stale(folder / ".requirements", requirements):
        with making(folder / ".requirements", requirements):
            pip("install", *requirements, python=interpreter)
    return interpreter


def debian(packages: Mapping[str, str]) -> None:
    """Installs those that are missing. Each key is a file that its package brings."""

    def missing() -> list[str]:
        return [package for file, package in packages.items() if not Path(file).exists()]

    system_packages.install(*missing())
    if missing():
        sys.exit(f"Install these packages first, or run this as root: {' '.join(missing())}")
