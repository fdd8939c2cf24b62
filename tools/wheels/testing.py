"""Installs a wheel into a Python for its platform, and runs the tests there under an emulator."""

import os
import shlex
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from tools.wheels import building, toolbox
from tools.wheels.toolbox import GLIBC, ROOT, WORK

_LINTERS = ("clang-format", "import-linter", "ruff")
# pip judges a dependency's platform by this machine, so it leaves out what only Windows needs.
_FOR_WINE = ("colorama", "tzdata")
_UNUSED = "/(tests?|debugpy|jedi|idlelib|lib2to3|playwright)/"
# Wine 8 lacks these, and Python can do without them.
_WITHOUT_GAPS = 'import sys, _winapi; sys.modules["_wmi"] = None; vars(_winapi).pop("CopyFile2", None)\n'


def _requirements() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = project["optional-dependencies"]["dev"]
    return project["dependencies"] + [one for one in extras if not one.startswith(_LINTERS)]


def _install(packages: Sequence[object], target: Path, python: str, platforms: Sequence[str]) -> None:
    """Much quicker than pip under the emulator."""
    toolbox.pip(
        *("install", "--no-compile", "--only-binary", ":all:", "--upgrade", "--target", target),
        *(f"--platform={platform}" for platform in platforms),
        *packages,
        python=toolbox.python("linux-64", python) / "bin" / "python",
    )


def _environment(**settings: object) -> dict[str, str]:
    """Python's own settings are dropped: they would hide a wrong encoding, or recompile at every start."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    return inherited | {name: str(value) for name, value in settings.items()}


class Wine:
    def __init__(self, python: str) -> None:
        self._python = python
        self._prefix = WORK / "wine"
        self.venv = WORK / f"venv-windows-{python}"
        self._environment = _environment(
            WINEPREFIX=self._prefix,
            WINEDEBUG="-all",
            # No offers to install .NET or a browser, no crash dialog, and Microsoft's C library for NumPy.
            WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe,winemenubuilder.exe=;ucrtbase=n,b",
            LC_ALL="C.UTF-8",  # Wine takes the encoding of file names from it.
        )
        if data := os.environ.get("RIZUME_DATA"):
            self._environment["RIZUME_DATA"] = f"Z:{Path(data).absolute()}"

    def run(self, *command: object) -> int:
        """Python under Wine 8 fails to start unless its streams are pipes."""
        pipe, arguments = subprocess.PIPE, ["wine", *map(str, command)]
        with subprocess.Popen(
            arguments, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, env=self._environment, cwd=ROOT
        ) as process:
            assert process.stdin
            assert process.stdout
            process.stdin.close()
            while block := os.read(process.stdout.fileno(), 1 << 16):
                sys.stdout.buffer.write(block)
                sys.stdout.flush()
        return process.returncode

    def python(self, *arguments: object) -> int:
        return self.run(self.venv / "Scripts" / "python.exe", *arguments)

    def _quietly(self, *command: str) -> None:
        """For programs whose children outlive them, and would hold a pipe open."""
        nowhere = subprocess.DEVNULL
        subprocess.run(command, env=self._environment, stdin=nowhere, stdout=nowhere, stderr=nowhere)

    @contextmanager
    def running(self) -> Iterator[None]:
        toolbox.debian({"/usr/bin/wine": "wine", "/usr/lib/wine/wine64": "wine64"})
        self._prefix.mkdir(parents=True, exist_ok=True)
        try:
            self._quietly("wineserver", "--persistent")
            self._quietly("wine", "wineboot")
            self._quietly("wine", "winecfg", "-v", "win10")
            self._supply("bcryptprimitives")
            yield
        finally:
            self._quietly("wineserver", "--kill")

    def _supply(self, library: str) -> None:
        target = self._prefix / "drive_c" / "windows" / "system32" / f"{library}.dll"
        if not target.exists():
            compiler = building.WINDOWS.compiler() / "bin" / "x86_64-w64-mingw32-gcc"
            toolbox.run(compiler, "-shared", Path(__file__).with_name(f"{library}.c"), "-o", target)

    def install_dependencies(self) -> None:
        base, packages = toolbox.python("win-64", self._python), [*_requirements(), *_FOR_WINE]
        (base / "Lib" / "sitecustomize.py").write_text(_WITHOUT_GAPS)
        if toolbox.is_stale(self.venv / ".requirements", packages):
            shutil.rmtree(self.venv, ignore_errors=True)
            with toolbox.making(self.venv / ".requirements", packages):
                _check(self.run(base / "python.exe", "-m", "venv", "--without-pip", f"Z:{self.venv}"))
                # Wine prefers its own C library unless Microsoft's lies beside the program.
                shutil.copy(base / "ucrtbase.dll", self.venv / "Scripts")
                _install([*packages, "pip"], self.venv / "Lib" / "site-packages", self._python, ["win_amd64"])
                # Left to the first import, this would use up the time limit of the server's first request.
                host = toolbox.python("linux-64", self._python) / "bin" / "python"
                toolbox.run(
                    host, "-m", "compileall", "-q", "-j0", "-x", _UNUSED, self.venv / "Lib", base / "Lib"
                )

    def install(self, wheel: Path) -> None:
        """With Windows's own pip, which checks the wheel's tags and writes rizume.exe."""
        recipe = wheel.name, wheel.stat().st_mtime_ns
        if toolbox.is_stale(self.venv / ".wheel", recipe):
            with toolbox.making(self.venv / ".wheel", recipe):
                pip = "-m", "pip", "-q", "--isolated", "--disable-pip-version-check"
                _check(
                    self.python(
                        *pip,
                        "install",
                        "--no-index",
                        "--no-compile",
                        "--no-deps",
                        "--force-reinstall",
                        f"Z:{wheel}",
                    )
                )


def _check(status: int) -> None:
    if status:
        sys.exit(status)


def on_windows(python: str, arguments: Sequence[str]) -> int:
    wheel, wine = building.wheel(building.WINDOWS, python), Wine(python)
    with wine.running():
        wine.install_dependencies()
        wine.install(wheel)
        return wine.python("-m", "pytest", "-o", "cache_dir=build/wheels/pytest-windows", *arguments)


def on_linux(platform: building.Platform, python: str, arguments: Sequence[str]) -> int:
    wheel, base = building.wheel(platform, python), toolbox.python(platform.conda, python)
    home, packages = WORK / f"venv-{platform.name}-{python}", _requirements()
    site = home / "lib" / f"python{python}" / "site-packages"
    minors = range(17, int(GLIBC.partition(".")[2]) + 1)
    tags = [f"manylinux{glibc}_{platform.machine}" for glibc in (2014, *(f"_2_{one}" for one in minors))]
    if toolbox.is_stale(home / ".requirements", packages):
        shutil.rmtree(home, ignore_errors=True)
        with toolbox.making(home / ".requirements", packages):
            _install(packages, site, python, tags)
    _install(["--no-deps", wheel], site, python, tags)
    (home / "pyvenv.cfg").write_text(f"home = {base / 'bin'}\n")
    interpreter = home / "bin" / "python"
    interpreter.parent.mkdir(exist_ok=True)
    interpreter.unlink(missing_ok=True)
    if platform is building.ARM:
        _emulate(base / "bin" / "python", interpreter)
    else:
        interpreter.symlink_to(base / "bin" / "python")
    cache = f"cache_dir={home / 'pytest'}"
    command = [str(interpreter), "-m", "pytest", "-o", cache, *arguments]
    return subprocess.run(command, env=_environment(), cwd=ROOT).returncode


def _emulate(program: Path, script: Path) -> None:
    """The script becomes Python's `sys.executable`, so the processes that tests start are emulated too."""
    toolbox.debian({"/usr/bin/qemu-aarch64": "qemu-user"})
    # This holds the oldest C library that the wheel's tag allows.
    sysroot = building.ARM.compiler() / "aarch64-conda-linux-gnu" / "sysroot"
    libraries = f"LD_LIBRARY_PATH={program.parents[1] / 'lib'}"
    # The default processor has pointer authentication, which is very slow to emulate.
    qemu = ["qemu-aarch64", "-cpu", "cortex-a72", "-L", str(sysroot), "-E", libraries, "-0", str(script)]
    script.write_text(f'#!/bin/sh\nexec {shlex.join([*qemu, str(program)])} "$@"\n')
    script.chmod(0o755)
