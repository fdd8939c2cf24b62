"""`make demo` runs to its end."""

import subprocess
import sys

import pytest

from tests.data import ROOT


@pytest.mark.slow
def test_the_demo_leaves_a_sound_book_and_its_cover(tmp_path):
    said = subprocess.check_output([sys.executable, "-m", "tools.demo", tmp_path], cwd=ROOT, encoding="utf-8")
    assert "proved 20,000 of them unique" in said
    assert "13 read, 0 with findings" in said
    assert (tmp_path / "book-cover.pdf").read_bytes().startswith(b"%PDF")
