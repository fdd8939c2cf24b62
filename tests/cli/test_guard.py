import os
import shutil
from contextlib import redirect_stdout
from importlib.resources import files
from itertools import combinations
from pathlib import Path

import click
import pytest

import rizume
from rizume import sudoku
from tests.cli.walk import COMMANDS, RUNS, call, snapshot
from tests.platforms.systems import link

pytestmark = pytest.mark.usefixtures("folder")

# Listed apart from the guard's own rule, so that the two check each other.
OUTPUTS = {"--output", "--svg", "--plot", "--clean", "--picture"}
TEXT_OPTIONS_FOR_FILES = {("sudoku generate", "--pattern"), ("cube solve", "--to")}


def outputs(name):
    return [one.opts[-1] for one in COMMANDS[name].params if one.opts[-1] in OUTPUTS and one.type.file_okay]


def ways_to_read(name, file):
    for one in COMMANDS[name].params:
        flag = one.opts[-1]
        if isinstance(one, click.Argument):
            if name != "sudoku scale" and one.type.name in ("text", "file"):
                yield f"boards.txt {file}" if one.name == "answers" else file
        elif flag not in OUTPUTS and (
            isinstance(one.type, click.Path) or (name, flag) in TEXT_OPTIONS_FOR_FILES
        ):
            yield f"{RUNS[name]} {flag} {file}"


@pytest.fixture
def refused(capsys):
    def check(reason, *arguments):
        before = snapshot()
        assert call(*arguments) == 2, arguments
        assert reason in capsys.readouterr().err, arguments
        assert snapshot() == before

    return check


def test_every_command_is_walked():
    assert set(RUNS) == set(COMMANDS)


@pytest.mark.parametrize("name", COMMANDS)
def test_no_output_may_be_an_input_or_read_only(name, refused, redirect):
    Path("in.svg").write_text("precious")
    link("soft.svg", "in.svg")
    os.link("in.svg", "hard.svg")
    Path("locked.svg").touch(0o444)
    redirect("in.svg")
    assert "--output" in outputs(name)
    for flag in outputs(name):
        for reading in ways_to_read(name, "in.svg"):
            for spelling in ("in.svg", f"../{Path.cwd().name}/in.svg", "soft.svg", "hard.svg"):
                refused("is an input", name, reading, flag, spelling)
            if reading == "in.svg":
                refused("is an input", name, "-", flag, "in.svg")
                refused("is an input", name, flag, "in.svg")
        refused("read-only", name, RUNS[name], flag, "locked.svg")
    for one, other in combinations(outputs(name), 2):
        refused("two outputs", name, RUNS[name], one, "new.svg", other, "./new.svg")
    for side in ("partial", "resume", "records", "records.partial", "records.resume"):
        Path(f"out.csv.{side}").write_text("precious")
        for reading in ways_to_read(name, f"out.csv.{side}"):
            refused("is an input", name, reading, "-o out.csv")


@pytest.mark.parametrize(
    ("run", "source", "picture"),
    [
        ("cube show cubes.txt --svg a.svg", "cubes.txt", "a-2.svg"),
        ("cube show cubes.txt -o a.svg", "cubes.txt", "a-2.svg"),
        ("numberlink solve boards.txt -o a.svg", "boards.txt", "a-2.svg"),
        ("numberlink convert boards.txt -o a.svg", "boards.txt", "a-2.svg"),
        ("numberlink convert boards.txt -o a.png", "boards.txt", "a-002.png"),
        ("sudoku convert p.txt -o a.png", "p.txt", "a-002.png"),
        ("sudoku convert p.txt --to svg -o .", "p.txt", "002.svg"),
        ("sudoku explain p.txt --svg .", "p.txt", "2-003.svg"),
        ("sudoku hint p.txt --svg .", "p.txt", "2-001.svg"),
        ("sudoku tables p.txt --svg .", "p.txt", "2-rows.svg"),
        ("magic complete squares.txt --svg .", "squares.txt", "1.svg"),
    ],
)
def test_numbered_pictures_are_outputs_too(run, source, picture, refused):
    link(picture, source)
    refused("is an input", run)
    Path(picture).unlink()
    Path(picture).touch(0o444)
    assert (call(run), Path(picture).read_text(encoding="utf-8")) == (2, "")
    Path(picture).chmod(0o644)
    Path(picture).unlink()
    assert (call(run), call(run), Path(picture).stat().st_size > 0) == (0, 0, True)


def test_the_report_may_not_be_one_of_the_pictures(refused):
    refused("two outputs", "cube show cubes.txt --svg a.svg -o a-2.svg")
    refused("two outputs", "magic make 3 --svg new -o new/1.svg")


def test_standard_output_may_add_to_an_archive_but_not_to_what_is_being_read(refused):
    with Path("p.txt").open("a") as file, redirect_stdout(file):
        refused("is an input", "sudoku convert p.txt")
        assert call("sudoku generate --unrated --exclude p.txt") == 0
    assert len(Path("p.txt").read_text(encoding="utf-8").split()) == 3


def test_a_word_that_is_no_file_is_no_input():
    for _ in range(2):
        assert call("sudoku scale points -o points") == call("sudoku generate --level 2 -o 2") == 0


def test_every_file_that_a_spec_names_is_an_input(refused):
    shutil.copy(files("font_source_sans_pro") / "files/SourceSansPro-Regular.ttf", "font.ttf")
    Path("scale.toml").write_text(sudoku.scale("points"), encoding="utf-8")
    Path("pattern.txt").write_text("X" * 70 + "." * 11, encoding="utf-8")
    Path("spec.toml").write_text(
        'font = "font.ttf"\nexclude = "boards.txt"\nscale_file = "scale.toml"\n'
        '[[chapter]]\nfile = "p.txt"\n[[chapter]]\ncount = 1\npattern = "pattern.txt"\n'
    )
    book = rizume.book("spec.toml", seed=1)
    for name in ("spec.toml", "font.ttf", "boards.txt", "scale.toml", "p.txt", "pattern.txt"):
        refused("is an input", "book spec.toml -o", name)
        with pytest.raises(rizume.OptionError, match="is an input"):
            book.save(name)
    link("spec.pdf", "p.txt")
    refused("is an input", "book spec.toml")
    book.save("a.pdf").chmod(0o444)
    assert book.save("a.pdf") == Path("a-2.csv")


@pytest.mark.parametrize("edit", [("[30,", "[31,"), ("[30,", "[30"), ("format = 1", "# mine\nformat = 1")])
def test_an_edited_scale_is_not_written_over(edit, refused):
    for kind in ("rank", "points", "points --name other"):
        assert call("sudoku scale", kind, "-o mine.toml") == 0
    Path("mine.toml").write_text(
        Path("mine.toml").read_text(encoding="utf-8").replace(*edit), encoding="utf-8"
    )
    for run in ("sudoku scale points", "sudoku scale", "sudoku rate p.txt", "book"):
        refused("edited scale", run, "-o mine.toml")


def test_calibrating_again_keeps_an_edited_scale():
    assert call("sudoku calibrate book.txt -o a.toml") == call("sudoku calibrate book.txt -o a.toml") == 0
    assert not list(Path().glob("*.bak"))
    Path("a.toml").write_text(
        edited := (fresh := Path("a.toml").read_text(encoding="utf-8")) + "# mine\n", encoding="utf-8"
    )
    assert call("sudoku calibrate book.txt -o a.toml") == 0
    assert (Path("a.toml").read_text(encoding="utf-8"), Path("a.toml.1.bak").read_text(encoding="utf-8")) == (
        fresh,
        edited,
    )


def test_a_calibration_spares_its_inputs_and_read_only_files():
    Path("base.svg").write_text(sudoku.scale("points"), encoding="utf-8")
    fitted = sudoku.calibrate("book.txt", scale_file="base.svg")
    link("link.svg", "book.txt")
    Path("locked.svg").touch(0o444)
    for write in (fitted.save, fitted.plot):
        for name, reason in (
            ("link.svg", "is an input"),
            ("base.svg", "is an input"),
            ("locked.svg", "read-only"),
        ):
            with pytest.raises(rizume.OptionError, match=reason):
                write(name)
