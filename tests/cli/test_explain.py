import json

from rizume import cli, sudoku
from rizume.jobs import processes
from rizume.jobs.child_process import ChildProcess
from tests import data
from tests.cli.shell import records, run
from tests.data import EASY, OTHER, TWO_SOLUTIONS


def test_explain_feeds_verify():
    traces = run("sudoku", "explain", "--json", stdin=f"{EASY}\n{OTHER}\n").stdout
    assert [r["valid"] for r in records("sudoku", "verify", stdin=traces)] == [True, True]
    assert run("sudoku", "verify", stdin=traces).returncode == 0


def test_several_jobs_explain_in_processes_and_print_the_same(tmp_path, monkeypatch, capsys):
    puzzles = [made.puzzle for made in sudoku.generate(30, seed=1, unrated=True)]
    (path := tmp_path / "puzzles.txt").write_text("\n".join(puzzles), encoding="utf-8")
    answered, call = [], ChildProcess.call
    monkeypatch.setattr(processes, "_PATIENCE_SECONDS", 1e-6)
    monkeypatch.setattr(ChildProcess, "call", lambda *a, **k: answered.append(call(*a, **k)) or answered[-1])
    assert cli._run(["sudoku", "explain", str(path), "--json", "-j", "2"]) == 0
    expected = [sudoku.explain(one).to_json() | {"line": at} for at, one in enumerate(puzzles, 1)]
    assert list(map(json.loads, capsys.readouterr().out.splitlines())) == expected
    assert sum(map(len, answered)) > 20


def test_verify_names_the_step_that_fails_and_the_line_that_is_no_trace():
    [trace] = records("sudoku", "explain", EASY)
    trace["steps"][2]["proof"] = []
    done = run("sudoku", "verify", stdin=json.dumps(trace))
    assert (done.returncode, "step 3" in done.stdout) == (1, True)
    found = records("sudoku", "verify", stdin=f'{json.dumps(trace)}\n{{"puzzle": "{EASY}"}}\n')
    assert [(r["status"], r["valid"]) for r in found] == [("unique", False), ("invalid", False)]


def test_explain_prints_and_draws_each_step(tmp_path):
    done = run("sudoku", "explain", EASY, "--grids", "--svg", tmp_path / "steps")
    blanks = EASY.count(".")
    assert done.stdout.count("r9 |") == len(list(tmp_path.glob("steps/*.svg"))) == blanks
    assert f"solved in {blanks} steps" in done.stdout


def test_exit_status():
    assert run("sudoku", "explain", EASY, "--techniques", "last-cell").returncode == 1
    assert run("sudoku", "hint", TWO_SOLUTIONS).returncode == 1
    assert run("sudoku", "hint", EASY, "--techniques", "x-wnig").returncode == 2


def test_hints_from_a_nudge_to_all():
    assert run("sudoku", "hint", EASY, "--detail", "nudge").stdout.startswith("Look at")
    assert len(records("sudoku", "hint", EASY, "--all", "--techniques", "singles")[0]["steps"]) > 1


def test_games_with_mistakes():
    games = sorted(data.path("sudoku/awkward").glob("hint*"))
    found = records("sudoku", "hint", *games)
    assert len(found) == 2
    assert all(len(record["mistakes"]) == 1 and not record["steps"] for record in found)
