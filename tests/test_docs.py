"""Every example in the docs and in `--help` runs, each page's in order in a folder of its own."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from contextlib import contextmanager, redirect_stdout
from functools import cache
from tempfile import TemporaryFile
from urllib.parse import unquote

import click
import pytest

from rizume import cli
from tests import manual
from tests.data import ROOT
from tests.web.serving import serving

# Every other command must end with 0.
STATUS = {
    "rizume sudoku audit spring.xlsx --clean cleaned.xlsx": 2,
    'rizume numberlink solve "https://puzz.link/p?numlin/4/3/1h123g3g2h" --unique': 1,
}
# Commands that start so are run by `make test-slow`. The quick run checks their options.
SLOW = (
    "rizume cube census",
    "rizume book -o ",
    "rizume book book.toml -o ",
    "rizume sudoku adjust book.csv",
    "rizume sudoku calibrate tested.csv",
    "rizume sudoku calibrate proof.pdf",
    "rizume sudoku convert book.csv --to pdf",
    "rizume sudoku generate --layout sohei",
    "rizume sudoku generate -n 100 ",
    "rizume cube tables build optimal-half",
    "rizume cube solve scrambles.txt --method optimal",
)
# These are only ever checked: they build or install, need other machines, or never end.
NOT_RUN = (
    "make ",
    "python3 -m venv ",
    "python -m http.server ",
    ".venv/bin/python -m tools.wheels ",
    "cp -r ",
    "pip install ",
    "dask ",
    "rizume sudoku generate -n 1000 ",
    "rizume sudoku generate -n 1000000 ",
    "rizume serve",
    "rizume cube tables build optimal-half-large",
    "rizume cube solve scrambles.txt --method optimal --table large",
)

SOURCES = [*manual.COMMANDS, *(page for page in manual.PAGES if manual.examples(page))]
WITH_SLOW = [name for name in SOURCES if any(one.text.startswith(SLOW) for one in manual.examples(name))]


def stages(line):
    """The words of each command in a pipeline."""
    words = shlex.shlex(line, posix=True, punctuation_chars="|")
    words.whitespace_split, words.commenters = True, ""
    found = [[]]
    for word in words:
        if word == "|":
            found.append([])
        else:
            found[-1].append(word)
    return found


def command_of(words):
    """The rizume command that the words begin with, and its arguments."""
    length = max(n for n in range(1, 4) if " ".join(words[:n]) in manual.COMMANDS)
    return manual.COMMANDS[" ".join(words[:length])], words[length:]


@cache
def usage_of(module):
    return subprocess.check_output([sys.executable, "-m", module, "--help"], cwd=ROOT, encoding="utf-8")


def check(words):
    """What can be known of a command without running it or having its files."""
    options = {word.partition("=")[0] for word in words if re.match(r"--?[a-z]", word)}
    match words:
        case ["rizume", *_]:
            command, rest = command_of(words)
            known = {name for parameter in command.params for name in parameter.opts}
            assert options <= known | {"--help"}, words
            assert not (isinstance(command, click.Group) and rest and rest[0].isalpha()), words
        case ["make", target, *_]:
            assert re.search(rf"^{target}:", manual.text_of("Makefile"), re.MULTILINE), words
        case ["pip", "install", wanted]:
            extras = tomllib.loads(manual.text_of("pyproject.toml"))["project"]["optional-dependencies"]
            source, _, named = wanted.partition("[")
            assert re.fullmatch(r"\.|\S*rizume-\S+\.whl", source), words
            assert set(re.findall(r"\w+", named)) <= set(extras), words
        case ["python3", "-m", "venv", folder, "&&", ".", script]:
            assert script == f"{folder}/bin/activate"
        case ["python", "-m", "http.server", *_]:
            assert options - {"-m"} <= set(re.findall(r"--\w+", usage_of("http.server"))), words
        case ["cp", "-r", source, _]:
            assert (ROOT / source).exists() or f"`{source}`" in manual.text_of("docs/browser.md"), words
        case [".venv/bin/python", "-m", "tools.wheels", action, *_]:
            assert action in usage_of("tools.wheels"), words
        case ["python", "-m", module, *_]:
            path = module.replace(".", "/")
            assert (ROOT / f"{path}.py").exists() or (ROOT / path / "__main__.py").exists(), words
            # The benchmarks time processes through POSIX.
            can_run = not (sys.platform == "win32" and module.startswith("bench"))
            if can_run and (options := options - {"-m"}):
                assert options <= set(re.findall(r"--[\w-]+", usage_of(module))), words
        case ["dask", role, *arguments]:
            module = pytest.importorskip(f"distributed.cli.dask_{role}")
            module.main.make_context(role, arguments)
        case ["cibuildwheel", *_]:
            assert "cibuildwheel" in tomllib.loads(manual.text_of("pyproject.toml"))["tool"]
        case _:
            pytest.fail(f"no way to check {words}")


@contextmanager
def standard_input(text):
    """Commands read descriptor 0 itself."""
    saved = os.dup(0)
    try:
        with TemporaryFile() as file:
            file.write(text.encode())
            file.seek(0)
            os.dup2(file.fileno(), 0)
        yield
    finally:
        os.dup2(saved, 0)
        os.close(saved)


def run_rizume(line):
    """In this process, which spares each command the start of Python."""
    piped = ""
    for program, *arguments in stages(line):
        assert program == "rizume", line
        with standard_input(piped), TemporaryFile("w+", encoding="utf-8") as stdout, redirect_stdout(stdout):
            status = cli._run(arguments)
            stdout.seek(0)
            piped = stdout.read()
        assert status == STATUS.get(line, 0), f"{line}\n{piped[-1000:]}"


def run(example, *, skipping):
    manual.supply_files(example)
    text = example.text
    if example.language == "python":
        if "__main__" in text:
            subprocess.run([sys.executable, "-c", text], check=True, timeout=120)
        else:
            exec(compile(text, "<example>", "exec"), {"__name__": "example"})
    elif text.startswith(skipping):
        for words in stages(text):
            check(words)
            if words[0] == "rizume":
                command, arguments = command_of(words)
                command.make_context(command.name, arguments, **cli.rizume.context_settings)
    elif text.startswith("rizume "):
        run_rizume(text)
    elif text.startswith("curl "):
        if not shutil.which("curl"):
            pytest.skip("no curl")
        with serving(workers=1) as client:
            words = shlex.split(text.replace("http://127.0.0.1:8000", str(client.base_url).rstrip("/")))
            assert words[1].startswith(str(client.base_url))
            subprocess.run([*words, "--fail", "--silent", "--noproxy", "*"], check=True, timeout=120)
    else:
        program, *arguments = shlex.split(text)
        assert program == "python", text
        subprocess.run([sys.executable, *arguments], check=True, timeout=120)


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    ("source", "skipping"),
    [
        *(pytest.param(name, NOT_RUN + SLOW, id=name) for name in SOURCES),
        *(pytest.param(name, NOT_RUN, id=f"{name} in full", marks=pytest.mark.slow) for name in WITH_SLOW),
    ],
)
def test_the_examples_run(source, skipping, scratch, monkeypatch):
    examples = manual.examples(source)
    assert examples
    if any("tables remove" in one.text for one in examples):
        monkeypatch.setenv("RIZUME_CACHE", str(scratch / "cache"))
    for example in examples:
        run(example, skipping=skipping)


def test_each_exception_is_still_needed():
    lines = [one.text for source in SOURCES for one in manual.examples(source)]
    for start in (*STATUS, *SLOW, *NOT_RUN):
        assert any(line.startswith(start) for line in lines), start


@pytest.mark.parametrize("page", manual.PAGES)
def test_commands_in_the_prose_exist(page):
    for line in manual.inline_commands(page):
        # `make 5` on the page of magic squares is theirs.
        if not (page == "docs/magic.md" and line.startswith("make ")):
            for words in stages(line):
                check(words)


def test_the_page_of_commands_names_every_command():
    page = manual.text_of("docs/commands.md")
    for name in manual.COMMANDS.keys() - {"rizume"}:
        group, _, verb = name.rpartition(" ")
        places = [page] if group == "rizume" else re.findall(rf"^\|.*`{group}`.*", page, re.MULTILINE)
        assert any(f"`{name if group == 'rizume' else verb}`" in place for place in places), name


def anchors(page):
    headings = re.findall(r"^#+ (.*)", manual.prose(page), re.MULTILINE)
    plain = (re.sub(r"\]\(.*?\)", "", heading).lower() for heading in headings)
    return {re.sub(r"[^\w\- ]", "", heading).replace(" ", "-") for heading in plain}


@pytest.mark.parametrize("page", manual.PAGES)
def test_links_and_images_resolve(page):
    text = re.sub(r"`[^`]*`", "", manual.prose(page))
    for link in re.findall(r'(?:\]\(|(?:src|href)=")([^)" ]+)', text):
        if "://" not in link:
            name, _, anchor = unquote(link).partition("#")
            target = (ROOT / page).parent / name if name else ROOT / page
            assert target.exists(), link
            assert not anchor or anchor in anchors(target), link
