"""Writes the JavaScript package."""

import json
import shutil
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from rizume.browser.engine import LIMITS, sentences
from rizume.operations.registry import operations
from tools.site import declarations, packs
from tools.site.toolchain import ROOT, node_package, pyodide

ONLY_FOR_NODE = "pyodide.asm.wasm"


def write(folder: Path) -> list[str]:
    """Returns the files that are too large to store before they are needed."""
    contents, modules = packs.build()
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(ROOT / "js" / "package", folder)
    names = {name: f"packs/{name}-{sha256(data).hexdigest()[:10]}.bin" for name, data in contents.items()}
    (folder / "packs").mkdir()
    for name, data in contents.items():
        (folder / names[name]).write_bytes(data)
    _copy_pyodide(folder / "pyodide")
    _copy_xz(folder / "xz.js")
    _copy_licences(folder / "licences")
    (folder / "build.js").write_text(_facts(names, modules), "utf-8")
    declarations.write(folder / "routes.d.ts")
    description = json.loads((folder / "package.json").read_bytes()) | {"version": version("rizume")}
    (folder / "package.json").write_text(json.dumps(description, indent=2), "utf-8")
    later = [names[name] for name in packs.LATER]
    files = (path.relative_to(folder).as_posix() for path in sorted(folder.rglob("*")))
    needed = [name for name in files if name.endswith(("js", ".bin")) and name not in later]
    (folder / "files.json").write_text(json.dumps(needed, indent=2), "utf-8")
    return later


def _copy_pyodide(folder: Path) -> None:
    (runtime := folder / "runtime").mkdir(parents=True)
    shutil.copy(pyodide() / "pyodide.mjs", folder / "loader.js")
    for name in ("pyodide.asm.js", ONLY_FOR_NODE):
        shutil.copy(pyodide() / name, runtime)
    (runtime / "package.json").write_text('{"type": "commonjs"}', "utf-8")


def _copy_xz(path: Path) -> None:
    """As an ES module. It requires only streams, which are global."""
    source = node_package("xz-decompress", "0.2.3") / "dist" / "package" / "xz-decompress.min.js"
    start = "const module = {}, exports = {}, require = () => globalThis;"
    end = "export const { XzReadableStream } = module.exports;"
    path.write_text(f"{start}\n{source.read_text('utf-8')}\n{end}\n", "utf-8")


def _copy_licences(folder: Path) -> None:
    for name, path in [("rizume/LICENSE", ROOT / "LICENSE"), *packs.licences()]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, folder / name)


def _facts(names: dict[str, str], modules: dict[str, str]) -> str:
    facts = {
        "ROUTES": {name: {"direct": one.direct, "urgent": one.urgent} for name, one in operations().items()},
        "LIMITS": {
            "requestBytes": LIMITS.body_bytes,
            "callSeconds": LIMITS.request_seconds,
            "jobSeconds": LIMITS.job_seconds,
            "graceSeconds": LIMITS.grace_seconds,
            "jobs": LIMITS.running_jobs,
        },
        "SENTENCES": sentences(),
        "PACKS": names,
        "MODULES": modules,
        # With no packages in it, Pyodide can fetch none from elsewhere.
        "LOCK": json.loads((pyodide() / "pyodide-lock.json").read_bytes()) | {"packages": {}},
    }
    return "".join(f"export const {name} = {json.dumps(value)};\n" for name, value in facts.items())
