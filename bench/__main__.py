"""Every race against a peer, as one table of ratios. A job whose peer is not named is left out.

python -m bench --solver tdoku=tdoku.so --skfr PROGRAM --qqwing qqwing --chart docs/images/speed.svg
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

from bench import cube, generate, numberlink, se, solve, variants
from bench.chart import chart
from bench.timing import DATA, Race, print_header, print_row


def races(options: argparse.Namespace) -> Iterator[Race]:
    data = options.data
    if options.solver:
        yield from solve.races(data, options.solver, options.disguise)
    yield variants.race(data)
    if options.skfr:
        yield se.race(options.skfr, se.read_rows(data / "sudoku" / "se_ratings.csv"))[0]
    if options.qqwing:
        yield generate.race_qqwing(options.qqwing)
    if options.filler:
        yield generate.race_filler(options.filler, data / "sudoku" / "patterns.txt")
    if options.numberlink:
        yield numberlink.race(data / "numberlink" / "janko.txt", options.numberlink)
    yield from cube.races(data / "cube", options.min2phase, options.vcube)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    solve.add_options(parser)
    parser.add_argument("--skfr", type=Path, help="dobrichev/skfr, built")
    parser.add_argument("--qqwing", type=Path)
    parser.add_argument("--filler", type=Path, help="puzzle-generator's NP.jar")
    parser.add_argument("--numberlink", type=Path, help="thomasahle/numberlink, built")
    parser.add_argument("--min2phase", type=Path, help="the folder of its compiled classes")
    parser.add_argument("--vcube", type=Path, help="vc-optimal, with its 325 MB table 108 enabled")
    parser.add_argument("--data", type=Path, default=DATA)
    parser.add_argument("--chart", type=Path, help="draw the ratios here, as SVG")
    options = parser.parse_args()
    print_header(*Race.HEADER)
    finished = []
    for race in races(options):
        print_row(*race.row())
        finished.append(race)
    if options.chart:
        options.chart.write_text(chart(finished).svg(), encoding="utf-8")


if __name__ == "__main__":
    main()
