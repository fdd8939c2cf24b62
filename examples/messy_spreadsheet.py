"""Writes spring.xlsx, a manuscript with the faults that real ones have."""

from openpyxl import Workbook

from rizume import sudoku

LEVELS = {"Gentle": "1-2", "Tricky": "4-5", "Fiendish": "7-9"}


def write_spreadsheet(path: str) -> None:
    rows = [
        (made.puzzle, label, "")
        for label, level in LEVELS.items()
        for made in sudoku.generate(12, level=level, scale="points", seed=1)
    ]
    first, second, third = (puzzle for puzzle, _, _ in rows[:3])
    rows += [
        (first[::-1], "gentle ", "the first one, upside down"),
        (second[:80], "Gentle", "a cell was lost in pasting"),
        ("." * 27 + third[27:54] + "." * 27, "Tricky", "too few clues"),
        ("11" + "." * 77 + "23", "Tricky", "two clues clash"),
        (next(sudoku.generate(level=9, seed=2)).puzzle, "Gentle", "the wrong label"),
        (next(sudoku.generate(size=6, level=1, seed=3)).puzzle + " size=6", "Gentle", "a sound variant"),
    ]
    workbook = Workbook()
    sheet = workbook.worksheets[0]
    for heading in (["Spring Sudoku"], ["Second proof"], [], ["No.", "Puzzle", "Difficulty", "Notes"]):
        sheet.append(heading)
    for number, row in enumerate(rows, 1):
        sheet.append([number, *row])
    workbook.save(path)


if __name__ == "__main__":
    write_spreadsheet("spring.xlsx")
