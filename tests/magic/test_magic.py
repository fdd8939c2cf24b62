import io
from functools import cache
from itertools import permutations

import pytest
from hypothesis import given, settings, strategies as st

from rizume import OrderError, ParseError, magic
from tests.cli.shell import records, run

DURER = ((16, 3, 2, 13), (5, 10, 11, 8), (9, 6, 7, 12), (4, 15, 14, 1))
PARTIAL = ((2, 7, 0), (0, 5, 0), (4, 0, 8))


def is_magic(rows, pandiagonal=False, associative=False):
    n, cells = len(rows), [number for row in rows for number in row]
    lines = [*rows, *zip(*rows, strict=True)]
    for shift in range(n if pandiagonal else 1):
        lines += [
            [rows[i][(i + shift) % n] for i in range(n)],
            [rows[i][-1 - (i + shift) % n] for i in range(n)],
        ]
    pairs = {a + b for a, b in zip(cells, cells[::-1], strict=True)}
    is_normal = sorted(cells) == list(range(1, n * n + 1))
    return is_normal and len(set(map(sum, lines))) == 1 and (not associative or len(pairs) == 1)


@cache
def all_of_order_four():
    """Two whole rows; the diagonals and columns then leave little choice. The rest are complements."""
    rows = [row for row in permutations(range(1, 17), 4) if sum(row) == 34]
    masks = {row: sum(1 << number for number in row) for row in rows}
    thirds = {}
    for c in rows:
        thirds.setdefault((c[1] + c[2], c[0] - c[1], c[2] - c[3]), []).append((c, masks[c]))
    found = []
    for a, first in [(a, first) for a, first in masks.items() if a[0] <= 8]:
        for b, used in [(b, first | second) for b, second in masks.items() if not first & second]:
            key = 34 - b[1] - b[2], a[3] + b[2] - a[0] - b[0], a[3] + b[3] - a[0] - b[1]
            for c, third in thirds.get(key, ()):
                if not used & third:
                    d = tuple(34 - sum(column) for column in zip(a, b, c, strict=True))
                    if len({*a, *b, *c, *d}) == 16 and is_magic((a, b, c, d)):
                        found.append((a, b, c, d))
    half = [[number for row in square for number in row] for square in found]
    return half + [[17 - number for number in square] for square in half]


def test_make():
    assert all(is_magic(magic.make(order).rows) for order in [1, *range(3, 40), 102])
    with pytest.raises(OrderError, match="corner"):
        magic.make(2)


@pytest.mark.parametrize("pandiagonal", [False, True])
@pytest.mark.parametrize("associative", [False, True])
def test_generate_or_refuse(pandiagonal, associative):
    rules = {"pandiagonal": pandiagonal, "associative": associative}
    impossible = {2, *([6, 10, 14, 18, 22, 26, 30] * (pandiagonal or associative))}
    impossible |= {*[3] * pandiagonal, *[4] * (pandiagonal and associative)}
    for order in range(1, 31 if pandiagonal else 13):
        if order in impossible:
            with pytest.raises(OrderError):
                magic.generate(order, **rules)
        else:
            [made] = magic.generate(order, seed=1, jobs=1, **rules)
            assert is_magic(made.square.rows, **rules)


def test_generate_is_seeded_and_never_repeats():
    assert list(magic.generate(6, 9, seed=3, jobs=1)) == list(magic.generate(6, 9, seed=3, jobs=3))
    delivery = magic.generate(3, 10, seed=1)
    assert (len(set(delivery)), delivery.missing) == (8, 2)


def test_published_counts():
    assert [magic.count(order).count for order in (1, 2, 3, 4)] == [1, 0, 1, 880]
    assert magic.count(4, pandiagonal=True).count == magic.count(4, associative=True).count == 48
    assert magic.count(5, pandiagonal=True, associative=True).count == 16
    assert not magic.count(5, associative=True, timeout=0.001).is_exact


@pytest.mark.slow
def test_published_counts_of_order_five():
    assert (magic.count(5, pandiagonal=True).count, magic.count(5, associative=True).count) == (3600, 48544)


def completions(cells):
    givens = [(at, number) for at, number in enumerate(cells) if number]
    return [full for full in all_of_order_four() if all(full[at] == number for at, number in givens)]


@settings(derandomize=True, deadline=None, max_examples=50)
@given(
    st.dictionaries(st.integers(0, 15), st.integers(1, 16), min_size=2, max_size=4),
    st.booleans(),
    st.booleans(),
)
def test_complete_agrees_with_the_list_of_all_squares(givens, pandiagonal, associative):
    cells = [givens.get(at, 0) for at in range(16)]
    ways = [one for one in completions(cells) if is_magic(magic.parse(one).rows, pandiagonal, associative)]
    result = magic.complete(cells, pandiagonal=pandiagonal, associative=associative)
    assert result.status == ["none", "unique", "multiple"][min(2, len(ways))]
    assert not ways or result.solution.cells in ways


def test_a_puzzle_has_one_completion():
    assert len(all_of_order_four()) == 7040
    for made in magic.generate(4, 10, puzzle=True, seed=1):
        assert completions(made.square.cells) == [made.solution.cells]
        assert made.square.cells.count(0) >= 9


def test_a_sparse_square_is_multiple_and_a_time_out_unknown():
    assert magic.complete([1] + [0] * 99).status == "multiple"
    assert magic.complete([1] + [0] * 2499, timeout=0.01).status == "unknown"


def test_check_names_the_line():
    report = magic.check(DURER)
    assert (report.valid, report.associative, report.pandiagonal) == (True, True, False)
    assert magic.check("2 7 6/9 5 1/4 8 3").reason.startswith("column 2 adds up to 20, not 15")
    assert "broken diagonal" in magic.check(DURER, pandiagonal=True).reason
    assert magic.check([[5] * 3] * 3).reason == "5 appears 9 times"
    assert not magic.check(PARTIAL).valid


@pytest.mark.parametrize(
    "text",
    [
        "Puzzle 1\n2 7 .\n_ 5 0\n4 ? 8  # easy\n",
        "a,b,c\r\n2,7,\r\n,5,\r\n4,,8\r\n,,\r\n",
        "```\n2 7 0\n\n0 5 0\n\n4 0 8\n```",
        "2,7,\n,,\n,5,\n4,,8",
        "2;7;\n;5;\n4;;8",
        "2\t7\t\n\t5\t\n4\t\t8",
        "2 7 0 / 0 5 0 / 4 0 8",
        "2,7,0;0,5,0;4,0,8",
        "2 7 0 0 5 0 4 0 8",
        "２　７　□\n□　５　□\n４　□　８",
        "| 2 | 7 |   |\n|---|---|---|\n|   | 5 |   |\n| 4 |   | 8 |",
        "[[2, 7, None],\n [0, 5, 0],\n [4, 0, 8],\n]",
        "[[2 7 0]\n [0 5 0]\n [4 0 8]]",
        "[2 7 0; 0 5 0; 4 0 8]",
        "{{2,7,0},{0,5,0},{4,0,8}}",
        '{"square": [[2,7,0],[0,5,0],[4,0,8]]}',
    ],
)
def test_ways_of_writing_a_square(text):
    assert magic.parse(text).rows == PARTIAL


def test_a_bad_square_names_its_line_and_the_rest_are_read():
    found = list(
        magic.read(io.BytesIO(b"2 7 6\n9 5\n4 3 8\n\n2 7 6\n9 5 l\n4 3 8\n\n" + b"2 7 6\n9 5 1\n4 3 8\n" * 2))
    )
    assert [record.error and record.error.line for record in found] == [2, 6, None, None]
    with pytest.raises(ParseError):
        magic.parse("[" * 100_000)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text('012 ,;/|\t\n[]{}"x.-#'))
def test_any_text_gives_squares_or_errors(text):
    assert all((one.square is None) != (one.error is None) for one in magic.read(io.BytesIO(text.encode())))


def test_draw():
    drawing = magic.draw(PARTIAL, magic.complete(PARTIAL).solution)
    texts = [shape for shape in drawing.shapes if hasattr(shape, "text")]
    assert [text.text for text in sorted(texts, key=lambda text: (text.y, text.x))] == list("276951438")
    assert [text.text for text in texts if text.style.bold] == list("27548")


def test_commands_feed_each_other():
    puzzles = run("magic", "generate", 5, "-n", 2, "--puzzle", "--pandiagonal", "--json").stdout
    completed = run("magic", "complete", "--json", stdin=puzzles)
    assert completed.returncode == 0
    assert [one["pandiagonal"] for one in records("magic", "check", stdin=completed.stdout)] == [True, True]
    assert run("magic", "check", "1 2 3/4 5 6/7 8 9").returncode == 1
    assert run("magic", "complete", stdin="1 2 3\n4 5 6").returncode == 2
    assert "存在しません" in run("magic", "make", 2, "--lang", "ja").stderr


@pytest.mark.parametrize("text", ["#N/A,7,6\n9,5,1\n4,3,8", "2,7,6\n9,5,#DIV/0!\n4,3,8"])
def test_a_spreadsheet_error_is_named_and_not_taken_for_a_comment(text):
    with pytest.raises(ValueError, match="#"):
        magic.parse(text)
