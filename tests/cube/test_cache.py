"""The cache's own rules, on a small table that stands in for a solver's."""

import os
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from rizume import RizumeError, _core, cube
from rizume.cube import cache, room, searches

NAME, LARGE = "optimal-half", "optimal-half-large"
CONTENT = bytes(range(256)) * 4096


@pytest.fixture
def builds(monkeypatch, tmp_path):
    made = []

    def build(name, buffer, *_):
        made.append(name)
        time.sleep(0.02)
        buffer[:] = CONTENT

    monkeypatch.setenv("RIZUME_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(_core, "cube_table_size", lambda name: len(CONTENT))
    monkeypatch.setattr(_core, "cube_table_working_memory", lambda name: 2 * 10**6)
    monkeypatch.setattr(_core, "build_cube_table", build)
    monkeypatch.setattr(cache, "unsaved", {})
    return made


def flip(path, at):
    with path.open("r+b") as file:
        file.seek(at)
        [byte] = file.read(1)
        file.seek(at)
        file.write(bytes([byte ^ 1]))


def test_a_table_is_built_once_and_removed(builds):
    assert cache.load(NAME) == cache.load(NAME) == CONTENT
    assert builds == [NAME]
    assert [table.status for table in cube.tables()] == ["missing", "ready"] + ["missing"] * 3
    assert cube.remove_table(NAME).status == "missing"


def test_builders_that_start_together_build_it_once(builds):
    with ThreadPoolExecutor(4) as pool:
        assert {table.status for table in pool.map(cube.build_table, [NAME] * 4)} == {"ready"}
    assert builds == [NAME]


@pytest.mark.parametrize("always_checked", [0, 1 << 30])
@pytest.mark.parametrize(
    "damage",
    [lambda path: os.truncate(path, 9000), lambda path: flip(path, 3), lambda path: flip(path, 14_000)],
)
def test_a_damaged_table_is_built_again(builds, monkeypatch, damage, always_checked):
    monkeypatch.setattr(cache, "_ALWAYS_CHECKED", always_checked)
    damage(cube.build_table(NAME).path)
    assert cache.load(NAME) == CONTENT
    assert builds == [NAME, NAME]


def test_listing_finds_damage_that_left_no_trace_on_a_large_file(builds, monkeypatch):
    monkeypatch.setattr(cache, "_ALWAYS_CHECKED", 0)
    path = cube.build_table(NAME).path
    stamp = path.stat().st_mtime_ns
    flip(path, 14_000)
    os.utime(path, ns=(stamp, stamp))
    assert cube.tables()[1].status == "damaged"
    assert cache.load(NAME) == CONTENT


def test_a_new_version_replaces_the_old_one_and_its_drafts(builds, monkeypatch):
    old = cube.build_table(NAME).path
    old.with_suffix(".1234.partial").write_text("cut short")
    monkeypatch.setattr(_core, "cube_table_version", lambda name: 999)
    new = cube.build_table(NAME).path
    assert [path for path in new.parent.iterdir() if path.suffix != ".lock"] == [new]


def test_a_cache_that_cannot_be_written_does_not_stop_a_solver(builds, tmp_path):
    (tmp_path / "cache").write_text("a file in the folder's place")
    assert cache.load(NAME) == CONTENT
    assert list(cache.unsaved) == [NAME]


@pytest.mark.parametrize("name", cache.LARGE)
def test_a_large_table_has_its_own_file(builds, name):
    standard = name.removesuffix("-large")
    assert cube.build_table(name).status == cube.build_table(standard).status == "ready"
    cube.remove_table(standard)
    assert [table.name for table in cube.tables() if table.status == "ready"] == [name]


def test_a_build_is_refused_before_it_starts_where_memory_is_short(builds, monkeypatch):
    monkeypatch.setattr(room, "free_memory", lambda: 3 * 10**6)
    for obtain in (cube.build_table, cache.load):
        with pytest.raises(RizumeError, match="optimal-half-large table needs 3 MB of memory"):
            obtain(LARGE)
    assert not builds


def test_memory_that_the_system_refuses_gets_the_same_message(builds, monkeypatch):
    monkeypatch.setattr(_core, "build_cube_table", lambda *_: bytes(1 << 60))
    with pytest.raises(RizumeError, match="needs 3 MB of memory"):
        cache.load(NAME)


@pytest.mark.parametrize(("limit", "is_bound"), [("1000\n", True), ("max\n", False)])
def test_a_container_s_limit_counts(monkeypatch, tmp_path, limit, is_bound):
    (tmp_path / "limit").write_text(limit, encoding="utf-8")
    monkeypatch.setattr(room, "_CONTAINER_LIMIT", tmp_path / "limit")
    assert room.fits(1001) != is_bound


def test_a_full_disk_refuses_a_large_table_and_leaves_a_standard_one_in_memory(builds, monkeypatch):
    usage = shutil.disk_usage(".")._replace(free=1000)
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: usage)
    for obtain in (cube.build_table, cache.load):
        with pytest.raises(OSError, match="needs 1 MB of disk, and 0 MB is free"):
            obtain(LARGE)
    assert not builds
    assert cache.load(NAME) == CONTENT
    assert list(cache.unsaved) == [NAME]


def test_the_large_table_is_used_when_asked_for_or_when_it_is_whole_and_fits(builds, monkeypatch):
    class Solver:
        def __init__(self, table, large):
            self.large = large

        def solve(self, *_):
            return None, 0, int(self.large)

    def uses_large(table=None):
        monkeypatch.setattr(searches, "_solvers", {})
        attempt = searches.Attempt(cube.parse("R"), False, 20, None)
        attempt.optimal(1, table)
        return attempt.stats.nodes

    monkeypatch.setattr(_core, "Optimal", Solver)
    assert [uses_large(), uses_large("large"), uses_large(), uses_large("standard")] == [0, 1, 1, 0]
    path = cube.build_table(LARGE).path
    flip(path, 14_000)
    assert not uses_large()
    flip(path, 14_000)
    os.utime(path, (1, 1))
    monkeypatch.setattr(room, "free_memory", lambda: 1000)
    assert not uses_large()
    with pytest.raises(RizumeError, match="try --table standard"):
        uses_large("large")
    assert builds == [NAME, LARGE]
