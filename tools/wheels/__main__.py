import argparse
import os
import subprocess
import sys
from functools import partial

from tools.wheels import building, testing

_NEWER, _OLDEST = "3.13", "3.11"
"""The first takes the stable-ABI wheel, and the second has its own."""
_NATIVE = [
    "tests/test_core.py",
    "tests/platforms/test_wheel.py",
    "tests/sudoku/test_solver.py",
    "tests/sudoku/test_variant_solver.py",
    "tests/sudoku/test_constraint_solver.py",
    "tests/sudoku/test_generator.py",
    "tests/sudoku/test_scales.py",
    "tests/sudoku/test_exotic.py",
    "tests/numberlink/test_solver.py",
    "tests/numberlink/test_prover.py",
    "tests/cube/test_core.py",
    "tests/cube/test_optimal.py",
    "tests/magic",
]
_SUITES = {
    "test-windows": (testing.on_windows, ["tests"], ["tests/platforms"]),
    "test-arm": (partial(testing.on_linux, building.ARM), _NATIVE, _NATIVE[:2]),
    "test-linux": (partial(testing.on_linux, building.X86), _NATIVE, _NATIVE[:2]),
}
"""How each is run, with the tests for the newer Python and for the oldest."""


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.wheels")
    commands = parser.add_subparsers(dest="command", required=True)
    build = commands.add_parser("build", help="Write the wheels to dist/.")
    build.add_argument("--platform", action="append", choices=building.PLATFORMS, help="By default, all.")
    for name in _SUITES:
        test = commands.add_parser(name, help="Other arguments go to pytest.", allow_abbrev=False)
        test.add_argument("--python", default=_NEWER, help="The version to use with those arguments.")
    options, for_pytest = parser.parse_known_args()
    if options.command == "build":
        parser.parse_args()
        for name in options.platform or building.PLATFORMS:
            for python in building.ABIS:
                print(os.path.relpath(building.wheel(building.PLATFORMS[name], python)), flush=True)
        return 0
    run, whole, few = _SUITES[options.command]
    if for_pytest:
        return run(options.python, for_pytest)
    return max(run(_OLDEST, few), run(_NEWER, [*whole, "-n", "auto", "--maxprocesses", "4"]))


try:
    sys.exit(main())
except subprocess.CalledProcessError as error:
    sys.exit(str(error))
