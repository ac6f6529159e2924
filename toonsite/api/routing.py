"""The API itself: who may call, and how an endpoint is declared."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar, cast

from django.contrib.auth.models import User
from django.http import Http404, HttpRequest
from ninja import NinjaAPI
from ninja.security import HttpBearer

from toonsite.accounts.tokens import user_of
from toonsite.api.answers import Error
from toonsite.api.errors import CODES, ApiError, error_response
from toonsite.api.fields import FORM, JSON, MULTIPART, Fields
from toonsite.api.idempotency import HEADER, LONGEST_KEY

View = TypeVar("View", bound=Callable[..., Any])

NO_TOKEN = "send a valid token as Authorization: Bearer TOKEN; you can make one on your account page"
ANY_CALL = ("bad_request", "unauthorized", "server_error", "unavailable", "disk_full")
# Groups of codes, for `refuses`.
LIMITS = ("too_many_jobs", "out_of_room")
UPLOAD = ("invalid_photo", "too_many_uploads")
FAILURE = ("no_face", "face_in_profile", "cannot_draw")
WAITING = ("too_many_jobs", "busy")

KEY = {
    "in": "header",
    "name": HEADER,
    "description": "Any text that is new for each piece of work. For a day, a repeat gets what the first request made.",
    "schema": {"type": "string", "maxLength": LONGEST_KEY},
}
RETRY_AFTER = {"Retry-After": {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}}


class Token(HttpBearer):
    def __call__(self, request: HttpRequest) -> User:
        if not (user := super().__call__(request)):
            raise ApiError("unauthorized", NO_TOKEN)
        request.user = user  # The site's access rule and limits read it.
        return cast(User, user)

    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        return user_of(token.strip())


api = NinjaAPI(
    title="Toonsite API",
    version="1",
    description="Turns a photo into a cartoon, with the same options, limits and privacy as the site.",
    auth=Token(),
    urls_namespace="api",
    docs_url=None,  # Its page needs scripts from other hosts. See `reference.py`.
)
for kind in (Exception, Http404):
    api.add_exception_handler(kind, error_response)  # type: ignore[arg-type]


def endpoint(
    route: str,
    summary: str,
    gives: Any = None,
    *,
    status: int = 200,
    files: Iterable[str] = (),
    takes: type[Fields] | None = None,
    refuses: Iterable[str] = (),
) -> Callable[[View], View]:
    """`route` is like "GET photos". It `gives` JSON or `files` of these types. The view reads what it `takes`."""
    method, path = route.split()
    codes = {*ANY_CALL, *refuses, *(["not_found"] if "{" in path else []), *(["invalid_option"] if takes else [])}
    codes |= {"too_large", "unsupported_media_type"} if method == "POST" else set()
    responses: dict[int, Any] = _refusals(codes)
    if files:
        responses[status] = {"content": {each: {"schema": {"type": "string", "format": "binary"}} for each in files}}
    extra = {"responses": responses} | (_inputs(method, takes) if takes else {})
    if "key_reused" in codes:
        extra["parameters"] = [KEY]

    def declare(view: View) -> View:
        return api.api_operation(
            [method],
            path,
            summary=summary,
            operation_id=view.__name__,
            tags=[view.__module__.rpartition(".")[2].capitalize()],
            response={status: gives} | {CODES[code].status: Error for code in CODES if code in codes},
            openapi_extra=extra,
        )(view)

    return declare


def _refusals(codes: set[str]) -> dict[int, Any]:
    by_status: dict[int, list[str]] = {}
    for code in filter(codes.__contains__, CODES):
        by_status.setdefault(CODES[code].status, []).append(code)
    return {
        status: {"description": ", ".join(alike), **({"headers": RETRY_AFTER} if status in (409, 429, 503) else {})}
        for status, alike in by_status.items()
    }


def _inputs(method: str, takes: type[Fields]) -> dict[str, Any]:
    schema = takes.model_json_schema()
    if method != "POST":
        fields = schema["properties"].items()
        return {"parameters": [{"in": "query", "name": name, "schema": each} for name, each in fields]}
    if "photo" in schema["properties"]:
        return {"requestBody": {"required": True, "content": {MULTIPART: {"schema": schema | {"required": ["photo"]}}}}}
    return {"requestBody": {"content": {each: {"schema": schema} for each in (JSON, FORM, MULTIPART)}}}
