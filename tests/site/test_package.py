import base64
import io
import lzma
import shutil
import subprocess

import numpy
import pytest
from PIL import Image

import rizume
from rizume import sudoku
from tests.site.node import PACKAGE, run_node
from tests.web.serving import ENDLESS, PUZZLE
from tools.site.toolchain import node_package

pytestmark = pytest.mark.site

_REFUSALS = """
    const codes = [];
    for (const [name, request, options] of given)
        codes.push(await rizume.call(name, request, options).then(JSON.stringify, (error) =>
            error instanceof RizumeError && [error.code, error.message]));
    return codes;
"""


def test_bad_requests_are_refused_with_the_codes_of_the_routes():
    found = run_node(
        _REFUSALS,
        [
            ["sudoku/hunt", {}],
            ["constructor", {}],
            ["sudoku/hint", {}],
            ["sudoku/hint", PUZZLE],
            ["sudoku/hint", {"puzzle": "123"}],
            ["sudoku/read", {"text": "1" * 9_000_000}],
            ["sudoku/hint", {}, {"language": "ja"}],
        ],
    )
    assert [code for code, _ in found] == [
        *("not-found", "not-found", "malformed", "malformed", "unreadable", "too-large", "malformed")
    ]
    assert found[0][1] == "there is no route named sudoku/hunt"
    assert found[2][1] == "puzzle is missing"
    assert not found[-1][1].isascii()


def test_what_needs_an_absent_library_says_so():
    Image.new("L", (300, 300), 255).save(picture := io.BytesIO(), "png")
    numpy.save(array := io.BytesIO(), numpy.zeros((1, 81), "uint8"))
    pdf = rizume.book("[[chapter]]\ncount = 1\n").pdf
    files = [pdf, picture.getvalue(), array.getvalue(), lzma.compress(PUZZLE.encode()), b"PAR1" + bytes(99)]
    requests = [["sudoku/read", {"data": base64.b64encode(one).decode()}] for one in files]
    rows = "".join(f"{one.puzzle},{at % 3}\n" for at, one in enumerate(sudoku.generate(30, seed=1)))
    requests.append(["sudoku/calibrate", {"text": f"puzzle,level\n{rows}"}])
    requests.append(["sudoku/convert", {"text": PUZZLE, "to": "png"}])
    requests.append(["book/preview", {"picture": requests[1][1]["data"]}])
    for request, answer in zip(requests, run_node(_REFUSALS, requests), strict=True):
        assert "cannot be done in a browser alone" in str(answer), str(request)[:80]


def test_long_jobs_block_neither_hints_nor_calls_and_a_cancelled_one_keeps_what_it_made():
    found = run_node(
        """
        let order;
        const endless = rizume.start("sudoku/solve", given.endless);
        await new Promise((resolve) => {
            const onProgress = ({ done }) => done > 2 && resolve();
            order = rizume.start("sudoku/generate", { n: 1000, level: 12, seed: 1 }, { onProgress });
        });
        const third = rizume.start("sudoku/solve", given.endless);
        const { steps } = await rizume.call("sudoku/hint", { puzzle: given.puzzle });
        const { status } = await rizume.call("sudoku/solve", { puzzle: given.puzzle });
        const jobs = [third, endless, order];
        const before = jobs.map((job) => job.state);
        await Promise.all(jobs.map((job) => job.cancel()));
        return [steps.length, status, before, jobs.map((job) => job.state), order.result.records];
        """,
        {"puzzle": PUZZLE, "endless": ENDLESS},
    )
    assert found[:4] == [1, "unique", ["waiting", "running", "running"], ["cancelled"] * 3]
    assert [one["puzzle"] for one in found[4][:2]] == [
        one.puzzle for one in sudoku.generate(2, level=12, seed=1)
    ]


def test_a_call_keeps_to_its_time_and_can_be_aborted_and_the_engine_outlasts_closing():
    found = run_node(
        """
        const named = (promise) => promise.catch((error) => error.name);
        const timed = await rizume.call("sudoku/solve", { ...given.endless, timeout: 0.2 });
        const signal = AbortSignal.timeout(100);
        const aborted = await named(rizume.call("sudoku/solve", given.endless, { signal }));
        const open = named(rizume.call("sudoku/solve", given.endless));
        rizume.close();
        const { status } = await rizume.call("sudoku/hint", { puzzle: given.puzzle });
        return [timed.status, aborted, await open, status];
        """,
        {"puzzle": PUZZLE, "endless": ENDLESS},
    )
    assert found == ["multiple", "TimeoutError", "AbortError", "unique"]


TYPED = """
import { RizumeError, load, type AnswerOf } from "rizume";

const rizume = await load({ language: "ja" });
const hint: AnswerOf<"sudoku/hint"> = await rizume.call("sudoku/hint", { puzzle: "", svg: false });
const text: string | undefined = hint.steps?.[0].text;
const { spec }: { spec: string } = await rizume.call("book/sample");
const job = await rizume.start("book", { spec }, { onProgress: ({ done }) => done.toFixed() }).ended;
const pages: number | undefined = job.result?.pages;
const isOffline = job.error instanceof RizumeError && job.error.code === "offline";
// @ts-expect-error
rizume.call("sudoku/hunt", { puzzle: "" });
// @ts-expect-error
rizume.call("sudoku/hint", { puzzle: 7 });
// @ts-expect-error
rizume.call("sudoku/hint");
// @ts-expect-error
rizume.call("sudoku/hint", { puzzle: "", colour: "red" });
// @ts-expect-error
hint.stepz;
"""


def test_the_installed_package_has_types_that_catch_mistakes(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "node_modules" / "rizume", ignore=shutil.ignore_patterns("*.bin"))
    (tmp_path / "app.mts").write_text(TYPED, "utf-8")
    compiler = node_package("typescript", "5.9.3") / "bin" / "tsc"
    options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"]
    done = subprocess.run(["node", compiler, *options, "app.mts"], cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stdout.decode()) == (0, "")
