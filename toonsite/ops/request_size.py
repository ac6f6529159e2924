"""Refusing a body as it arrives. Waitress writes all of one to disk before Django hears of it."""

from functools import cached_property

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error as DatabaseError
from django.db import connection
from django.http import HttpRequest, parse_cookie
from waitress.parser import HTTPRequestParser
from waitress.utilities import Error, RequestEntityTooLarge

from toonsite.accounts.roles import CURATE
from toonsite.api import ROOT
from toonsite.api.errors import ApiError
from toonsite.api.middleware import CORS
from toonsite.photos.formats import MAX_BYTES, MAX_MEGABYTES
from toonsite.storage.space import DISK_FULL, has_room

# Each is over what the views accept, so that a file a little too large gets their page.
ANYONES_BYTES = MAX_BYTES + 14 * 2**20
CURATORS_BYTES = 2**30
TOO_LARGE = f"The upload is too large: the limit for a photo is {MAX_MEGABYTES} MB. A curator must be logged in."


class NoRoom(Error):
    code, reason = 503, "Service Unavailable"


class InJson(Error):
    """One of Waitress's refusals, in the form of the API's."""

    def __init__(self, error: Error) -> None:
        refusals = {
            413: ApiError("too_large", f"the upload is too large: the limit for a photo is {MAX_MEGABYTES} MB"),
            503: ApiError("disk_full", DISK_FULL),
        }
        self.response = refusals.get(error.code, ApiError("bad_request", error.body)).response()

    def to_response(self, ident: str | None = None) -> tuple[str, list[tuple[str, str]], bytes]:  # type: ignore[override]
        status = f"{self.response.status_code} {self.response.reason_phrase}"
        return status, [*self.response.items(), *CORS.items()], self.response.content


class SizeCheckingParser(HTTPRequestParser):
    def received(self, data: bytes) -> int:
        consumed = super().received(data)
        if self.headers_finished and not self.error and (refusal := self._refusal()):
            self.error, self.completed = refusal, True
        if self.error:
            self.expect_continue = False  # or Waitress would invite the body after all
            if self._is_for_api and not isinstance(self.error, InJson):
                self.error = InJson(self.error)
        return consumed

    def _refusal(self) -> Error | None:
        # A chunked body does not say how long it will be.
        size = max(self.content_length, self.body_bytes_received)
        if size > ANYONES_BYTES and (self._is_for_api or not self._is_from_curator):
            return RequestEntityTooLarge(TOO_LARGE)
        if size > self.adj.inbuf_overflow and not has_room():
            return NoRoom(f"{DISK_FULL.capitalize()}.")
        return None

    @property
    def _is_for_api(self) -> bool:
        return getattr(self, "path", "").startswith(ROOT)  # A request whose headers cannot be read has no path.

    @cached_property
    def _is_from_curator(self) -> bool:
        request = HttpRequest()
        session_key = parse_cookie(self.headers.get("COOKIE", "")).get(settings.SESSION_COOKIE_NAME)
        request.session = SessionStore(session_key)
        try:
            return get_user(request).has_perm(CURATE)
        except (DatabaseError, ValueError):  # PostgreSQL raises the second for a NUL
            return False
        finally:
            connection.close()
