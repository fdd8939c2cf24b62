"""Solve, explain, rate and generate Sudoku."""

from typing import TYPE_CHECKING

from rizume.lazy import lazy_names

__all__ = [
    "Audit",
    "AuditFinding",
    "AuditedPuzzle",
    "Calibration",
    "Candidate",
    "CanonicalForm",
    "Cause",
    "Cell",
    "Clash",
    "Conversion",
    "ConvertedPuzzle",
    "DeadEnd",
    "Delivery",
    "Detail",
    "Explanation",
    "Fitted",
    "Geometry",
    "Grid",
    "Hint",
    "House",
    "Link",
    "Markup",
    "Outlier",
    "Position",
    "Puzzle",
    "Rating",
    "Record",
    "Role",
    "Scale",
    "ScaleError",
    "Skipped",
    "Status",
    "Step",
    "Tables",
    "Verdict",
    "Verification",
    "Views",
    "audit",
    "calibrate",
    "canonical",
    "convert",
    "draw",
    "explain",
    "generate",
    "hint",
    "load_scale",
    "parse",
    "rate",
    "rate_many",
    "read",
    "read_text",
    "scale",
    "solve",
    "solve_many",
    "tables",
    "technique_families",
    "verify",
]

if TYPE_CHECKING:
    from rizume.sudoku.analysis import Tables, Views, tables
    from rizume.sudoku.auditor import Audit, AuditedPuzzle, AuditFinding, audit
    from rizume.sudoku.calibration import Calibration, Outlier, calibrate
    from rizume.sudoku.calibration.results import Cause, Fitted, Skipped
    from rizume.sudoku.conversion import Conversion, ConvertedPuzzle, convert
    from rizume.sudoku.disguises import CanonicalForm, canonical
    from rizume.sudoku.explanation import Explanation, Hint, explain, hint
    from rizume.sudoku.formats import parse, read, read_text
    from rizume.sudoku.formats.record import Record
    from rizume.sudoku.generator import Delivery, Puzzle, generate
    from rizume.sudoku.geometry import Candidate, Cell, Geometry, House
    from rizume.sudoku.grid import Clash, Grid
    from rizume.sudoku.markup import Link, Markup, Role
    from rizume.sudoku.picture import draw
    from rizume.sudoku.position import DeadEnd, Position
    from rizume.sudoku.rating import Rating, rate, rate_many, scale
    from rizume.sudoku.scales import Scale, ScaleError, load_scale
    from rizume.sudoku.solver import solve, solve_many
    from rizume.sudoku.steps import Detail, Step
    from rizume.sudoku.techniques import technique_families
    from rizume.sudoku.traces import Verification, verify
    from rizume.sudoku.verdicts import Status, Verdict
else:
    __getattr__ = lazy_names(
        __name__,
        {
            "analysis": ["Tables", "Views", "tables"],
            "auditor": ["Audit", "AuditFinding", "AuditedPuzzle", "audit"],
            "calibration": ["Calibration", "Outlier", "calibrate"],
            "calibration.results": ["Cause", "Fitted", "Skipped"],
            "conversion": ["Conversion", "ConvertedPuzzle", "convert"],
            "disguises": ["CanonicalForm", "canonical"],
            "explanation": ["Explanation", "Hint", "explain", "hint"],
            "formats": ["parse", "read", "read_text"],
            "formats.record": ["Record"],
            "generator": ["Delivery", "Puzzle", "generate"],
            "geometry": ["Candidate", "Cell", "Geometry", "House"],
            "grid": ["Clash", "Grid"],
            "markup": ["Link", "Markup", "Role"],
            "picture": ["draw"],
            "position": ["DeadEnd", "Position"],
            "rating": ["Rating", "rate", "rate_many", "scale"],
            "scales": ["Scale", "ScaleError", "load_scale"],
            "verdicts": ["Status", "Verdict"],
            "solver": ["solve", "solve_many"],
            "steps": ["Detail", "Step"],
            "techniques": ["technique_families"],
            "traces": ["Verification", "verify"],
        },
    )


def __dir__() -> list[str]:
    return __all__
