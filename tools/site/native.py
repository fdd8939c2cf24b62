"""Compiles native/ to WebAssembly, as a module that Pyodide can load."""

import re
import shutil
import sysconfig
from pathlib import Path
from zipfile import ZipFile

import nanobind

from tools.site.toolchain import PYTHON, ROOT, WORK, emscripten, pyodide, run

_FEATURE = re.compile(r"HAVE_|SIZEOF_|ALIGNOF_|DOUBLE_IS|WITH_|STDC_|PY_|Py_|_[A-Z]")


def _configuration() -> str:
    """Pyodide ships no pyconfig.h, but its standard library records every setting of one."""
    with ZipFile(pyodide() / "python_stdlib.zip") as library:
        source = library.read(next(name for name in library.namelist() if name.startswith("_sysconfigdata")))
    settings = re.findall(r"'(\w+)': ([1-9]\d*)[,}]", source.decode())
    return "".join(f"#define {name} {value}\n" for name, value in settings if _FEATURE.match(name))


def build() -> Path:
    tools, folder = emscripten(), WORK / "cmake"
    programs, headers = Path(sysconfig.get_path("scripts")), WORK / "cmake" / "python"
    if not (folder / "build.ninja").exists():
        shutil.copytree(tools / "include" / f"python{PYTHON}", headers, dirs_exist_ok=True)
        (headers / "pyconfig.h").write_text(_configuration(), "utf-8")
        settings = {
            "CMAKE_BUILD_TYPE": "Release",
            "CMAKE_MAKE_PROGRAM": programs / "ninja",
            "CMAKE_PROJECT_INCLUDE": Path(__file__).with_name("pyodide.cmake"),
            "Python_EXECUTABLE": tools / "bin" / "python",
            "Python_INCLUDE_DIR": headers,
            "nanobind_DIR": nanobind.cmake_dir(),
        }
        options = [f"-D{name}={value}" for name, value in settings.items()]
        configure = [programs / "cmake", "-GNinja", "-S", ROOT, "-B", folder, *options]
        run(tools / "bin" / "emcmake", *configure, path=tools / "bin")
    run(programs / "cmake", "--build", folder, path=tools / "bin")
    return next(folder.glob("_core*.so"))
