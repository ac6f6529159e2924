"""Where a guest takes their turn: at a booth, or on their own phone."""

import secrets
from dataclasses import dataclass
from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from toonsite.booth.devices import device_of, hashed, set_key_cookie
from toonsite.booth.models import KEEPING_TIMES, Device, Event

PHONE_COOKIE = "toonsite_phone"
PHONE_COOKIE_LASTS = timedelta(hours=max(KEEPING_TIMES))


@dataclass(frozen=True)
class Station:
    event: Event
    key: str  # A phone has another at each event.
    device: Device | None = None

    @property
    def requester(self) -> str:
        """In the queue, all of a host's booths are one person and all the phones another, so neither holds up much."""
        return str(self.event.user_id) if self.device else f"{self.event.user_id}:phones"


def station_of(request: HttpRequest, join_key: str = "") -> Station:
    """The booth, or with a `join_key` the phone. Raises `PermissionDenied` if it is closed."""
    if not join_key:
        if device := device_of(request):
            return Station(device.event, device.id.hex, device)
    elif (event := event_to_join(join_key)) and (key := phone_key(request, event)):
        return Station(event, key)
    raise PermissionDenied


def event_to_join(join_key: str) -> Event | None:
    return Event.objects.filter(join_key=join_key, has_phones=True, user__is_active=True).first()


def phone_key(request: HttpRequest, event: Event) -> str:
    """Empty for a browser that has joined no event."""
    cookie = request.COOKIES.get(PHONE_COOKIE)
    return hashed(f"{event.id}/{cookie}") if cookie else ""


def remember_phone(request: HttpRequest, response: HttpResponse) -> None:
    """With the page, and not with an upload, whose answer may be lost."""
    cookie = request.COOKIES.get(PHONE_COOKIE) or secrets.token_urlsafe(32)
    set_key_cookie(response, PHONE_COOKIE, cookie, PHONE_COOKIE_LASTS)
