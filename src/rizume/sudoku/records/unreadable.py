"""The records of input that could not be read."""

from typing import Literal

from rizume.core.record_types import (
    Unreadable,
)
from rizume.sudoku.records.ratings import Figures
from rizume.sudoku.records.setting import Changes


class UnreadableSudoku(Unreadable):
    puzzle: None


class Unverified(UnreadableSudoku):
    valid: Literal[False]


class Unrated(UnreadableSudoku, Figures):
    pass


class Unadjusted(Unrated, Changes):
    pass
