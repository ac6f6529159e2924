"""A browser is either a booth or logged in, never both. As a booth it can open nothing else on the site."""

import hashlib
import secrets
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin

from toonsite.booth.models import Device, Event

COOKIE = "toonsite_booth"
COOKIE_LASTS = timedelta(days=365)
# Namespaces and names of URLs. The wall may be on the same laptop's projector, and logging in takes the device back.
OPEN_TO_A_BOOTH = {"screen", "wall", "curation:preview", "account_login", "favicon", "healthz"}
# In order, since an iPad's or an Android's User-Agent names a later one too.
SYSTEMS = {
    "iPad": "iPad",
    "iPhone": "iPhone",
    "Android": "Android device",
    "CrOS": "Chromebook",
    "Windows": "Windows computer",
    "Macintosh": "Mac or iPad",
    "Linux": "Linux computer",
}


def hashed(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


def set_key_cookie(response: HttpResponse, name: str, key: str, lasts: timedelta) -> None:
    response.set_cookie(name, key, lasts, secure=settings.SESSION_COOKIE_SECURE, httponly=True, samesite="Lax")


def device_of(request: HttpRequest) -> Device | None:
    if not (key := request.COOKIES.get(COOKIE)):
        return None
    return Device.objects.select_related("event").filter(key_hash=hashed(key), event__user__is_active=True).first()


def open_booth(request: HttpRequest, event: Event) -> HttpResponse:
    """Trade the host's log-in for a booth's key."""
    key, agent = secrets.token_urlsafe(32), request.headers.get("User-Agent", "")
    name = next((name for mark, name in SYSTEMS.items() if mark in agent), "Device")
    Device.objects.create(event=event, key_hash=hashed(key), name=name)
    logout(request)
    response = redirect("screen:page")
    set_key_cookie(response, COOKIE, key, COOKIE_LASTS)
    return response


def close_booth(request: HttpRequest, **_signal: Any) -> None:
    """For `user_logged_in`."""
    if device := device_of(request):
        device.delete()


class BoothOnlyMiddleware(MiddlewareMixin):
    """Or one guest could leave a drawing in the studio for the next, or open an earlier guest's QR code."""

    def process_view(self, request: HttpRequest, *_view: Any) -> HttpResponse | None:
        match = request.resolver_match
        if not match or {match.namespace, match.view_name} & OPEN_TO_A_BOOTH or not device_of(request):
            return None
        # Only a browser that is opening a page asks for HTML by name.
        return redirect("screen:page") if "text/html" in request.headers.get("Accept", "") else HttpResponseNotFound()
