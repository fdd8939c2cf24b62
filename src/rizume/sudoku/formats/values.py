"""The puzzles in nested values: JSON, a program's lists, XML or an array."""

import json
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from rizume.errors import ParseError
from rizume.files.literals import MAX_DEPTH, Node
from rizume.files.origin import Origin
from rizume.files.reading import with_paths
from rizume.files.text import Line
from rizume.sudoku.formats import matrices
from rizume.sudoku.formats.cells import count_cells
from rizume.sudoku.formats.names import GRID_NAMES, SOLUTION, key_of
from rizume.sudoku.formats.own_json import (
    ABOUT,
    NOT_SEARCHED,
    NOT_SEARCHED_WITH_LISTS,
    RULES,
    SHORTEST,
    has_lists,
    holds_one_puzzle,
    is_corner_list,
    is_rule_list,
    own_record,
    plain_values,
    title_among,
)
from rizume.sudoku.formats.programs import fpuzzles, scl, sudokumaker
from rizume.sudoku.formats.record import Record, bad_record, refused_record
from rizume.sudoku.formats.solutions import extends
from rizume.sudoku.formats.variant import Variant, column_of, with_rule_list
from rizume.sudoku.rules.regions import region_letters
from rizume.sudoku.rules.rule import unsupported
from rizume.wording import say

ReadText = Callable[[Sequence[Line], Variant, bool], Iterable[Record]]
_Hits = list[tuple[Record, Node]]

_ANONYMOUS = (*GRID_NAMES, "value", "data", "grids", "boards", "matrix", "input", "rows", "cells", "")
_STARTS = ("initial", "original", "start", "given", "input", "value", "")


def read(node: Node, variant: Variant, read_text: ReadText) -> list[Record]:
    # Our own records come by the million, and seldom hold anything more to search.
    value = node.value
    if (
        isinstance(value, dict)
        and not variant.kept_keys
        and holds_one_puzzle(value)
        and (own := own_record(node))
    ):
        return [own]
    return with_paths(_ValueSearch(read_text).visit(node, variant, 0))


def as_row(value: object) -> str | None:
    """A list that is one row of a grid, as plain text."""
    cells = matrices.cells_of(value) if isinstance(value, list) and len(value) < 30 else None
    return " ".join(cells) if cells and all(len(cell) <= 2 and cell not in "[{(" for cell in cells) else None


class _ValueSearch:
    def __init__(self, read_text: ReadText) -> None:
        self._read_text = read_text
        self._doubtful_errors: dict[int, Record] = {}
        """Errors about values that only resemble a grid, by id. Dropped if their object has a puzzle."""

    def visit(self, node: Node, variant: Variant, depth: int) -> _Hits:
        value = node.value
        if depth > MAX_DEPTH:
            return [(bad_record(node.line, say("is nested more than {limit} deep", limit=MAX_DEPTH)), node)]
        if (
            isinstance(value, dict)
            and variant.kept_keys
            and (found := self._beside_kept(node, variant, depth))
        ):
            return found
        if isinstance(value, dict):
            found = self._object(node, variant, depth)
        elif isinstance(value, list):
            if (records := matrices.read(node, variant, _is_expected(node))) is not None:
                return self._placed(records, node)
            found = _paired(
                [one for child in node.children() for one in self.visit(child, variant, depth + 1)]
            )
        else:
            return self._text(node, variant)
        if (not found and _resembles_a_grid(value)) or (isinstance(value, list) and _holds_rows(value)):
            cause = say("looks like a grid, but is neither a list of rows nor a list of cells")
            found += self._placed([bad_record(node.line, cause)], node, is_doubtful=True)
        return found

    def _beside_kept(self, node: Node, variant: Variant, depth: int) -> _Hits:
        kept = {key: item for key, item in node.value.items() if key_of(key) in variant.kept_keys}
        rest = {key: item for key, item in node.value.items() if key not in kept}
        found = self._object(node._replace(value=rest), variant, depth) if kept else []
        texts = {
            key: one if isinstance(one, str) else "" if one is None else json.dumps(one)
            for key, one in kept.items()
        }
        for record, _ in found:
            labels = {} if "status" in rest else plain_values(rest)
            labels = {key: text for key, text in labels.items() if key_of(key) not in GRID_NAMES}
            record.fields, record.is_stated = {**labels, **record.fields, **texts}, True
        return found

    def _placed(self, records: list[Record], node: Node, is_doubtful: bool = False) -> _Hits:
        is_doubtful = (
            is_doubtful
            or (isinstance(node.value, str) and "://" in node.value)
            or bool(SOLUTION.search(node.key))
        )
        if is_doubtful and key_of(node.key) not in GRID_NAMES:
            self._doubtful_errors |= {id(record): record for record in records if record.error}
        return [(record, node) for record in records]

    def _text(self, node: Node, variant: Variant) -> _Hits:
        text = node.value
        if isinstance(text, int) and text >= 10**60:
            text = str(text)
        if not isinstance(text, str) or len(text) < SHORTEST:
            return []
        lines = [(at, line) for at, line in enumerate(text.splitlines(), 1)]
        # Some collections put the size first, as "9 9".
        if len(lines) > 4 and lines[0][1].split() == [str(len(text.strip().splitlines()) - 1)] * 2:
            del lines[0]
        records = list(self._read_text(lines, variant, _is_expected(node)))
        for record in records:
            record.line = node.line
            record.error = record.error and type(record.error)(record.error.cause, node.line)
        return self._placed(records, node)

    def _object(self, node: Node, variant: Variant, depth: int) -> _Hits:
        value = node.value
        try:
            if program := next((one for one in (fpuzzles, scl, sudokumaker) if one.claims(value)), None):
                link = program.from_json(value)
                origin = Origin(warnings=link.warnings)
                return [(Record(node.line, link.grid, None, link.title, link.fields, origin=origin), node)]
            own = own_record(node)
            if not own and is_corner_list(value.get("grids")) and _names_a_grid(value):
                raise ParseError(say("beside grids, the cells must be one string under the name puzzle"))
            variant = variant if own else _variant_of(value, variant)
        except ParseError as error:
            return [(refused_record(node.line, error.cause), node)]
        found, own_fields = ([(own, node)], own.fields) if own else ([], {})
        if not (own and (own.error or "steps" in value or "status" in value)):
            found = self._members(node, found, variant, depth)
        rules = [key for key in RULES if isinstance(value.get(key), list | dict) and value[key]]
        if found and rules == ["rules"] and not own and is_rule_list(value["rules"]):
            found = [(_with_rules(record, variant, value["rules"]), child) for record, child in found]
        # In a record of ours, `rules` has been read already.
        elif found and rules and not (own and rules == ["rules"]):
            return [(refused_record(node.line, unsupported(rules).cause), node)]
        if own:
            own.fields = own_fields
            return found
        if len(found) == 1 and (found[0][0].error or _is_child(found[0][1], node)):
            _describe(found[0][0], value)
        for record, child in found:
            variant.applied(record)
            if _is_member(child, node) and key_of(child.key) not in _ANONYMOUS:
                record.title = record.title or child.key
        return found

    def _members(self, node: Node, own: _Hits, variant: Variant, depth: int) -> _Hits:
        found, unread = list(own), []
        skipped = ABOUT if not own else NOT_SEARCHED
        if own and has_lists(node.value):
            skipped = NOT_SEARCHED_WITH_LISTS | plain_values(node.value).keys()
        for child in node.children():
            if child.key in RULES or child.key in skipped:
                continue
            found += (within := self.visit(child, variant, depth + 1))
            if not within and _is_substantial(child.value):
                unread.append(
                    (bad_record(child.line, say("has no grid under {name}", name=repr(child.key))), child)
                )
        if any(_is_open(record) for record, _ in found):
            found = [
                one for one in found if id(one[0]) not in self._doubtful_errors or not _is_child(one[1], node)
            ]
        else:
            # Beside a solution, whatever could not be read may well be its puzzle.
            has_solution = any(SOLUTION.search(child.key) for _, child in found)
            found[:0] = [one for one in unread if has_solution or key_of(one[1].key) in GRID_NAMES][:1]
        return _without_progress(_paired(found), node)


def _names_a_grid(value: dict[str, Any]) -> bool:
    return any(key_of(key) in GRID_NAMES for key in value)


def _with_rules(record: Record, variant: Variant, entries: list[Any]) -> Record:
    """For a grid in some other form than ours, beside rules in our form."""
    if not (grid := variant.applied(record).grid):
        return record
    try:
        if 0 not in grid.givens:
            raise ParseError(say("has rules and a solution, but no puzzle"))
        record.grid = with_rule_list(grid, entries)
    except ParseError as error:
        return refused_record(record.line, error.cause)
    return record


def _is_open(record: Record) -> bool:
    return record.grid is not None and 0 in record.grid.givens


def _is_member(child: Node, parent: Node) -> bool:
    return _is_child(child, parent) and not child.path[len(parent.path) :].endswith("]")


def _is_expected(node: Node) -> bool:
    return key_of(node.key) in GRID_NAMES and not node.path.endswith("]")


def _is_child(child: Node, parent: Node) -> bool:
    return "." not in child.path[len(parent.path) :].lstrip(".")


def _is_substantial(value: object) -> bool:
    return count_cells(value) >= 40 if isinstance(value, str) else matrices.count_leaves(value) >= 12


def _holds_rows(items: list[Any]) -> bool:
    """Whether a list that is no grid has a grid's rows or cells loose among its other items."""
    loose = [item for item in items[:1000] if not isinstance(item, str | dict)]
    rows = sum(len(matrices.cells_of(item) or ()) == 9 for item in loose)
    cells = sum(not isinstance(item, list) and matrices.cell_of(item) is not None for item in loose)
    return rows >= 5 or (cells >= 30 and len(items) > cells)


def _resembles_a_grid(value: Any) -> bool:
    """Cells by their names or coordinates, boxes within bands, rows by their numbers, and the like."""
    items = list(value.values()) if isinstance(value, dict) else value
    if (
        isinstance(value, dict)
        and len(items) == 9
        and all(len(matrices.cells_of(item) or ()) == 9 for item in items)
    ):
        return True
    if isinstance(value, dict) and len(items) >= 17 and all(map(matrices.cell_of, items)):
        return True
    return len(items) in (3, 9, 81) and matrices.count_leaves(value) in (81, 162, 243, 324, 405)


def _variant_of(value: dict[str, Any], variant: Variant) -> Variant:
    """Raises ParseError."""
    told = {kind: item for key, item in value.items() if (kind := column_of(key)) and item is not None}
    if isinstance(regions := told.get("regions"), list):
        cells = [cell for row in regions for cell in (row if isinstance(row, list | str) else [row])]
        told["regions"] = region_letters(list(map(str, cells))) if len(set(map(str, cells))) <= 25 else "?"
    return variant.with_columns({kind: str(item) for kind, item in told.items()}) if told else variant


def _describe(record: Record, value: dict[str, Any]) -> None:
    """The plain values beside a puzzle are its fields, as a table's other columns are."""
    plain = {
        key: str(item)
        for key, item in value.items()
        if isinstance(item, str | int | float) and len(str(item)) < 80 and "\n" not in str(item)
    }
    plain = {key: text for key, text in plain.items() if key_of(key) not in GRID_NAMES}
    record.fields = plain | dict(record.fields)
    record.title = record.title or title_among(plain)


def _paired(found: _Hits) -> _Hits:
    """Without the solutions, which become fields of their puzzles."""
    puzzles = [at for at, (record, _) in enumerate(found) if record.error or _is_open(record)]
    full = [(at, record.grid) for at, (record, _) in enumerate(found) if record.grid and not _is_open(record)]
    dropped = set()
    for rank, (at, solution) in enumerate(full if puzzles else ()):
        same_rank = puzzles[rank : rank + 1] or puzzles[:1]
        near = [found[one][0] for one in (at - 1, at + 1, *same_rank) if 0 <= one < len(found)]
        owner = next(
            (one for one in near if one.grid and _is_open(one) and extends(solution, one.grid)), None
        )
        if owner is None and SOLUTION.search(found[at][1].key) and len(puzzles) in (1, len(full)):
            owner = near[-1]
        if owner:
            dropped.add(at)
            owner.fields = {"solution": str(solution), **owner.fields}
    return [one for at, one in enumerate(found) if at not in dropped]


def _without_progress(found: _Hits, parent: Node) -> _Hits:
    """Without the board in progress, which an app may save beside the puzzle."""
    members = [
        (one.grid, node) for one, node in found if one.grid and _is_open(one) and _is_member(node, parent)
    ]
    if not 1 < len(members) <= 4:
        return found
    (start, first), *others = sorted(members, key=lambda member: member[0].clues)
    if not start.clues or (first is not parent and key_of(first.key) not in (*_STARTS, *GRID_NAMES)):
        return found
    dropped = {id(node) for grid, node in others if extends(grid, start)}
    return [one for one in found if id(one[1]) not in dropped]
