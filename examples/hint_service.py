"""The back end of a Sudoku app: graded games go out as JSON, and a game in progress gets a hint.

Put `new_game` and `answer` behind the routes of any web framework. It passes `mypy --strict`.
"""

import json
from typing import Literal, TypedDict

import rizume
from rizume import sudoku

LEVELS = {"easy": (1, 3), "normal": (4, 6), "hard": (7, 9)}


class Reply(TypedDict, total=False):
    kind: Literal["step", "mistake", "finished", "error"]
    text: str
    cells: list[sudoku.Candidate]
    svg: str


def new_game(band: str, seed: int | None = None) -> str:
    made = next(sudoku.generate(level=LEVELS[band], seed=seed))
    assert made.rating  # Only `unrated=True` leaves it out.
    return json.dumps({"puzzle": made.puzzle, "level": made.rating.level, "minutes": made.rating.minutes})


def answer(body: str, detail: sudoku.Detail = "step", language: str = "en") -> Reply:
    """`body` has `puzzle`, and may have the player's digits in `placed` and marks in `candidates`."""
    with rizume.language(language):
        try:
            hint = sudoku.hint(sudoku.parse(body, format="json"), timeout=2)
        except rizume.ParseError as error:
            return {"kind": "error", "text": str(error)}
    if hint.mistakes:
        return {"kind": "mistake", "text": hint.reason or "", "cells": list(hint.mistakes)}
    if not hint.steps:
        return {"kind": "error", "text": hint.reason} if hint.reason else {"kind": "finished"}
    step = hint.steps[0]
    picture: rizume.Drawing = step.draw(detail)
    reply: Reply = {"kind": "step", "text": step.tell(detail), "svg": picture.svg()}
    if detail == "step":
        reply["cells"] = list(step.place or step.remove)
    return reply


if __name__ == "__main__":
    game = new_game("normal", seed=7)
    print(game)
    print(answer(game, "nudge")["text"])
    print(answer(game, language="ja")["text"])
    print(answer('{"puzzle": "123"}')["text"])
