"""The reference page, rendered from the OpenAPI schema. It needs no script."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from toonsite.api import ROOT, waiting
from toonsite.api.errors import CODES
from toonsite.api.fields import JSON
from toonsite.api.routing import api

Schema = dict[str, Any]


@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    schema = api.get_openapi_schema()
    operations = [
        _operation(method, path, details)
        for path, methods in schema["paths"].items()
        for method, details in methods.items()
    ]
    objects = [
        {"name": name, "fields": _fields(each["properties"])}
        for name, each in sorted(schema["components"]["schemas"].items())
        if "items" not in each["properties"]
    ]
    context = {
        "info": schema["info"],
        "root": request.build_absolute_uri(ROOT),
        "operations": operations,
        "objects": objects,
        "codes": CODES,
        "waiting": waiting,
    }
    # Without the request: under the API's root nobody is logged in.
    return HttpResponse(render_to_string("api/reference.html", context))


def _operation(method: str, path: str, details: Schema) -> Schema:
    inputs = {each["name"]: each | each["schema"] for each in details["parameters"] if each["in"] != "path"}
    bodies = details.get("requestBody", {}).get("content", {})
    if bodies:
        inputs = next(iter(bodies.values()))["schema"]["properties"] | inputs
    answers = [(status, _meaning(status, answer)) for status, answer in sorted(details["responses"].items())]
    return details | {"method": method.upper(), "path": path, "fields": _fields(inputs), "answers": answers}


def _meaning(status: int, answer: Schema) -> str:
    content = answer.get("content", {})
    if status >= 400 or not content:
        return str(answer["description"])
    return _type_of(content[JSON]["schema"]) if JSON in content else ", ".join(content)


def _fields(properties: dict[str, Schema]) -> list[Schema]:
    return [
        {
            "name": name,
            "type": _type_of(each),
            "default": "" if each.get("default") in (None, {}) else str(each["default"]),
            "description": each.get("description", ""),
        }
        for name, each in properties.items()
    ]


def _type_of(schema: Schema) -> str:
    match schema:
        case {"$ref": target}:
            kind, _, item = str(target).rpartition("/")[2].strip("_").partition("_")
            return f"{kind} of {item}" if item else kind
        case {"enum": values}:
            return " | ".join(map(str, values))
        case {"const": value}:
            return str(value)
        case {"minimum": least, "maximum": most}:
            return f"{schema['type']}, {least:g} to {most:g}"
        case {"anyOf": kinds}:
            return " | ".join(_type_of(each) for each in kinds if each != {"type": "null"})
        case {"items": item}:
            return f"list of {_type_of(item)}"
        case {"format": "binary"}:
            return "file"
    return str(schema.get("format", schema["type"]))
