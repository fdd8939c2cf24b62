"""Records what each released scale gives on our own puzzles, for the test that it never drifts.

python -m tools.pin_ratings

Adds the scales that have no record yet, and never touches one that has.
"""

import json
from pathlib import Path

from rizume import sudoku
from rizume.sudoku import scales

PINS = Path(__file__).parents[1] / "tests" / "stored" / "ratings"
_EACH_LEVEL = 4


def figures(puzzle: str, scale: str) -> dict[str, object]:
    record = sudoku.rate(puzzle, scale=scale).to_json()
    return {
        key: value for key, value in record.items() if value is not None and key not in ("puzzle", "scales")
    }


def _choose_puzzles() -> list[str]:
    """A few of each level, and one for each technique that is ever the hardest."""
    by_level: dict[int, list[str]] = {}
    by_hardest: dict[str, str] = {}
    for clues in (24, 25, 26, 32, 44):
        for made in sudoku.generate(500, clues=clues, unrated=True, seed=clues):
            rating = sudoku.rate(made.puzzle, scale="points@1")
            by_level.setdefault(rating.level, []).append(made.puzzle)
            by_hardest.setdefault(rating.hardest, made.puzzle)
    chosen = [puzzle for level in sorted(by_level) for puzzle in by_level[level][:_EACH_LEVEL]]
    return list(dict.fromkeys([*chosen, *by_hardest.values()]))


def main() -> None:
    PINS.mkdir(exist_ok=True)
    listing = PINS / "puzzles.txt"
    if not listing.exists():
        listing.write_text("\n".join(_choose_puzzles()) + "\n")
    for scale in scales.released():
        if not (path := PINS / f"{scale}.jsonl").exists():
            records = (figures(puzzle, scale) for puzzle in listing.read_text().split())
            path.write_text("".join(json.dumps(record) + "\n" for record in records))
            print(f"pinned {scale}")


if __name__ == "__main__":
    main()
