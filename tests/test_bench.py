"""The table of ratios can be made. What it says about speed is not for a test to judge."""

import subprocess
import sys
from xml.etree import ElementTree

import pytest

from tests import data


@pytest.mark.slow
def test_the_table_and_its_chart_agree(tmp_path):
    command = [sys.executable, "-m", "bench", "--data", data.path(""), "--chart", tmp_path / "speed.svg"]
    _, _, row = subprocess.check_output(command, cwd=data.ROOT, encoding="utf-8").splitlines()
    job, _, peer, _, ratio = (cell.strip() for cell in row.strip("|").split("|"))
    *_, label, figure = filter(str.strip, ElementTree.parse(tmp_path / "speed.svg").getroot().itertext())
    drawn, _, name = figure.partition("× ")
    assert (label, name) == (job, peer)
    assert abs(float(drawn) - float(ratio)) < 0.06
