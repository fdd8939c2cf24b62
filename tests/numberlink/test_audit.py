"""A board's own rule against touching, and the audit of a collection."""

import io
import json

import pytest

from rizume import OptionError, numberlink
from rizume.numberlink.conversion import write_workbook
from tests.cli.walk import call, folder as folder

APART = '{"board": [[1, 1], [0, 0]], "no_touch": true}'


@pytest.mark.usefixtures("folder")
def test_a_records_own_rule_holds_in_the_commands(tmp_path, capsys):
    (tmp_path / "two.jsonl").write_text(f"{APART}\n{APART.replace('true', 'false')}\n", encoding="utf-8")
    for verb in ("solve --unique", "rate", "explain", "audit"):
        assert call("numberlink", verb, "two.jsonl --json") == 1
        statuses = [json.loads(line)["status"] for line in capsys.readouterr().out.splitlines()]
        assert statuses == ["unique", "multiple"], verb


def test_the_rule_is_written_or_else_refused():
    board = numberlink.parse(APART)
    for to in ("grid", "letters", "csv", "contest", "json"):
        assert numberlink.parse(numberlink.convert(board, to)) == board, to
    assert [one.board for one in numberlink.read(io.BytesIO(write_workbook([(board, "")])))] == [board]
    for to in ("url", "pzprv3"):
        with pytest.raises(OptionError, match="no-touch"):
            numberlink.convert(board, to)


def test_an_audit_finds_each_kind_of_fault():
    audit = numberlink.audit(["1 . 1\n2 . 2", "1 2\n2 1", "1 1\n. .", "1 .\n. .", "7 3\n. .\n7 3"])
    assert [[finding.kind for finding in one.findings] for one in audit] == [
        [], ["none"], ["multiple"], ["invalid"], ["duplicate"]
    ]  # fmt: skip
    assert audit[-1].to_json()["findings"] == [
        {"kind": "duplicate", "text": "line 5 repeats line 1", "other": 0}
    ]
