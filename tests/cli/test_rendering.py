"""`explain` words its results where it finds them: on threads, or in processes."""

import json
from contextlib import closing

import pytest

from rizume import cli, language, sudoku
from rizume.errors import ParseError
from rizume.jobs import batch, processes
from rizume.sudoku.reasoning.trace_text import trace_text
from tests.data import EASY, TWO_SOLUTIONS, lines

PUZZLES = lines("sudoku/speed/ordinary.txt")[:12]


@pytest.mark.parametrize("code", ["en", "ja"])
def test_a_trace_with_remembered_singles_is_the_plain_one(code):
    others = [TWO_SOLUTIONS, "11" + EASY[2:], next(sudoku.generate(size=6, seed=1)).puzzle]
    with language(code):
        paths = [sudoku.explain(one, notation="eureka") for one in PUZZLES + others]
        paths += [
            sudoku.explain(PUZZLES[0], short=True),
            sudoku.explain(PUZZLES[1], techniques="naked-single"),
        ]
        for path in paths:
            assert trace_text(path) == json.dumps(path.to_json(), ensure_ascii=False)


@pytest.mark.parametrize("flags", [["--json"], ["--lang", "ja"]])
def test_processes_print_what_one_thread_does(tmp_path, capsys, monkeypatch, flags):
    monkeypatch.setattr(processes, "_PATIENCE_SECONDS", 0)
    path = tmp_path / "a.txt"
    path.write_text("\n".join([*PUZZLES[:8], EASY[1:], f"{TWO_SOLUTIONS} 第2問"]), encoding="utf-8")

    def outcome(*more):
        return cli._run(["sudoku", "explain", str(path), *flags, *more]), *capsys.readouterr()

    assert outcome("-j", "2") == outcome("-j", "1")
    path.write_text(f"{EASY} 第1問\n{EASY[1:]}", encoding="utf-8")
    # Drawing the steps needs whole results, so that way has no shortcut.
    assert outcome("-j", "1") == outcome("--svg", str(tmp_path / "steps"))


def test_work_goes_on_when_a_process_is_killed_and_its_errors_come_through(monkeypatch):
    monkeypatch.setattr(processes, "_PATIENCE_SECONDS", 0)
    with closing(processes.InProcesses(batch.Each(sudoku.parse))) as work:
        assert list(map(str, work([EASY]))) == [EASY]
        [child] = work._children.values()
        child.process.kill()
        assert list(map(str, work([EASY]))) == [EASY]
        with pytest.raises(ParseError, match="80 cells"):
            list(work([EASY[1:]]))
        list(work([EASY]))
        [child] = work._children.values()
    assert child.process.returncode is not None
