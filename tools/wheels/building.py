"""Cross-compiles the project's own CMakeLists, through scikit-build-core."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from tools.wheels import toolbox
from tools.wheels.toolbox import GLIBC, ROOT, WORK

DIST = ROOT / "dist"
_HERE = Path(__file__).parent
_GCC = 14
_MINGW_NOTICES = "/usr/share/doc/mingw-w64-common/copyright"
"""Debian lists every notice in that runtime, and conda-forge only some."""
_SOURCES = (
    "CMakeLists.txt",
    "pyproject.toml",
    "README.md",
    "LICENSE",
    "native",
    "src",
    "tools/wheels/building.py",
    "tools/wheels/toolchains",
)


class Platform(NamedTuple):
    name: str
    conda: str
    machine: str
    """Empty for Windows."""

    @property
    def tag(self) -> str:
        return f"manylinux_{GLIBC.replace('.', '_')}_{self.machine}" if self.machine else "win_amd64"

    def compiler(self) -> Path:
        sysroot = [f"sysroot_{self.conda}={GLIBC}"] if self.machine else []
        folder = toolbox.conda(f"gcc-{self.conda}", f"gxx_impl_{self.conda}={_GCC}", *sysroot)
        # conda-forge's GCC would make the module look for libraries in this folder, on users' machines too.
        for specs in folder.glob("lib/gcc/*/*/specs"):
            specs.write_text(specs.read_text().replace(f"-rpath {folder}/lib", ""))
        return folder


WINDOWS = Platform("windows", "win-64", "")
X86 = Platform("linux-x86_64", "linux-64", "x86_64")
ARM = Platform("linux-aarch64", "linux-aarch64", "aarch64")
PLATFORMS = {platform.name: platform for platform in (WINDOWS, X86, ARM)}

# nanobind can keep to the stable ABI only from Python 3.12.
ABIS = {"3.12": "cp312-abi3", "3.11": "cp311-cp311"}


def wheel(platform: Platform, python: str) -> Path:
    """The wheel for this version of Python. It is built if it is missing, or older than its source."""
    python = python if python in ABIS else "3.12"
    pattern, work = f"rizume-*-{ABIS[python]}-{platform.tag}.whl", WORK / f"{platform.name}-{python}"
    source = _digest()
    if toolbox.is_stale(work / "source", source) or not any(DIST.glob(pattern)):
        print(f"Building {ABIS[python]}-{platform.tag}", flush=True)
        with toolbox.making(work / "source", source):
            built = _build(platform, python, work)
            DIST.mkdir(exist_ok=True)
            for old in DIST.glob(pattern):
                old.unlink()
            shutil.move(built, DIST)
    return next(DIST.glob(pattern))


def _digest() -> str:
    digest = hashlib.sha256()
    for path in sorted(one for name in _SOURCES for one in (ROOT / name, *(ROOT / name).rglob("*"))):
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(bytes(path.relative_to(ROOT)) + path.read_bytes())
    return digest.hexdigest()


def _build(platform: Platform, python: str, work: Path) -> Path:
    same = [f"{name}=={version(name)}" for name in ("scikit-build-core", "nanobind")]
    host = toolbox.python_with(python, *same, "auditwheel>=6.8")
    programs = platform.compiler() / "bin", Path(sys.executable).parent, os.environ["PATH"]
    path = os.pathsep.join(map(str, programs))
    settings = {
        "build-dir": work / "cmake",
        "cmake.toolchain-file": _HERE / "toolchains" / f"{platform.name}.cmake",
        "wheel.tags": f"{ABIS[python]}-{platform.tag}",
    } | {f"cmake.define.{name}": value for name, value in _definitions(platform, python).items()}
    shutil.rmtree(work / "out", ignore_errors=True)
    toolbox.pip(
        *("wheel", "--no-build-isolation", "--no-deps", "-w", work / "out", "."),
        *(f"-C{name}={value}" for name, value in settings.items()),
        python=host,
        PATH=path,
        **_compiler_cache(),
    )
    [built] = (work / "out").iterdir()
    if platform.machine:
        _audit(built, host)
    return built


def _audit(built: Path, host: Path) -> None:
    """Refuses a wheel that needs more of the system than its tag promises."""
    report = json.loads(subprocess.check_output([host, "-m", "auditwheel", "show", "--json", built]))
    needed = re.match(r"manylinux_2_(\d+)_", report["overall_tag"])
    if not needed or int(needed[1]) > int(GLIBC.partition(".")[2]):
        sys.exit(f"auditwheel finds {built.name} fit only for {report['overall_tag']}")


def _definitions(platform: Platform, python: str) -> dict[str, object]:
    """What CMake would otherwise take from the Python that runs the build."""
    target, digits = toolbox.python(platform.conda, python), python.replace(".", "")
    if platform.machine:
        return {
            "Python_INCLUDE_DIR": target / "include" / f"python{python}",
            "SKBUILD_SOABI": f"cpython-{digits}-{platform.machine}-linux-gnu",
        }
    toolbox.debian({_MINGW_NOTICES: "mingw-w64-common"})
    return {
        "RIZUME_MINGW_NOTICES": _MINGW_NOTICES,
        "Python_INCLUDE_DIR": target / "include",
        "Python_LIBRARY": target / "libs" / f"python{digits}.lib",
        "Python_SABI_LIBRARY": target / "libs" / "python3.lib",
        "SKBUILD_SOABI": f"cp{digits}-win_amd64",
        "NB_SUFFIX": f".cp{digits}-win_amd64.pyd",
        "NB_SUFFIX_S": ".pyd",
    }


def _compiler_cache() -> dict[str, object]:
    """With a cache, a platform's second wheel compiles only the bindings."""
    if os.environ.get("CMAKE_CXX_COMPILER_LAUNCHER"):
        return {}
    ccache = toolbox.conda("ccache", "ccache") / "bin" / "ccache"
    return {"CMAKE_CXX_COMPILER_LAUNCHER": ccache, "CCACHE_DIR": WORK / "ccache"}
