"""Writes the static site: the server's page, with the JavaScript package as its engine."""

import json
import shutil
from hashlib import sha256
from pathlib import Path

import pypdfium2
from fpdf import FPDF

from rizume.web.guard import POLICY
from tools.site.package import ONLY_FOR_NODE
from tools.site.toolchain import ROOT

_PAGE, _PARTS = ROOT / "src" / "rizume" / "web" / "static", ROOT / "js" / "site"


def write(folder: Path, package: Path, later: list[str]) -> None:
    """`later` are the package's files that are stored only when first used."""
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(_PAGE, folder / "static")
    unused = shutil.ignore_patterns(ONLY_FOR_NODE, "*.d.*ts", "*.json", "index.mjs")
    shutil.copytree(package, folder / "engine", ignore=unused)
    shutil.copy(_PARTS / "engine.js", folder / "static" / "js")
    shutil.copy(_PARTS / "manifest.json", folder)
    _write_icons(folder)
    page = (folder / "static" / "index.html").replace(folder / "index.html")
    page.write_text(page.read_text("utf-8").replace("    <title>", f"{_head()}    <title>"), "utf-8")
    _write_service_worker(folder, [f"engine/{name}" for name in later])


def _head() -> str:
    # A file server sends no policy, so the page carries it. Only a header can name frame-ancestors.
    policy = [one for one in POLICY.split("; ") if not one.startswith("frame-ancestors")]
    tags = (
        f'<meta http-equiv="Content-Security-Policy" content="{"; ".join(policy)}; manifest-src \'self\'">',
        '<link rel="manifest" href="manifest.json">',
        '<link rel="apple-touch-icon" href="icon-192.png">',
    )
    return "".join(f"    {tag}\n" for tag in tags)


def _write_icons(folder: Path) -> None:
    """Telephones want PNG, which the libraries of books can make by way of a PDF."""
    document = FPDF(unit="pt", format=(64, 64))
    document.add_page()
    document.image(str(_PAGE / "icon.svg"), 0, 0, 64, 64)
    with pypdfium2.PdfDocument(bytes(document.output())) as pages:
        for side in (192, 512):
            picture = pages[0].render(scale=side / 64, fill_color=(0, 0, 0, 0)).to_pil()
            picture.save(folder / f"icon-{side}.png", optimize=True)


def _write_service_worker(folder: Path, later: list[str]) -> None:
    names = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    names = [name for name in names if name not in later and "/licences/" not in name]
    facts = {
        "VERSION": sha256(b"".join((folder / name).read_bytes() for name in names)).hexdigest()[:16],
        # Some servers redirect index.html to its folder.
        "FILES": ["./" if name == "index.html" else name for name in names],
        "LATER": later,
    }
    head = "".join(f"const {name} = {json.dumps(value)};\n" for name, value in facts.items())
    (folder / "service-worker.js").write_text(
        head + (_PARTS / "service-worker.js").read_text("utf-8"), "utf-8"
    )
