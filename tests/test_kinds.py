"""The interface of a kind: ours keep to it, and a puzzle from another package needs nothing more."""

import csv
import json
import os
import subprocess
import sys
from pathlib import Path

import pdfplumber
import pytest

from rizume import kinds
from rizume.core.delivery import Delivery
from tests.web.serving import serving

ORDERS = {"sudoku": {"size": 6, "diagonal": True}, "numberlink": {"size": 5}, "magic": {"puzzle": True}}


@pytest.mark.parametrize(
    "kind", [kind for kind in kinds.every().values() if kind.order], ids=lambda one: one.name
)
def test_what_a_kind_makes_it_reads_solves_and_draws(kind):
    order = kind.order(n=2, seed=1, **ORDERS[kind.name])
    first, second = map(order.maker().puzzle_of, Delivery(order))
    assert kind.reader().parse(json.dumps(kind.to_json(first))) == first
    assert kind.fingerprint(first) != kind.fingerprint(second)
    solved = kind.solve(first, None)
    assert solved.status == "unique"
    assert len(kind.draw(first, solved).svg()) > len(kind.draw(first).svg())


@pytest.fixture
def toy(tmp_path, monkeypatch):
    """Runs a command, with the toy puzzle installed."""
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).with_name("toy")), prepend=os.pathsep)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.chdir(tmp_path)
    return lambda line: subprocess.check_output([sys.executable, "-m", "rizume", *line.split()], text=True)


def test_a_new_puzzle_gets_its_commands(toy):
    assert "  rizume sums solve 2+?=5\n" in toy("--help")
    assert toy("sums solve 2+?=5") == "unique  3\n"
    toy("sums generate -n 4 --largest 2 -o all.txt")
    assert sorted(Path("all.txt").read_text(encoding="utf-8").split()) == ["1+?=2", "1+?=3", "2+?=3", "2+?=4"]
    toy("sums solve all.txt -o solved.json")
    assert sorted(one["solution"] for one in json.loads(Path("solved.json").read_text(encoding="utf-8"))) == [
        1,
        1,
        2,
        2,
    ]


def test_a_new_puzzle_gets_its_routes(toy):
    with serving(workers=1) as client:
        assert client.ask("sums/solve", puzzle="2+?=5")["solution"] == 3
        assert [one["puzzle"] for one in client.ask("sums/read", text="1+?=2\nx")["records"]] == [
            "1+?=2",
            None,
        ]
        assert len(client.finish("sums/generate", n=4, largest=2)["result"]["records"]) == 4
        assert client.ask("jobs/sums/generate", 422, largest=100)["reason"] == "largest must be at most 99"
        assert client.get("/api/options").json()["orders"]["sums"][0]["label"] == "Largest"


def test_a_new_puzzle_gets_its_chapter(toy):
    Path("sums.toml").write_text('[[chapter]]\npuzzle = "sums"\ncount = 4\nlargest = 2\n')
    toy("book sums.toml")
    with pdfplumber.open("sums.pdf") as pdf:
        text = " ".join(page.extract_text() for page in pdf.pages)
    assert all(part in text for part in ("Sums", "2+?=4", "2+2=4"))
    with Path("sums.csv").open(encoding="utf-8-sig") as file:
        assert [row["kind"] for row in csv.DictReader(file)] == ["sums"] * 4
