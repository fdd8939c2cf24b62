"""A record's status as people see it, for every kind of puzzle."""

from rizume.cli.output import Output
from rizume.wording import say

POSITIVE = ("unique", "solved")
_COLOURS = {"unique": "green", "solved": "green", "multiple": "yellow", "unknown": "yellow"}


def status_name(status: str) -> str:
    match status:
        case "unique":
            return say("unique")
        case "solved":
            return say("solved")
        case "multiple":
            return say("multiple")
        case "none":
            return say("none")
        case "unknown":
            return say("unknown")
        case "invalid":
            return say("invalid")
    return status


def styled_status(output: Output, status: str, width: int = 0) -> str:
    return output.style(status_name(status).ljust(width), fg=_COLOURS.get(status, "red"), bold=True)
