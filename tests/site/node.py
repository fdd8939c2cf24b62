"""Runs a program that uses the built package in Node."""

import json
import subprocess

from tests.data import ROOT

PACKAGE = ROOT / "build" / "js"


def run_node(body, given=None):
    """What `body` returns. It has `rizume` and `given`. The program must end by itself, and without noise."""
    program = f"""
        import {{ load, RizumeError }} from "{(PACKAGE / "index.mjs").as_uri()}";
        import {{ json }} from "node:stream/consumers";
        const [rizume, given] = [await load(), await json(process.stdin)];
        console.log(JSON.stringify(await (async () => {{ {body} }})()));
    """
    command = ["node", "--input-type=module", "-e", program]
    done = subprocess.run(command, input=json.dumps(given).encode(), capture_output=True, timeout=1800)
    assert (done.returncode, done.stderr.decode()) == (0, "")
    return json.loads(done.stdout)
