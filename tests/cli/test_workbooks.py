import subprocess
import tempfile
from pathlib import Path

import openpyxl
import pytest

from rizume.operations.base import Work
from rizume.operations.registry import operations
from tests.cli.shell import COMMAND, ENVIRONMENT
from tests.cli.walk import BOARD, call, snapshot
from tests.data import EASY
from tests.platforms.systems import capped

pytestmark = pytest.mark.usefixtures("folder")

WRITERS = [
    "sudoku convert long.csv -o x.xlsx",
    "sudoku solve long.csv -o x.xlsx",
    "sudoku audit long.csv --overwrite --clean x.xlsx",
    "numberlink convert long.txt -o x.xlsx",
]


def write_inputs(text):
    Path("long.csv").write_text(f"puzzle,remark\n{EASY},{text}\n", encoding="utf-8")
    Path("long.txt").write_text(f"# {text[2:]}\n{BOARD}", encoding="utf-8")


@pytest.mark.parametrize("run", WRITERS)
def test_a_cell_is_never_cut(run, capsys):
    write_inputs("w" * 32_767)
    assert call(run) == 0
    assert (
        max(len(str(one)) for row in openpyxl.load_workbook("x.xlsx").active.values for one in row) == 32_767
    )
    before = Path("x.xlsx").read_bytes()
    write_inputs("w" * 32_768)
    assert (call(run), Path("x.xlsx").read_bytes()) == (2, before)
    assert "has 32,768 characters" in capsys.readouterr().err


@pytest.mark.parametrize("run", WRITERS)
def test_an_unusable_temporary_folder_is_named(run, capsys, monkeypatch):
    write_inputs("short")
    with monkeypatch.context() as patch:
        patch.setattr(tempfile, "tempdir", "missing")
        assert call(run) == 2
    assert "Error: missing: cannot write a workbook's temporary file" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("run", "length", "room", "lxml", "cause"),
    [
        (WRITERS[0], 5, 300, True, "temporary file"),
        (WRITERS[0], 5, 4000, True, "x.xlsx: File too large"),
        (WRITERS[0], 30_000, 4000, False, "temporary file: File too large"),
        (WRITERS[3], 30_000, 4000, True, "temporary file: File too large"),
    ],
)
def test_a_full_disk_is_one_plain_line(run, length, room, lxml, cause):
    write_inputs("w" * length)
    Path("x.xlsx").write_text("old")
    before = snapshot()
    done = subprocess.run(
        [*COMMAND, *run.split()],
        capture_output=True,
        text=True,
        env=ENVIRONMENT | {"OPENPYXL_LXML": str(lxml)},
        **capped("RLIMIT_FSIZE", room),
    )
    [line] = done.stderr.splitlines()
    assert (done.returncode, cause in line, snapshot()) == (2, True, before)


def test_each_download_has_one_byte_order_mark_at_most():
    work = Work(60)
    operations()["sudoku/audit"].run({"text": f"puzzle,title\n{EASY},数独\n"}, work)
    operations()["book"].run({"spec": '[[chapter]]\ntitle = "数独"\ncount = 1'}, work)
    for name in ("cleaned.csv", "book.csv"):
        text = work.files[name][1].decode()
        assert (text[0], text.count("\ufeff")) == ("\ufeff", 1)
