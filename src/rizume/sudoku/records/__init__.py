"""The records of the Sudoku commands. After a change, run `python -m tools.schemas`."""

from rizume.core.record_types import with_source
from rizume.sudoku.records.collections import Audited, Converted, Unconverted
from rizume.sudoku.records.proofs import Inference, Verification
from rizume.sudoku.records.puzzles import Reasoned, Setting, Sudoku
from rizume.sudoku.records.ratings import Calibration, Rating, ReleasedScale, ScaleCopy
from rizume.sudoku.records.setting import Adjusted, NewSudoku
from rizume.sudoku.records.solving import Canonical, Disguised, Grade, Verdict
from rizume.sudoku.records.steps import Alternatives, BriefStep, Explanation, Hint, HintStep, Path, Step
from rizume.sudoku.records.tables import Tables
from rizume.sudoku.records.unreadable import Unadjusted, Unrated, UnreadableSudoku, Unverified

# The routes' answers extend these.
__all__ = [
    "RECORDS",
    "Adjusted",
    "Alternatives",
    "Audited",
    "BriefStep",
    "Calibration",
    "Canonical",
    "Disguised",
    "Grade",
    "HintStep",
    "Inference",
    "NewSudoku",
    "Path",
    "Rating",
    "Reasoned",
    "Setting",
    "Step",
    "Sudoku",
    "Tables",
    "Verdict",
    "Verification",
]

RECORDS = {
    "solve": with_source(Verdict) | UnreadableSudoku,
    "explain": with_source(Explanation) | UnreadableSudoku,
    "hint": with_source(Hint) | UnreadableSudoku,
    "check": with_source(Grade) | Unverified,
    "verify": with_source(Verification) | Unverified,
    "tables": with_source(Tables) | UnreadableSudoku,
    "rate": with_source(Rating) | Unrated,
    "scale": ReleasedScale | ScaleCopy,
    "calibrate": Calibration,
    "audit": Audited,
    "generate": NewSudoku,
    "adjust": with_source(Adjusted) | Unadjusted,
    "canonical": with_source(Canonical) | UnreadableSudoku,
    "disguise": with_source(Disguised) | UnreadableSudoku,
    "convert": Converted | Unconverted,
}
