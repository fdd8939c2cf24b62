"""An editor audits last issue's spreadsheet, tunes a scale to it, and prints 100 new puzzles on that scale.

It writes its files into the current folder. The README.md beside it does the same from the shell.
"""

from pathlib import Path

from messy_spreadsheet import write_spreadsheet

import rizume
from rizume import sudoku

SPEC = """\
title = "Summer Sudoku"
paper = "B5"
scale_file = "house.toml"  # Levels mean what they meant in the last issue,
exclude = "cleaned.xlsx"   # and none of its puzzles comes back, even in disguise.

[[chapter]]
title = "Gentle"
count = 40
level = "1-3"

[[chapter]]
title = "Tricky"
count = 40
level = "4-6"

[[chapter]]
title = "Fiendish"
count = 20
level = "7-9"
"""

write_spreadsheet("spring.xlsx")

audit = sudoku.audit("spring.xlsx")
for puzzle in audit:
    for finding in puzzle.findings:
        print(f"row {puzzle.line}: {finding.kind}: {finding.text}")
Path("cleaned.xlsx").write_bytes(audit.cleaned_workbook())

fit = sudoku.calibrate("cleaned.xlsx", column="Difficulty", name="house")
fit.save("house.toml")
print(f"The scale agrees with the labels at {fit.after:.2f}. Outliers: {len(fit.outliers)}")

Path("summer.toml").write_text(SPEC, encoding="utf-8")
book = rizume.book("summer.toml", seed=7)
listing = book.save("summer.pdf")
print(f"summer.pdf has {book.puzzles} puzzles on {book.pages} pages, listed in {listing}")
