"""Writes src/rizume/schemas from the types in each puzzle's `records`: python -m tools.schemas"""

import ast
import inspect
import json
import sys
from functools import cache
from itertools import pairwise

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema
from typing_extensions import is_typeddict

from rizume import kinds, schemas
from rizume.operations import book_records


def record_types():
    """By the command's full name."""
    found = dict(book_records.RECORDS)
    for name, kind in kinds.every().items():
        if part := kind.part("records"):
            found |= {f"{name} {verb}": record for verb, record in part.RECORDS.items()}
    return found


@cache
def _field_docstrings(module):
    """By class and field."""
    return {
        (one.name, field.target.id): inspect.cleandoc(after.value.value)
        for one in ast.parse(inspect.getsource(sys.modules[module])).body
        if isinstance(one, ast.ClassDef)
        for field, after in pairwise(one.body)
        if isinstance(field, ast.AnnAssign) and isinstance(after, ast.Expr)
    }


def _lineage(cls):
    yield cls
    for base in filter(is_typeddict, cls.__orig_bases__):
        yield from _lineage(base)


class _Generator(GenerateJsonSchema):
    """pydantic alone would lose the docstrings of inherited fields, and give each field a title."""

    def field_title_should_be_set(self, schema):
        return False

    def typed_dict_schema(self, schema):
        found, lineage = super().typed_dict_schema(schema), list(_lineage(schema["cls"]))
        for name, field in found["properties"].items():
            texts = (_field_docstrings(one.__module__).get((one.__name__, name)) for one in lineage)
            if text := next(filter(None, texts), None):
                field["description"] = text
        if text := next(filter(None, (one.__doc__ for one in lineage)), None):
            found["description"] = inspect.cleandoc(text)
        found.pop("title", None)
        return found

    def sort(self, value, parent_key=None):
        """Fields stay in their declared order."""
        return value


def schema_of(record):
    found = TypeAdapter(record).json_schema(schema_generator=_Generator)
    definitions = dict(sorted(found.pop("$defs", {}).items()))
    return found | ({"$defs": definitions} if definitions else {})


def _text(value, indent="", key=""):
    """Each field takes one line, so that a change reads well as a diff."""
    if not isinstance(value, dict):
        return json.dumps(value, ensure_ascii=False)
    lines = (
        f"{indent} {json.dumps(name)}: "
        + (json.dumps(item, ensure_ascii=False) if key == "properties" else _text(item, f"{indent} ", name))
        for name, item in value.items()
    )
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"


def files():
    """The text of each."""
    head = {"$schema": GenerateJsonSchema.schema_dialect}
    return {
        schemas.file_of(name): _text(head | {"title": f"rizume {name}"} | schema_of(record)) + "\n"
        for name, record in record_types().items()
    }


def main():
    texts = files()
    for path in set(schemas.FOLDER.glob(f"*{schemas.SUFFIX}")) - texts.keys():
        path.unlink()
    for path, text in texts.items():
        path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
