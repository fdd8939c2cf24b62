"""TypeScript types for each route's request and answer, from the operations themselves."""

import json
from pathlib import Path

from typing_extensions import TypedDict

from rizume.operations.registry import operations
from tools.schemas import schema_of
from tools.site.toolchain import WORK, node_package, run


def _closed(properties: dict[str, object]) -> dict[str, object]:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def write(path: Path) -> None:
    answers = schema_of(TypedDict("Answers", {name: one.response for name, one in operations().items()}))
    routes = {
        name: _closed({"request": one.schema(), "answer": answers["properties"][name]})
        | ({"description": one.function.__doc__} if one.function.__doc__ else {})
        for name, one in operations().items()
    }
    source = WORK / "Routes.json"
    source.write_text(json.dumps(_closed(routes) | {"$defs": answers["$defs"]}), "utf-8")
    converter = node_package("json-schema-to-typescript", "15.0.4") / "dist" / "src" / "cli.js"
    options = ["--additionalProperties=false", "--ignoreMinAndMaxItems", "--bannerComment="]
    run("node", converter, "-i", source, "-o", path, *options)
