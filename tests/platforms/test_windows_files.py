"""Wildcards, forbidden names, and files that another program holds open."""

import ctypes
import os
from contextlib import ExitStack, contextmanager
from pathlib import Path

import openpyxl
import pytest

from rizume import cli, cube
from rizume.cli import output, wildcards, windows
from rizume.errors import OptionError
from tests.cli.walk import call, folder, snapshot  # noqa: F401
from tests.data import EASY, EASY_SOLUTION
from tests.platforms.systems import only_on_windows

pytestmark = pytest.mark.usefixtures("folder")
holding = only_on_windows("only Windows lets a program hold a file against others")
naming = only_on_windows("only Windows names files so")


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("sudoku solve ?.txt b*.txt", "sudoku solve p.txt boards.txt book.txt"),
        ("sudoku solve *.xlsx", "sudoku solve a[1].xlsx B.xlsx"),
        ("sudoku solve a[1].*", "sudoku solve a[1].xlsx"),
        ("sudoku solve *.none", None),
        ("sudoku solve p.txt -o p*.txt", None),
        ("sudoku solve " + "*" * 81, None),
        ("sudoku solve " + "*" * 40 + "." + "*" * 40, None),
        ("sudoku generate --pattern *.txt", None),
        (
            "sudoku generate --exclude=b*.txt -n 2",
            "sudoku generate --exclude boards.txt --exclude book.txt -n 2",
        ),
        ("cube solve (RU)*3 [R,U]*2", None),
        ("sudoku solve --json p.t?t -o", "sudoku solve --json p.txt -o"),
        ("nothing *.txt", None),
    ],
)
def test_only_the_names_of_inputs_are_expanded(typed, expected):
    for name in ("a[1].xlsx", "a1.csv", "B.xlsx", "~$B.xlsx"):
        Path(name).touch()
    Path("folder.xlsx").mkdir()
    assert list(wildcards.expanded(cli.rizume, typed.split())) == (expected or typed).split()


@pytest.mark.parametrize(
    "name", ["nul.txt", "Aux", "out/COM1.csv", "con .txt", "a:b:c", "ab:c", "x?.txt", "end."]
)
def test_a_name_that_windows_would_misread_is_refused(name):
    with pytest.raises(OptionError, match="Windows does not allow"):
        windows.check_name(name)


@pytest.mark.parametrize("name", ["NUL", r"C:\a\null.txt", r"..\com10.csv", r"\\host\share\問題.txt", "."])
def test_other_names_pass(name):
    assert windows.check_name(name) is None


@naming
def test_paths_as_windows_writes_them(folder, capfd):  # noqa: F811
    Path("問題").mkdir()
    Path("問題/一.txt").write_text(EASY, encoding="utf-8")
    assert cli._run(["sudoku", "solve", rf"{folder}\問題\*.TXT", "-o", r".\問題\答え.csv"]) == 0
    assert EASY_SOLUTION in Path("問題/答え.csv").read_text(encoding="utf-8")
    before = snapshot()
    assert call("sudoku solve p.txt -o NUL") == 0
    for arguments, message in {
        "sudoku solve p.txt -o nul.txt": "does not allow",
        "sudoku solve p.txt -o P.TXT": "is an input",
        "sudoku audit p.txt -o new.csv --clean NEW.CSV": "two outputs",
        r"sudoku solve C:\2024-01-01\12345678\1.txt": "no such file",
    }.items():
        assert call(arguments) == 2
        assert message in capfd.readouterr().err
    assert snapshot() == before


@pytest.mark.parametrize("puzzle", ["." * 81, "1" + "." * 80])
def test_a_puzzle_that_ends_in_blanks_names_no_file(puzzle, capfd):
    Path("1").write_text(EASY, encoding="utf-8")
    assert call("sudoku solve", puzzle) == 1
    assert "multiple" in capfd.readouterr().out


@contextmanager
def in_excel(name, *, lets_others_read=True):
    kernel = ctypes.WinDLL("kernel32")
    kernel.CreateFileW.restype = ctypes.c_ssize_t
    read_and_write, existing = ctypes.c_uint(0xC0000000), 3
    handle = kernel.CreateFileW(name, read_and_write, int(lets_others_read), None, existing, 0, None)
    assert handle != -1
    try:
        yield
    finally:
        kernel.CloseHandle(ctypes.c_ssize_t(handle))


@holding
@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        ("sudoku generate -n 100000000 -o out.xlsx", "out.xlsx"),
        ("sudoku solve p.txt -o out.csv", "out.csv"),
        ("sudoku audit p.txt --overwrite --clean out.xlsx", "out.xlsx"),
        ("book spec.toml", "spec.pdf"),
        ("book spec.toml -o out.pdf", "out.csv"),
    ],
)
def test_an_open_output_is_refused_before_the_work(arguments, name, capfd):
    Path(name).write_text("old")
    before = snapshot()
    with in_excel(name):
        assert call(arguments) == 2
    assert f"{name}: it is open in another program, such as Excel" in capfd.readouterr().err
    assert snapshot() == before


@holding
def test_an_open_input_is_read_if_it_can_be_and_else_named_at_once(capfd):
    with in_excel("p.txt"):
        assert call("sudoku solve p.txt") == 0
    assert EASY_SOLUTION in capfd.readouterr().out
    with in_excel("p.txt", lets_others_read=False):
        assert call("sudoku solve book.txt p.txt --lang ja") == 2
    printed = capfd.readouterr()
    assert (printed.out, "p.txt: Excel などの別のプログラムで開かれています" in printed.err) == ("", True)


@holding
@pytest.mark.parametrize(
    ("arguments", "name", "new"),
    [
        ("sudoku solve p.txt", "out.txt", {"out-new.txt"}),
        ("sudoku solve p.txt", "out.xlsx", {"out-new.xlsx"}),
        ("book spec.toml", "out.pdf", {"out-new.pdf", "out-new.csv"}),
    ],
)
def test_an_output_opened_during_the_run_goes_beside_it(arguments, name, new, monkeypatch, capfd):
    Path(name).write_text("old")
    before, begin = snapshot(), output.Output.__init__
    with ExitStack() as excel:
        monkeypatch.setattr(
            output.Output, "__init__", lambda *given: (excel.enter_context(in_excel(name)), begin(*given))[1]
        )
        assert call(arguments, "-o", name) == 2
    assert capfd.readouterr().err.rstrip().endswith(f"so the result is in out-new{Path(name).suffix}")
    after = snapshot()
    assert ({str(path) for path in after.keys() - before}, after[Path(name)]) == (new, b"old")
    if name == "out.xlsx":
        assert EASY_SOLUTION in [cell.value for cell in openpyxl.load_workbook("out-new.xlsx").active[2]]


@holding
def test_a_table_in_use_is_not_removed(monkeypatch, capfd):
    monkeypatch.setenv("RIZUME_CACHE", "cache")
    Path("cache").mkdir()
    (path := cube.tables()[0].path).write_bytes(b"table")
    with in_excel(str(path)):
        assert call("cube tables remove") == 2
    assert "is using this table" in capfd.readouterr().err
    assert (call("cube tables remove"), path.exists()) == (0, False)


def test_a_finished_run_is_known_without_extended_attributes(monkeypatch, capfd):
    for name in ("getxattr", "setxattr"):
        monkeypatch.delattr(os, name, raising=False)
    for name in ("out.txt", "out.xlsx"):
        assert call("sudoku solve p.txt -o", name) == call("sudoku solve p.txt --resume -o", name) == 0
        assert "already finished" in capfd.readouterr().err
        Path(name).write_text("edited")
        assert call("sudoku solve p.txt --resume -o", name) == 0
        assert "already finished" not in capfd.readouterr().err
