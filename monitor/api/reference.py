"""The OpenAPI document, laid out for a page.

Swagger UI and Redoc need inline styles, which the content security policy forbids.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

Schema = dict[str, Any]

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


class Field(NamedTuple):
    name: str
    type: SafeString
    required: bool
    description: SafeString


class Operation(NamedTuple):
    anchor: str
    method: str
    path: str
    summary: str
    description: SafeString
    parameters: list[Field]
    body: list[tuple[str, list[Field]]]
    """For each media type."""
    answers: list[tuple[str, SafeString]]
    """For each status."""


class Shape(NamedTuple):
    name: str
    description: SafeString
    fields: list[Field]


class Reference:
    def __init__(self, document: Schema) -> None:
        self._document = document
        self._schemas: dict[str, Schema] = document["components"]["schemas"]

    def introduction(self) -> SafeString:
        return _prose(self._document["info"])

    def sections(self) -> list[tuple[str, list[Operation]]]:
        sections: dict[str, list[Operation]] = {}
        for path, methods in self._document["paths"].items():
            for method, spec in methods.items():
                sections.setdefault(spec["tags"][0], []).append(self._operation(path, method, spec))
        return list(sections.items())

    def shapes(self) -> Iterator[Shape]:
        for name, schema in sorted(self._schemas.items()):
            yield Shape(name, _prose(schema), self._fields(schema))

    def _operation(self, path: str, method: str, spec: Schema) -> Operation:
        bodies = spec.get("requestBody", {}).get("content", {})
        return Operation(
            spec["operationId"],
            method.upper(),
            path,
            spec["summary"],
            _prose(spec),
            [
                Field(p["name"], _type(p["schema"]), p.get("required", False), _prose(p))
                for p in spec["parameters"]
            ],
            [(media, self._fields(body["schema"])) for media, body in bodies.items()],
            [(status, _answer(answer)) for status, answer in spec["responses"].items()],
        )

    def _fields(self, schema: Schema) -> list[Field]:
        schema = self._schemas[_name(schema)] if "$ref" in schema else schema
        return [
            Field(name, _type(field), name in schema.get("required", ()), _prose(field))
            for name, field in schema.get("properties", {}).items()
        ]


def _answer(answer: Schema) -> SafeString:
    if content := answer.get("content", {}).get("application/json"):
        return _type(content["schema"])
    return format_html("{}", answer["description"])


def _type(schema: Schema) -> SafeString:
    match schema:
        case {"$ref": _}:
            return format_html('<a href="#shape-{0}">{0}</a>', _name(schema))
        case {"anyOf": choices}:
            return format_html_join(" or ", "{}", ([_type(choice)] for choice in choices))
        case {"enum": values}:
            return format_html_join(", ", "<code>{}</code>", ([value] for value in values))
        case {"type": "array"}:
            return format_html("[{}]", _type(schema.get("items", {})))
        case {"additionalProperties": dict(values)}:
            return format_html("{{name: {}}}", _type(values))
    return format_html("{}", schema.get("format") or schema.get("type", "any"))


def _name(reference: Schema) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


def _prose(described: Schema) -> SafeString:
    return SafeString(_MARKDOWN.render(described.get("description", "")))
