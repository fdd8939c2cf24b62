from tests.cli.shell import records, run
from tests.data import EASY, OTHER, ROOT, TWO_SOLUTIONS


def test_every_record_has_every_field_and_its_scales(tmp_path):
    assert run("sudoku", "scale", "points@1", "-o", tmp_path / "mine.toml").returncode == 0
    options = ("--scale", "minutes,rank", "--scale-file", tmp_path / "mine.toml")
    good, several, damaged = records(
        "sudoku", "rate", *options, stdin=f"{EASY}\n{TWO_SOLUTIONS}\n{OTHER[1:]}\n"
    )
    assert list(good) == list(several) == list(damaged)
    assert good["scales"] == damaged["scales"]
    assert good["scales"]["points"] == {"name": "mine", "version": 1}
    assert (good["se"], several["points"], damaged["status"]) == (None, None, "invalid")
    assert min(good["points"], good["minutes"], good["rank"]) > 0


def test_calibrate_writes_a_scale_that_rate_takes(tmp_path):
    puzzles = (ROOT / "tests" / "stored" / "ratings" / "puzzles.txt").read_text(encoding="utf-8").split()[:36]
    book, scale = tmp_path / "book.csv", tmp_path / "house.toml"
    rows = (f"{puzzle},{['初級', '中級', '上級'][at // 12]}\n" for at, puzzle in enumerate(puzzles))
    book.write_text("問題,難易度\n" + "".join(rows), encoding="cp932")
    [result] = records("sudoku", "calibrate", book, "-o", scale)
    assert (result["column"], result["after"] > 0.8) == ("難易度", True)
    assert "points house v1" in run("sudoku", "rate", EASY, "--scale-file", scale).stdout
    assert run("sudoku", "calibrate", book, "-o", book).returncode == 2
    assert book.read_text(encoding="cp932").startswith("問題")


def test_people_get_one_answer_first_alone_and_in_a_list():
    lead = "level 6 (normal), about 6.1 min: only singles, but few on offer"
    alone = run("sudoku", "rate", EASY, "--lang", "en").stdout
    assert alone.splitlines()[0] == lead
    assert "techniques needed: rank 2 of 26\n" in alone
    assert run("sudoku", "rate", EASY, OTHER, "--lang", "en").stdout.split("  [")[0].endswith(lead)
