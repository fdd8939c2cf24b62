import csv
import datetime
import io
import json
import runpy
from pathlib import Path

import numpy
import pyarrow
import pytest
from pyarrow.parquet import read_table, write_table

from rizume import sudoku
from rizume.files import archives, npy, parquet
from tests.cli.walk import call
from tests.data import EASY, EASY_SOLUTION, NO_SOLUTION, OTHER, ROOT

pytestmark = pytest.mark.usefixtures("folder")

PUZZLES = [EASY, OTHER]
SOLUTIONS = [EASY_SOLUTION, sudoku.solve(OTHER).solution]


def array(texts):
    return numpy.array([list(map(int, text.replace(".", "0"))) for text in texts])


@pytest.mark.parametrize("shaped", [numpy.array, numpy.asfortranarray, lambda one: one.reshape(-1, 9, 9) / 1])
def test_a_large_array_is_read_in_blocks(shaped, monkeypatch):
    monkeypatch.setattr(archives, "MAX_BYTES", 1000)
    monkeypatch.setattr(npy, "_BLOCK_BYTES", 2000)
    numpy.save("x.npy", shaped(array(PUZZLES * 5)))
    assert [(one.line, str(one.grid)) for one in sudoku.read("x.npy")] == list(enumerate(PUZZLES * 5, 1))
    assert "damaged" in str(next(sudoku.read(io.BytesIO(Path("x.npy").read_bytes()[:-1]))).error)


def test_an_array_keeps_a_row_for_each_record():
    Path("x.txt").write_text(f"{EASY[1:]}\n{EASY}\n{NO_SOLUTION}\n", encoding="utf-8")
    assert call("sudoku solve x.txt -o x.npy") == 2
    assert (numpy.load("x.npy") == array(["0" * 81, EASY_SOLUTION, "0" * 81]).reshape(3, 9, 9)).all()
    assert call("sudoku convert p.txt -o x.npy") == 0
    assert call("sudoku convert p.txt 12.............. -o x.npy") == 2
    assert (numpy.load("x.npy") == array(PUZZLES).reshape(2, 9, 9)).all()


@pytest.mark.parametrize(
    ("names", "form"),
    [
        (("question", "answer"), list),
        (("quizzes", "solutions"), lambda texts: array(texts).tolist()),
        (("inputs", "labels"), lambda texts: array(texts).reshape(-1, 9, 9).tolist()),
    ],
)
def test_parquet_keeps_its_columns_and_their_types(names, form, monkeypatch):
    monkeypatch.setattr(parquet, "ROWS_AT_ONCE", 2)
    source = pyarrow.table(
        {
            "id": ["1", "2", "3"],
            names[1]: [*form(SOLUTIONS), None],
            names[0]: [*form(PUZZLES), None],
            "rating": pyarrow.array([1, None, 3], "int16"),
            "score": [0.1, 1e-9, None],
            "day": [datetime.date(2027, 1, 1), None, None],
        }
    )
    write_table(source, "in.parquet")
    assert call("sudoku solve in.parquet -o out.parquet") == 2
    solved = read_table("out.parquet")
    assert solved.select(source.column_names).equals(read_table("in.parquet"))
    assert solved["solution"].to_pylist() == [*SOLUTIONS, None]
    assert call("sudoku check in.parquet -o out.parquet --column", names[1]) == 2
    assert read_table("out.parquet")["mistakes"].to_pylist() == [0, 0, None]


def test_parquet_without_pyarrow_or_cut_short(monkeypatch, capsys):
    assert call("sudoku convert p.txt -o x.parquet") == 0
    assert "damaged" in str(next(sudoku.read(io.BytesIO(Path("x.parquet").read_bytes()[:-9]))).error)
    monkeypatch.setattr(parquet, "find_spec", lambda name: None)
    assert call("sudoku solve x.parquet") == call("sudoku solve p.txt -o y.parquet") == 2
    assert "".join(capsys.readouterr()).count("pip install '.[parquet]'") == 2
    assert not list(Path().glob("y.*"))


def test_a_split_has_no_disguise_on_both_sides():
    assert call("sudoku disguise book.txt -n 3 --seed 1 -o more.parquet") == 0
    more = read_table("more.parquet").to_pylist()
    assert [one["solution"] for one in more] == [sudoku.solve(one["puzzle"]).solution for one in more]
    runpy.run_path(str(ROOT / "examples" / "split_data_set.py"))["split"]("more.parquet")
    original = {one["puzzle"]: one["original"] for one in more}
    train, test = (
        [
            original[row["puzzle"]]
            for row in csv.DictReader(Path(name).read_text(encoding="utf-8").splitlines())
        ]
        for name in ("train.csv", "test.csv")
    )
    assert 0 < len(test) == 36 - len(train) < 36
    assert set(train).isdisjoint(test)


ANSWERS = [SOLUTIONS[0][:-1], SOLUTIONS[1]]
BOTH = list(zip(PUZZLES, ANSWERS, strict=True))


@pytest.mark.parametrize(
    ("puzzles", "text"),
    [
        ("p.txt", "\n".join(ANSWERS)),
        ("p.txt", f"no idea\n{ANSWERS[1]}"),
        ("p.txt", "\n\n".join("\n".join(one[at : at + 9] for at in range(0, 81, 9)) for one in ANSWERS)),
        ("p.txt", json.dumps(ANSWERS, indent=1)),
        ("p.txt", json.dumps([[[1, 1, 1]], array(ANSWERS[1:]).reshape(9, 9).tolist()])),
        ("p.txt", "\n".join(json.dumps({"response": f"So:\n{one}"}) for one in ANSWERS)),
        ("p.txt", "id,answer\n" + "".join(f"1,{one}\n" for one in ANSWERS)),
        ("", f"{EASY}\n{EASY_SOLUTION[1]}{EASY_SOLUTION[1:]}\n{OTHER}\n{ANSWERS[1]}"),
        ("", f"{EASY},{EASY_SOLUTION[1]}{EASY_SOLUTION[1:]}\n{OTHER},{ANSWERS[1]}"),
        ("", "quizzes,solutions\n" + "".join(f"{one},{answer}\n" for one, answer in BOTH)),
        ("", "\n".join(json.dumps({"puzzle": one, "answer": answer}) for one, answer in BOTH)),
        (
            "",
            json.dumps(
                [{"question": a, "answer": EASY_SOLUTION, "prediction": b} for a, b in BOTH], indent=1
            ),
        ),
    ],
)
def test_a_damaged_answer_keeps_its_place(puzzles, text, capsys):
    Path("x.txt").write_text(text, encoding="utf-8")
    assert call("sudoku check", puzzles, "x.txt --json") == 1
    assert [json.loads(line)["status"] for line in capsys.readouterr().out.splitlines()] == [
        "wrong",
        "solved",
    ]
