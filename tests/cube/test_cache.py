"""The cache's own rules, on a small table that stands in for a solver's."""

import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from rizume import _core, cube
from rizume.cube import cache

NAME = "optimal-half"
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
    monkeypatch.setattr(_core, "build_cube_table", build)
    monkeypatch.setattr(cache, "unsaved", {})
    return made


def flip(path, at):
    with path.open("r+b") as file:
        byte = os.pread(file.fileno(), 1, at)[0]
        os.pwrite(file.fileno(), bytes([byte ^ 1]), at)


def test_a_table_is_built_once_and_removed(builds):
    assert cache.load(NAME) == cache.load(NAME) == CONTENT
    assert builds == [NAME]
    assert [table.status for table in cube.tables()] == ["missing", "ready", "missing"]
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
