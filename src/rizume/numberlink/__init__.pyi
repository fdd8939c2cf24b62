from .answers import check as check
from .auditing import AuditedBoard as AuditedBoard, AuditFinding as AuditFinding, audit as audit
from .board import Board as Board, Paths as Paths, Rules as Rules
from .conversion import convert as convert
from .formats import parse as parse, read as read
from .formats.record import Painted as Painted, Record as Record, Strokes as Strokes
from .generator import Delivery as Delivery, Puzzle as Puzzle, generate as generate
from .picture import draw as draw
from .reasoning.explanation import Explanation as Explanation, Hint as Hint, explain as explain, hint as hint
from .reasoning.rating import Rating as Rating, rate as rate
from .reasoning.steps import Step as Step
from .reasoning.traces import Verification as Verification, verify as verify
from .results import Repair as Repair, Solution as Solution, Status as Status, Verdict as Verdict
from .solving.solver import solve as solve
