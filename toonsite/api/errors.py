"""Every refusal, as JSON with a stable code."""

import logging
from typing import NamedTuple

from django.core.exceptions import DisallowedHost, RequestDataTooBig, SuspiciousOperation, TooManyFilesSent
from django.http import Http404, HttpRequest, JsonResponse
from django.http.multipartparser import MultiPartParserError

from synthesis import NoFaceError, OptionError, ProfileError
from toonsite.core.refusals import OUTAGE, LimitError, is_outage
from toonsite.jobs.recovery import INTERRUPTED
from toonsite.jobs.running import UNEXPECTED
from toonsite.photos.errors import PhotoError, TooLargeError
from toonsite.storage.space import DISK_FULL, is_disk_full

logger = logging.getLogger(__name__)


class Kind(NamedTuple):
    status: int
    meaning: str
    retry_after: int = 0


CODES = {
    "bad_request": Kind(400, "The body cannot be parsed, or the site does not answer to that host name."),
    "unauthorized": Kind(401, "The token is missing, wrong or revoked."),
    "not_found": Kind(404, "There is no such path, or the thing is deleted or is someone else's."),
    "method_not_allowed": Kind(405, "The path does not take that method. Allow lists those that it takes."),
    "not_ready": Kind(409, "The job has not finished.", 1),
    "too_large": Kind(413, "The photo has too many bytes or pixels, or the body is too long."),
    "unsupported_media_type": Kind(415, "The body is neither a form nor JSON."),
    "invalid_option": Kind(422, "A field is unknown, or its value cannot be used."),
    "invalid_photo": Kind(422, "The photo is missing, damaged or not an image."),
    "no_face": Kind(422, "The photo shows no face."),
    "face_in_profile": Kind(422, "The face is in full profile."),
    "cannot_draw": Kind(422, "This photo cannot be drawn with these options, as when it has no face of that number."),
    "key_reused": Kind(422, "The Idempotency-Key was used for a different request."),
    "too_many_uploads": Kind(429, "The hour's photos are used up."),
    "too_many_jobs": Kind(429, "Too many of your jobs or calls are waiting.", 2),
    "out_of_room": Kind(429, "Your storage is full. Delete something."),
    "server_error": Kind(500, "A fault in the site."),
    "busy": Kind(503, "Too many calls are waiting, or no worker finished the job in time.", 2),
    "disk_full": Kind(503, "The server's disk is full.", 60),
    "unavailable": Kind(503, "The site cannot reach its database or its storage.", 60),
}
# A job's row keeps only the words of its failure.
FAILURES = {
    str(NoFaceError()): "no_face",
    str(ProfileError()): "face_in_profile",
    DISK_FULL: "disk_full",
    UNEXPECTED: "server_error",
    INTERRUPTED: "server_error",
}


class ApiError(Exception):
    def __init__(self, code: str, message: object, retry_after: int = 0) -> None:
        super().__init__(message)
        self.code, self.message, self.retry_after = code, str(message), retry_after or CODES[code].retry_after

    @classmethod
    def from_failure(cls, failure: str) -> "ApiError":
        return cls(FAILURES.get(failure, "cannot_draw"), failure)

    def response(self) -> JsonResponse:
        response = JsonResponse({"code": self.code, "message": self.message}, status=CODES[self.code].status)
        if self.retry_after:
            response["Retry-After"] = self.retry_after
        if self.code == "unauthorized":
            response["WWW-Authenticate"] = "Bearer"
        # Django would log each 5xx with its path. `_as_api_error` logs those that are faults.
        response._has_been_logged = True  # type: ignore[attr-defined]
        return response


def error_response(request: HttpRequest, error: Exception) -> JsonResponse:
    return _as_api_error(error).response()


def _as_api_error(error: Exception) -> ApiError:
    match error:
        case ApiError():
            return error
        case Http404():
            return ApiError("not_found", "there is nothing of yours at this address")
        case OptionError():
            return ApiError("invalid_option", error)
        case TooLargeError():
            return ApiError("too_large", error)
        case PhotoError():
            return ApiError("invalid_photo", error)
        case LimitError():
            return ApiError(error.code, error, error.retry_after)
        case RequestDataTooBig():
            return ApiError("too_large", "the request's fields are too long; send the photo as a file in a form")
        case TooManyFilesSent():
            return ApiError("invalid_photo", "send one file at a time, in the field photo")
        case DisallowedHost():
            return ApiError("bad_request", "the site does not answer to this name; see TOONSITE_ALLOWED_HOSTS")
        case MultiPartParserError() | SuspiciousOperation():
            return ApiError("bad_request", "the body is not a well-formed form")
    if is_disk_full(error) or is_outage(error):
        logger.error("%s: %s", type(error).__name__, error)
        return ApiError("disk_full", DISK_FULL) if is_disk_full(error) else ApiError("unavailable", OUTAGE)
    logger.error("A call to the API failed", exc_info=error)
    return ApiError("server_error", UNEXPECTED)
