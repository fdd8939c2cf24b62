import json

import pytest

from rizume import cube
from tests.cli import shell
from tests.cube.reference import FACES, turned


def rizume(*arguments, **options):
    return shell.run("cube", *arguments, **options)


def test_short_scrambles_need_no_tables_and_a_bad_line_stops_nothing(tmp_path):
    done = shell.spawn("cube", "solve", "--json", stdin="R U F\nR U Q\n", RIZUME_CACHE=str(tmp_path))
    found = list(map(json.loads, done.stdout.splitlines()))
    assert [(one["status"], one["moves"], one["optimal"]) for one in found] == [
        ("solved", "F' U' R'", True),
        ("invalid", None, False),
    ]
    assert found[1]["reason"] == "line 2: unknown move 'Q'"
    assert not list(tmp_path.iterdir())


def test_exit_statuses():
    assert rizume("solve", "R U", "--max-moves", 1).returncode == 1
    assert "no such file" in rizume("solve", "missing.txt").stderr
    done = rizume("solve", "R", "--to", "Q")
    assert (done.returncode, done.stderr) == (2, "Error: the pattern to reach: unknown move 'Q'\n")


def test_stats_in_japanese():
    done = rizume("solve", "R U F", "--method", "bfs", "--stats", "--lang", "ja")
    assert all(text in done.stdout for text in ("3手、最短", "開始側", "243"))


def test_scrambles_are_solved_with_the_stored_table(cache_folder):
    path = cube.build_table().path
    before = path.stat()
    scrambles = rizume("scramble", "-n", 3, "--seed", 1).stdout
    done = shell.spawn("cube", "solve", stdin=scrambles, RIZUME_CACHE=cache_folder)
    assert (done.returncode, done.stderr) == (0, "3 read: 3 solved\n")
    assert "ready" in rizume("tables").stdout.splitlines()[0]
    assert path.stat().st_ino == before.st_ino


def test_census():
    assert shell.records("cube", "census", "--size", 2, "--depth", 2)[0]["counts"] == [1, 9, 54]


def test_show_draws_the_net_and_its_svg(tmp_path):
    done = rizume("show", "U", "-o", tmp_path / "net.svg")
    assert done.stdout.splitlines()[4].split() == list("FFFRRRBBBLLL")
    assert (tmp_path / "net.svg").read_text(encoding="utf-8") == cube.draw("U").svg()


def in_faces(stickers, size):
    """The other library's colours, as the letters of the faces that they start on."""
    return stickers.translate(str.maketrans(turned("", size)[:: size * size], FACES))


@pytest.mark.parametrize("size", [2, 3])
def test_scramble_prints_moves_that_make_its_cube(size):
    arguments = "scramble", "-n", 4, "--size", size, "--seed", 5
    found = [json.loads(line) for line in rizume(*arguments, "--json").stdout.splitlines()]
    assert rizume(*arguments).stdout.splitlines() == [one["scramble"] for one in found]
    assert len({one["cube"] for one in found}) == 4
    for one in found:
        assert one["cube"] == in_faces(turned(one["scramble"], size), size)


@pytest.mark.parametrize(("size", "moves"), [(3, "R U2 F' L D B2 R'"), (2, "R U2 F' R2 U")])
def test_show_lays_out_the_faces_as_a_cross(size, moves):
    stickers = iter(in_faces(turned(moves, size), size))
    faces = {face: [[next(stickers) for _ in range(size)] for _ in range(size)] for face in FACES}
    middle = [[one for face in "LFRB" for one in faces[face][row]] for row in range(size)]
    lines = rizume("show", moves, "--size", size).stdout.splitlines()
    assert [line.split() for line in lines] == [*faces["U"], [], *middle, [], *faces["D"]]
    columns = [[at for at, letter in enumerate(line) if letter != " "] for line in lines]
    assert columns[0] == columns[size + 1][size : 2 * size] == columns[-1]
