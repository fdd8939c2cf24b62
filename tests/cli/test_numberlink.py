from tests.cli.shell import records, run

BOARD = "1 . . 1\n2 3 . 3\n. 2 . .\n"
URL = "https://puzz.link/p?numlin/4/3/1h123g3g2h"


def test_each_board_gets_a_record_in_order():
    text = f"# loose\n{BOARD}\n1 2\n2 1\n\n1 1\n\n1 . 2\n"
    loose, crossed, tight, broken = records("numberlink", "solve", "--unique", stdin=text)
    assert (loose["status"], loose["title"]) == ("multiple", "loose")
    assert loose["paths"] != loose["other_paths"]
    assert loose["repair"]["cells"] == [[3, 3], [3, 4]]
    assert (crossed["status"], crossed["paths"]) == ("none", None)
    assert (tight["status"], tight["paths"]) == ("unique", {"1": [[1, 1], [1, 2]]})
    assert (broken["status"], broken["reason"]) == ("invalid", "line 11: label 1 appears only once, at r1c1")


def test_a_repair_and_statistics_in_japanese(tmp_path):
    options = "--unique", "--method", "astar", "--stats", "--lang", "ja", "--svg", tmp_path / "a.svg"
    done = run("numberlink", "solve", URL, *options)
    assert done.returncode == 1
    assert "r3c3 と r3c4 に 4 を加えると唯一解になります" in done.stdout
    assert "交差" in done.stdout
    assert (tmp_path / "a.svg").read_text(encoding="utf-8").startswith("<svg")


def test_a_solution_goes_through_a_contest_answer_and_is_checked(tmp_path):
    solved = run("numberlink", "solve", URL, "--no-touch", "--json").stdout
    assert run("numberlink", "check", stdin=solved).returncode == 0
    answer = run("numberlink", "convert", "--to", "contest-answer", stdin=solved).stdout
    assert answer == "SIZE 4X3\n01,01,01,01\n02,03,03,03\n02,02,00,00\n"
    done = run("numberlink", "check", URL, "-", "--fill", stdin=answer)
    assert done.returncode == 1
    assert "wrong  r3c3 is unused" in done.stdout
    assert run("numberlink", "check", URL).returncode == 2


def test_a_workbook_is_written_and_a_failed_run_leaves_it(tmp_path):
    book = tmp_path / "boards.xlsx"
    assert run("numberlink", "convert", URL, "-o", book).returncode == 0
    assert run("numberlink", "convert", "1 . 2", "-o", book).returncode == 2
    assert run("numberlink", "convert", book).stdout == BOARD
