"""The API's requests go straight to their views, past the middleware that serves browsers.

So no cookie is read or set, and no body is parsed before its token has been checked.
"""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import resolve
from django.views import defaults

from toonsite.api import ROOT
from toonsite.api.errors import ApiError, error_response
from toonsite.core.headers import Handler

# Any page may call: without a token, which a browser never adds by itself, it learns nothing.
CORS = {"Access-Control-Allow-Origin": "*", "Access-Control-Expose-Headers": "Content-Disposition, Retry-After"}
PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST, DELETE",
    "Access-Control-Allow-Headers": "Authorization, Content-Type, Idempotency-Key",
    "Access-Control-Max-Age": "7200",
}


def straight_to_the_api(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not request.path_info.startswith(ROOT):
            return get_response(request)
        try:
            response = _answer(request)
        except Exception as error:
            response = error_response(request, error)
        for name, value in CORS.items():
            response[name] = value
        if isinstance(response, HttpResponse) and response.content:  # or Waitress would close the connection
            response["Content-Length"] = len(response.content)
        return response

    return middleware


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """For `handler400`, which hears of a wrong host name before the middleware runs."""
    answer = error_response if request.path_info.startswith(ROOT) else defaults.bad_request
    return answer(request, exception)


def _answer(request: HttpRequest) -> HttpResponseBase:
    request.get_host()  # raises for a name that is not the site's
    if request.method == "OPTIONS" and "Access-Control-Request-Method" in request.headers:
        return HttpResponse(status=204, headers=PREFLIGHT)
    request.resolver_match = match = resolve(request.path_info)
    response: HttpResponseBase = match.func(request, **match.kwargs)
    if response.status_code == 405:
        allowed = response["Allow"]
        response = ApiError("method_not_allowed", f"this address takes only {allowed}").response()
        response["Allow"] = allowed
    return response
