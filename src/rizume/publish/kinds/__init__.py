"""The kinds of puzzle that a book can hold."""

from rizume.publish.kinds.base import Kind
from rizume.publish.kinds.magic import Magic
from rizume.publish.kinds.numberlink import Numberlink
from rizume.publish.kinds.sudoku import Sudoku

KINDS: dict[str, Kind] = {kind.NAME: kind for kind in (Sudoku(), Numberlink(), Magic())}
