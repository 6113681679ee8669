"""Write the page's types.js from the HTTP API's schema. A test fails while the two differ."""

import json
from pathlib import Path
from typing import Any

from mines.cli.web.server.app import create_app

PATH = Path(__file__).resolve().parents[1] / "cli" / "web" / "static" / "js" / "types.js"
_HEADER = """/** The HTTP API's shapes. Do not edit: tools/page_types.py writes this file. */

/** @typedef {[row: number, col: number]} Cell */"""
_JSON = "application/json"
_API = create_app(timeout=1).openapi()
_SHAPES = _API["components"]["schemas"]

Schema = dict[str, Any]


def types_text() -> str:
    operations = {
        path.removeprefix("/api/"): methods["post"]
        for path, methods in _API["paths"].items()
        if "post" in methods
    }
    bodies = {name: op["requestBody"]["content"].get(_JSON) for name, op in operations.items()}
    questions = {name: _type(body["schema"]) if body else "Blob" for name, body in bodies.items()}
    answers = {
        name: _type(op["responses"]["200"]["content"][_JSON]["schema"])
        for name, op in operations.items()
    }
    shapes = [
        _declaration(name, schema, is_sent=name.endswith("Question"))
        for name, schema in sorted(_SHAPES.items())
        if "properties" in schema
    ]
    ends = [_object("Questions", questions), _object("Answers", answers), "export {};\n"]
    return "\n\n".join([_HEADER, *shapes, *ends])


def _declaration(name: str, schema: Schema, is_sent: bool) -> str:
    """The page may leave out a field that has a default. The server never does."""
    needed = schema.get("required", []) if is_sent else schema["properties"]
    fields = schema["properties"].items()
    return _object(name, {key if key in needed else f"[{key}]": _type(s) for key, s in fields})


def _object(name: str, fields: dict[str, str]) -> str:
    lines = [f" * @property {{{kind}}} {key}" for key, kind in fields.items()]
    return "\n".join(["/**", f" * @typedef {{object}} {name}", *lines, " */"])


def _type(schema: Schema) -> str:
    """A choice among names is a string: the page takes most of them from its controls."""
    match schema:
        case {"$ref": reference}:
            name = str(reference).rpartition("/")[2]
            return name if "properties" in _SHAPES[name] else _type(_SHAPES[name])
        case {"anyOf": options}:
            return " | ".join(map(_type, options))
        case {"const": value}:
            return json.dumps(value)
        case {"prefixItems": [{"type": "integer"}, {"type": "integer"}]}:
            return "Cell"
        case {"prefixItems": items}:
            return f"[{', '.join(map(_type, items))}]"
        case {"items": item}:
            return f"({kind})[]" if "|" in (kind := _type(item)) else f"{kind}[]"
        case {"additionalProperties": dict(value)}:
            return f"Record<string, {_type(value)}>"
        case {"type": "integer"}:
            return "number"
        case {"type": "number" | "string" | "boolean" | "null" as kind}:
            return kind
    raise ValueError(f"no JavaScript type is known for {schema}")


if __name__ == "__main__":
    PATH.write_text(types_text(), encoding="utf-8")
