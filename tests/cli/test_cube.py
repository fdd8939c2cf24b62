import pytest

from rizume import cube
from tests.cli import shell


@pytest.fixture
def rizume(cache_folder):
    return lambda *arguments, **options: shell.run("cube", *arguments, RIZUME_CACHE=cache_folder, **options)


def test_short_scrambles_need_no_tables_and_a_bad_line_stops_nothing(tmp_path):
    found = shell.records("cube", "solve", stdin="R U F\nR U Q\n", RIZUME_CACHE=str(tmp_path))
    assert [(one["status"], one["moves"], one["optimal"]) for one in found] == [
        ("solved", "F' U' R'", True),
        ("invalid", None, False),
    ]
    assert found[1]["reason"] == "line 2: unknown move 'Q'"
    assert not list(tmp_path.iterdir())


def test_exit_statuses(rizume):
    assert rizume("solve", "R U", "--max-moves", 1).returncode == 1
    assert "no such file" in rizume("solve", "missing.txt").stderr
    done = rizume("solve", "R", "--to", "Q")
    assert (done.returncode, done.stderr) == (2, "Error: the pattern to reach: unknown move 'Q'\n")


def test_stats_in_japanese(rizume):
    done = rizume("solve", "R U F", "--method", "bfs", "--stats", "--lang", "ja")
    assert all(text in done.stdout for text in ("3手、最短", "開始側", "243"))


def test_scrambles_are_solved_with_the_stored_table(rizume):
    path = cube.build_table().path
    before = path.stat()
    done = rizume("solve", stdin=rizume("scramble", "-n", 3, "--seed", 1).stdout)
    assert (done.returncode, done.stderr) == (0, "3 read: 3 solved\n")
    assert "ready" in rizume("tables").stdout.splitlines()[0]
    assert path.stat().st_ino == before.st_ino


def test_census():
    assert shell.records("cube", "census", "--size", 2, "--depth", 2)[0]["counts"] == [1, 9, 54]


def test_show_draws_the_net_and_its_svg(rizume, tmp_path):
    done = rizume("show", "U", "-o", tmp_path / "net.svg")
    assert done.stdout.splitlines()[4].split() == list("FFFRRRBBBLLL")
    assert (tmp_path / "net.svg").read_text(encoding="utf-8") == cube.draw("U").svg()
