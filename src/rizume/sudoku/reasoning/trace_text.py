"""A trace as a line of JSON. Most steps are singles, and each single is worded and proven only once."""

from collections import defaultdict
from contextlib import suppress

from rizume.core.status import Status
from rizume.files.json_lines import json_line
from rizume.sudoku.model.geometry import CLASSIC
from rizume.sudoku.reasoning.explanation import Explanation
from rizume.sudoku.reasoning.findings import State, numbering
from rizume.sudoku.reasoning.packed_steps import PackedSteps
from rizume.sudoku.reasoning.prover import NoProofError
from rizume.wording import current_language

_singles: defaultdict[str, dict[tuple[str, int, int], str]] = defaultdict(dict)
"""By language, and then technique, constraint and candidate. Each language comes to some 5,000."""


def trace_text(path: Explanation) -> str:
    """The JSON of `path.to_json()`."""
    if path._packed and not path._short and path.grid.geometry is CLASSIC and path.status == Status.UNIQUE:
        # If a proof fails, the slower path below raises the error with its proper message.
        with suppress(NoProofError):
            return _with_known_singles(path, path._packed)
    return json_line(path.to_json())


def _with_known_singles(path: Explanation, packed: PackedSteps) -> str:
    numbers, known = numbering(CLASSIC), _singles[current_language()]
    members, rivals, single_at = numbers.members, numbers.rivals, packed.single_at
    steps, depth, trials = [], 0, 0
    live, placed = State.of(packed.grid)
    for index, rung in enumerate(packed.rungs):
        key = None
        if single_at and rung.family == "singles":
            constraint, candidate = single_at(index)
            key = rung.technique, constraint, candidate
            if key in known and members[constraint] & live == (bit := 1 << candidate):
                steps.append(known[key])
                live, placed = live & ~rivals[candidate], placed | bit
                continue
        finding, state = packed.finding(index), State(live, placed)
        steps.append(json_line(packed.step(rung, finding, state).to_json()))
        if key:
            known[key] = steps[-1]
        live, placed = state.after(numbers, finding)
        depth, trials = max(depth, finding.depth), trials + finding.trials
    head = json_line(path._record(solved=path.solved, depth=depth, trials=trials))
    return f'{head[:-1]}, "steps": [{", ".join(steps)}]}}'
