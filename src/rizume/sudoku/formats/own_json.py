"""Our own JSON records: what `--json` prints, or an app sends."""

import json
import re
from collections.abc import Mapping
from typing import Any

from rizume.errors import ParseError
from rizume.files.literals import Node
from rizume.files.origin import Origin
from rizume.sudoku.formats.names import TITLE_NAMES, key_of
from rizume.sudoku.formats.record import Record, refused_record
from rizume.sudoku.formats.variant import LISTS, list_in, read_list
from rizume.sudoku.model.grid import Grid
from rizume.wording import say

# These keys describe a puzzle, and are never puzzles themselves.
ABOUT = {"placed", "candidates", "regions", "canonical", "other_solution", "fields", "steps", "mask"}
RULES = ("rules", "cages", "killercage", "thermometers", "thermos", "arrows", "constraints", "inequalities")
SHORTEST = 14
NOT_SEARCHED = ABOUT | {"puzzle", "title", "row"}
"""In a record of ours."""
NOT_SEARCHED_WITH_LISTS = NOT_SEARCHED | {*LISTS, "solution"}
_STATE = {"puzzle", "title", "size", "diagonal", "candidates_are_clues", "warnings", *ABOUT}
"""What a record of ours says about its grid. Its other plain values are its fields."""
_CELLS = re.compile("[0-9.]*")
_FULL_GRID, _OPEN_GRID = re.compile("[1-9]{81}"), re.compile("[1-9]*[.0][0-9.]*")


def holds_one_puzzle(value: dict[str, Any]) -> bool:
    if "status" in value:
        return value.keys().isdisjoint(RULES[1:])
    if has_lists(value):
        return not any(
            isinstance(item, list | dict) for key, item in value.items() if key not in NOT_SEARCHED_WITH_LISTS
        )
    for key, item in value.items():
        if (
            key == "solution"
            and _FULL_GRID.fullmatch(str(item))
            and _OPEN_GRID.fullmatch(str(value.get("puzzle")))
        ):
            continue
        if key not in NOT_SEARCHED and (isinstance(item, list | dict) or len(str(item)) >= SHORTEST):
            return False
    return True


def has_lists(value: dict[str, Any]) -> bool:
    return is_rule_list(value.get("rules")) or is_corner_list(value.get("grids"))


def is_rule_list(value: object) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict) and "rule" in value[0]


def is_corner_list(value: object) -> bool:
    """Under the name `grids`, other programs list whole puzzles."""
    first = value[0] if isinstance(value, list) and value else None
    return isinstance(first, list) and len(first) == 2 and not isinstance(first[0], list | dict)


def own_record(node: Node) -> Record | None:
    value = node.value
    puzzle, reason = value.get("puzzle", 0), value.get("reason")
    if puzzle is None and isinstance(reason, str):
        return refused_record(
            node.line, say("was already unreadable ({reason})", reason=reason), _own_fields(value)
        )
    if not isinstance(puzzle, str) or not (
        _CELLS.fullmatch(puzzle)
        or not value.keys().isdisjoint({"placed", "candidates", "steps"})
        or (len(puzzle) > 250 and puzzle.replace(" ", "").isdecimal())
    ):
        return None
    try:
        if "rules" in value or "grids" in value:
            value = _with_real_lists(value)
        grid = Grid.from_json(value)
    except ParseError as error:
        return refused_record(node.line, error.cause, _own_fields(value))
    title = value.get("title")
    record = Record(node.line, grid, None, title if isinstance(title, str) else "", _own_fields(value))
    if record.fields and not record.title and has_lists(value):
        record.title = title_among(record.fields)
    record.is_stated = True
    if "steps" in value:
        record.trace = node.source or json.dumps(value)
    if isinstance(warnings := value.get("warnings"), list):
        record.origin = Origin(warnings=tuple(map(str, warnings)))
    return record


def _with_real_lists(value: dict[str, Any]) -> dict[str, Any]:
    """A table that was turned into JSON has them as text. Raises ParseError."""
    for name in LISTS:
        if isinstance(text := value.get(name), str) and list_in(name, text):
            value = value | {name: read_list(name, text)}
    grids = value.get("grids")
    # Keep a malformed `grids` only if the puzzle is too long for one grid, so that it is reported.
    if (
        grids is not None
        and not is_corner_list(grids)
        and (len(value["puzzle"]) <= 81 or " " in value["puzzle"])
    ):
        value = value | {"grids": None}
    return value


def _own_fields(value: dict[str, Any]) -> dict[str, str]:
    columns = value.get("fields")
    fields = {name: str(text) for name, text in columns.items()} if isinstance(columns, dict) else {}
    if isinstance(date := value.get("date"), str) and "seed" in value:
        fields["date"] = date
    # Beside a status or steps, the other values are a command's results.
    if "status" in value or "steps" in value or not has_lists(value):
        return fields
    if isinstance(solution := value.get("solution"), list):
        cells = [cell for row in solution for cell in (row if isinstance(row, list) else [row])]
        value = value | {"solution": " ".join(map(str, cells))}
    return plain_values(value) | fields


def plain_values(value: dict[str, Any]) -> dict[str, str]:
    return {
        key: str(item)
        for key, item in value.items()
        if key not in _STATE and isinstance(item, str | int | float)
    }


def title_among(fields: Mapping[str, str]) -> str:
    return next((text for name in TITLE_NAMES for key, text in fields.items() if key_of(key) == name), "")
