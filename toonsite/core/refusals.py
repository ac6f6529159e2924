"""Pages for requests that are sound but cannot be met just now."""

import logging
import sys

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.views import defaults

from toonsite.storage.errors import StorageError
from toonsite.storage.space import DISK_FULL, is_disk_full

logger = logging.getLogger(__name__)

OUTAGE = "the site cannot reach its data just now; try again in a minute"


class LimitError(Exception):
    """The message names the limit and the remedy. The API also tells the `code`, and the seconds to wait."""

    def __init__(self, message: str, code: str = "too_many_jobs", retry_after: int = 5) -> None:
        super().__init__(message)
        self.code, self.retry_after = code, retry_after


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, LimitError):
            return render(request, "not_now.html", {"problem": error}, status=429)
        return _unavailable(error)


def server_error(request: HttpRequest) -> HttpResponse:
    """For `handler500`, which also hears of errors outside a view, as when an upload is being received."""
    return _unavailable(sys.exception()) or defaults.server_error(request)


def is_outage(error: BaseException) -> bool:
    return isinstance(error, OperationalError | StorageError)


def _unavailable(error: BaseException | None) -> HttpResponse | None:
    if not error or not (is_disk_full(error) or is_outage(error)):
        return None
    logger.error("%s: %s", type(error).__name__, error)
    # Without the request: finding out who is logged in takes the database.
    page = render_to_string("not_now.html", {"problem": DISK_FULL if is_disk_full(error) else OUTAGE})
    return HttpResponse(page, status=503)
