"""Where a guest's phone finds the site, and the QR codes that lead there."""

import ipaddress
import socket
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.core.cache import cache
from django.http import Http404, HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.urls import reverse

from toonsite.booth.models import Event
from toonsite.configuration.address import ANY_ADDRESS


@dataclass(frozen=True)
class Address:
    url: str = ""  # with no path; empty if only this computer can reach the site
    is_guessed: bool = False

    @property
    def is_secure(self) -> bool:
        return self.url.startswith("https://")


def address_for(request: HttpRequest, event: Event) -> Address:
    for url in (settings.PUBLIC_URL, event.address, f"{request.scheme}://{request.get_host()}"):
        if url and not is_loopback(url):
            return Address(url)
    # A laptop that runs the site is its own booth at localhost, where the camera needs no HTTPS.
    if ANY_ADDRESS in settings.HOST_NAMES:
        _, port = split_domain_port(request.get_host())
        return Address(f"http://{cache.get_or_set('own-name', _own_name, 60)}:{port or 80}", is_guessed=True)
    return Address()


def is_loopback(url: str) -> bool:
    """Whether it means "this device" to whoever opens it."""
    name = urlsplit(url).hostname or ""
    try:
        address = ipaddress.ip_address(name)
    except ValueError:
        return name.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def allows_camera(request: HttpRequest) -> bool:
    """Browsers give a page the camera only over HTTPS, or on the computer that serves it."""
    return request.is_secure() or is_loopback(f"//{request.get_host()}")


def code_response(request: HttpRequest, event: Event, path: str) -> HttpResponse:
    """A code that led nowhere would be worse than none, so without an address this is a 404."""
    if not (url := address_for(request, event).url):
        raise Http404
    segno.make_qr(url + path, error="m").save(file := BytesIO(), kind="png", scale=12)
    return HttpResponse(file.getvalue(), content_type="image/png")


def join_code_response(request: HttpRequest, event: Event) -> HttpResponse:
    if not event.has_phones:
        raise Http404
    return code_response(request, event, reverse("phone:page", args=[event.join_key]))


def _own_name() -> str:
    """This computer on its network. Where its name stands only for loopback, phones can ask for it by mDNS."""
    name = socket.gethostname()
    with suppress(OSError):
        for address in socket.gethostbyname_ex(name)[2]:
            if not is_loopback(f"//{address}"):
                return address
    return f"{name.partition('.')[0]}.local"
