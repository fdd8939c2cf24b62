import csv
import json
import signal
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pytest

from rizume import magic, numberlink
from tests.cli.test_resume import broken
from tests.cli.walk import COMMANDS, RUNS, call, snapshot
from tests.data import EASY, EASY_SOLUTION

pytestmark = pytest.mark.usefixtures("folder")

OWN_FORMAT = ("book", "sudoku calibrate")
CONVERTERS = ("sudoku convert", "numberlink convert")
DRAWING = {"sudoku solve", "sudoku generate", "sudoku adjust", "numberlink generate", *CONVERTERS} | {
    name for name, command in COMMANDS.items() if any(one.name == "svg" for one in command.params)
}
RECORDS = [name for name in COMMANDS if name not in OWN_FORMAT]


@pytest.mark.parametrize("name", RECORDS)
def test_json_holds_the_records(name, capsys):
    status = call(name, RUNS[name], "--to json" if name in CONVERTERS else "--json")
    printed = capsys.readouterr().out
    assert call(name, RUNS[name], "-o x.jsonl") == call(name, RUNS[name], "-o x.json") == status == 0
    assert Path("x.jsonl").read_text(encoding="utf-8") == printed
    assert json.loads(Path("x.json").read_text(encoding="utf-8")) == [
        json.loads(line) for line in printed.splitlines()
    ]
    assert "despite" not in capsys.readouterr().err
    assert sorted(path.name for path in Path().glob("x.*")) == ["x.json", "x.jsonl"]


@pytest.mark.parametrize("name", [one for one in RECORDS if one not in CONVERTERS])
def test_tables_and_pictures_are_real_or_remarked_on(name, capsys):
    def is_remarked(file):
        assert call(name, RUNS[name], "-o", file) == 0
        return f"{file} holds plain text" in capsys.readouterr().err

    assert not is_remarked("x.xlsx")
    sheets = openpyxl.load_workbook("x.xlsx").worksheets
    assert sheets[0].max_row > 1
    assert is_remarked("x.tsv") == (name == "sudoku canonical")
    if name not in ("sudoku canonical", "sudoku generate", "cube scramble"):
        with Path("x.tsv").open(encoding="utf-8-sig", newline="") as file:
            rows = [row for row in csv.reader(file, delimiter="\t") if row]
        assert [len(row) for row in rows] == [len(row) for sheet in sheets for row in sheet.values]
    assert is_remarked("x.svg") == (name not in DRAWING)
    if name in DRAWING:
        assert ElementTree.parse("x.svg").getroot().tag.endswith("svg")
    assert is_remarked("x.PNG")
    assert not is_remarked("x.txt")


@pytest.mark.parametrize(
    ("run", "holds"),
    [
        *(
            (f"sudoku solve p.txt -o x.{one}", "plain text")
            for one in ("pdf", "html", "xml", "gz", "zip", "npz")
        ),
        ("sudoku solve p.txt --json -o x.json", "JSON Lines"),
        ("sudoku solve p.txt --json -o x.csv", "JSON Lines"),
        (f"sudoku solve {EASY} --json -o x.json", None),
        ("sudoku generate --unrated -o x.sdm", None),
        ("sudoku convert p.txt --to sdk -o x.json", "SDK"),
        ("sudoku convert p.txt --to csv -o x.xlsx", "CSV"),
        ("sudoku convert p.txt --to xlsx -o x.txt", "XLSX"),
        ("sudoku convert p.txt -o x.xml", None),
        ("sudoku convert p.txt -o x.csv", None),
        ("numberlink convert boards.txt -o x.jpg", "plain text"),
        ("numberlink convert boards.txt -o x.csv", None),
        ("cube show R --svg x.png", "SVG"),
        ("sudoku scale points -o x.json", "TOML"),
        ("sudoku scale points -o x.toml", None),
        ("sudoku calibrate book.txt -o x.json", "TOML"),
        ("book --init -o x.pdf", "TOML"),
        ("book spec.toml -o x.txt", "PDF"),
    ],
)
def test_a_name_that_is_not_honoured_is_remarked_on(run, holds, capsys):
    assert call(run) == 0
    remarks = [line for line in capsys.readouterr().err.splitlines() if "despite" in line]
    assert remarks == ([f"{run.split()[-1]} holds {holds}, despite its name."] if holds else [])


@pytest.mark.parametrize(
    ("run", "file"),
    [
        ("sudoku generate -n 2 --seed 1", "x.csv"),
        ("cube scramble -n 2 --size 2 --seed 1", "x.csv"),
        ("sudoku solve p.txt --json", "x.json"),
        (f"sudoku convert {EASY} --to json", "x.json"),
    ],
)
def test_what_scripts_rely_on_stays(run, file, capsys):
    assert call(run) == call(run, "-o", file) == 0
    assert Path(file).read_text(encoding="utf-8") == capsys.readouterr().out


def test_tables_and_pictures_hold_the_results():
    call("sudoku solve p.txt -o x.csv")
    assert (
        next(csv.DictReader(Path("x.csv").read_text(encoding="utf-8").splitlines()))["solution"]
        == EASY_SOLUTION
    )
    call("sudoku solve p.txt -o x.svg")
    drawn = {
        (float(line.get("y")), float(one.get("x"))): one.text
        for line in ElementTree.parse("x.svg").iterfind(".//{*}text")
        for one in line
        if one.text.isdigit()
    }
    assert "".join(drawn[place] for place in sorted(drawn)) == EASY_SOLUTION
    for name, read, files in (
        ("magic generate", lambda path: [one.square for one in magic.read(path)], ["x.csv"]),
        (
            "numberlink generate",
            lambda path: [one.board for one in numberlink.read(path)],
            ["x.csv", "x.xlsx"],
        ),
    ):
        for file in ("x.txt", *files):
            call(name, RUNS[name], "-o", file)
            assert read(Path(file)) == read(Path("x.txt"))


def test_a_run_with_nothing_to_show_leaves_the_file(capsys):
    for name in ("x.json", "x.csv", "x.svg"):
        Path(name).write_text("old")
        assert (call("sudoku solve", EASY[1:], "-o", name), Path(name).read_text(encoding="utf-8")) == (
            2,
            "old",
        )
        assert name in capsys.readouterr().err


@pytest.mark.parametrize("file", ["x.json", "x.jsonl", "x.csv"])
def test_a_broken_run_is_resumed(file):
    job = ["sudoku", "solve", "book.txt", "-o", file]
    call(*job)
    expected = snapshot()
    Path(file).unlink()
    assert "--resume" in broken(job, calls=6, ending=signal.SIGINT).stderr
    assert (call(*job, "--resume"), snapshot()) == (0, expected)


@pytest.mark.parametrize("file", ["x.json", "x.xlsx"])
def test_resume_leaves_a_finished_order_alone(file):
    job = f"sudoku generate -n 2 --unrated --resume -o {file}"
    assert call(job) == 0
    finished = snapshot()
    call(job)
    assert snapshot() == finished
