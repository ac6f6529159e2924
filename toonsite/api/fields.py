"""Reading a request's fields from its query, its form or its JSON.

django-ninja would pass over a misspelt field of a form, and takes one kind of body for each endpoint.
"""

import json
from collections.abc import Iterable, Mapping
from typing import IO, Any, Self, cast

from django.core.exceptions import BadRequest
from django.http import HttpRequest
from django.utils.datastructures import MultiValueDict
from pydantic import BaseModel, ConfigDict, ValidationError

from synthesis import OptionError
from toonsite.api.errors import ApiError
from toonsite.photos.errors import PhotoError

MULTIPART, FORM, JSON = "multipart/form-data", "application/x-www-form-urlencoded", "application/json"


class Fields(BaseModel):
    """A name may have hyphens for its underscores, as on the command line. An empty or null field is not given."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        given: dict[str, Any] = {}
        known = [field.alias or name for name, field in cls.model_fields.items()]
        for sent, value in _sent(request):
            if (name := sent.replace("-", "_")) not in known:
                raise OptionError(f"there is no field named {sent!r}; this call takes {', '.join(known) or 'none'}")
            if name in given:
                raise OptionError(f"{name} is given twice")
            if isinstance(value, bool):  # pydantic would take it for a number
                raise OptionError(f"{name} cannot be true or false")
            given[name] = value
        try:
            return cls.model_validate({name: value for name, value in given.items() if value not in ("", None)})
        except ValidationError as error:
            first = error.errors()[0]
            raise OptionError(f"{first['loc'][0]}: {first['msg'][0].lower()}{first['msg'][1:]}") from None

    def given(self, names: Iterable[str]) -> dict[str, Any]:
        return {name: getattr(self, name) for name in names if name in self.model_fields_set}


def photo_in(request: HttpRequest) -> IO[bytes]:
    if "photo" not in request.FILES:
        raise PhotoError("send a photo as a file in the field photo, as curl does with -F photo=@me.jpg")
    return cast(IO[bytes], request.FILES["photo"])


def _sent(request: HttpRequest) -> Iterable[tuple[str, Any]]:
    if request.method != "POST":
        return _pairs(request.GET)
    if request.GET:
        raise OptionError(f"{next(iter(request.GET))!r} is in the address; send the fields of a POST in its body")
    if request.content_type in (MULTIPART, FORM):
        try:
            return [*_pairs(request.POST), *_pairs(request.FILES)]
        except BadRequest:
            raise ApiError("bad_request", "a form must be in UTF-8") from None
    if not request.body:
        return ()
    if request.content_type != JSON:
        raise ApiError("unsupported_media_type", f"send the body as {MULTIPART}, {FORM} or {JSON}")
    return _object_in(request.body).items()


def _pairs(data: MultiValueDict[str, Any]) -> list[tuple[str, Any]]:
    return [(name, value) for name, values in data.lists() for value in values]


def _object_in(body: bytes) -> Mapping[str, Any]:
    try:
        parsed = json.loads(body)
    except (ValueError, RecursionError):
        raise ApiError("bad_request", "the body is not well-formed JSON") from None
    if not isinstance(parsed, dict):
        raise ApiError("bad_request", "the body must be a JSON object")
    return parsed
