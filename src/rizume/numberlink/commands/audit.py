from contextlib import closing

import click

from rizume.cli.inputs import Inputs, input_options
from rizume.cli.options import Common, common_options
from rizume.cli.output import open_output, printable
from rizume.cli.warnings import Warnings
from rizume.jobs.batch import DEFAULT_TIMEOUT
from rizume.numberlink.auditing import audit_each
from rizume.numberlink.kind import KIND
from rizume.wording import say


@click.command("audit")
@input_options(KIND)
@common_options
def command(common: Common, inputs: Inputs) -> int:
    """Find the boards of a collection that lack exactly one solution, or repeat an earlier one.

    A repeat may be turned, mirrored or relabelled. Each board gets 60 seconds, or --timeout.

    \b
    Examples:
      rizume numberlink audit boards.txt
      rizume numberlink audit boards.xlsx --json
    """
    entries = ((record.file, record.full) for record in inputs)
    audited = audit_each(entries, common.jobs, DEFAULT_TIMEOUT if common.timeout is None else common.timeout)
    total = flagged = unreadable = 0
    warnings = Warnings()
    with open_output(common.output, as_json=common.json) as output, closing(audited):
        for board in audited:
            total += 1
            flagged += bool(board.findings)
            unreadable += board.record.board is None
            warnings.note(board.record.origin, board.record.line)
            if common.json:
                output.record(board.to_json())
            elif board.findings:
                output.line(
                    output.style(printable(f"{board.place}  {board.record.title[:60]}".strip()), bold=True)
                )
                for finding in board.findings:
                    output.line(f"  {printable(finding.text)}")
        if not common.json:
            output.line(
                say("Boards read: {total:,}. With findings: {flagged:,}.", total=total, flagged=flagged)
            )
        output.failed = unreadable == total
    return 2 if unreadable else 1 if flagged else 0
