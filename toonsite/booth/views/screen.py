"""The page at which a guest takes their turn, and what its script asks for. A `join_key` means that it is a phone."""

from typing import Any
from uuid import UUID

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from toonsite.booth import visiting
from toonsite.booth.addresses import address_for, code_response, join_code_response
from toonsite.booth.devices import device_of, hashed
from toonsite.booth.forms import ChoiceForm
from toonsite.booth.models import Artwork, Device, Event, GuestPicture, Look
from toonsite.booth.stations import event_to_join, phone_key, remember_phone, station_of
from toonsite.booth.styles import styles_of
from toonsite.core.refusals import LimitError
from toonsite.jobs.models import Status
from toonsite.photos.errors import PhotoError
from toonsite.photos.serving import picture_response
from toonsite.studio.catalogue import Catalogue


@require_safe
def booth(request: HttpRequest) -> HttpResponse:
    if not (device := device_of(request)):
        return render(request, "booth/closed.html", {"is_booth": True}, status=403)
    context = _context(device.event) | {"has_address": bool(address_for(request, device.event).url)}
    return render(request, "booth/booth.html", context | {"edition": _edition(request, device.event)})


@require_safe
def phone(request: HttpRequest, join_key: str) -> HttpResponse:
    if not (event := event_to_join(join_key)):
        return render(request, "booth/closed.html", status=404)
    key = phone_key(request, event)
    pictures = GuestPicture.objects.kept().filter(phone=key) if key else []
    response = render(request, "booth/phone.html", _context(event) | {"pictures": pictures})
    remember_phone(request, response)
    return response


@require_safe
def pulse(request: HttpRequest) -> HttpResponse:
    """An idle booth asks whether it is still open, and whether the host has changed anything."""
    station = station_of(request)
    Device.objects.filter(id=station.key).update(seen_at=timezone.now())
    return JsonResponse({"edition": _edition(request, station.event)})


@require_safe
def logo(request: HttpRequest, join_key: str = "") -> HttpResponseBase:
    return picture_response(station_of(request, join_key).event.logo)


@require_safe
def join_code(request: HttpRequest) -> HttpResponse:
    return join_code_response(request, station_of(request).event)


@require_POST
def begin(request: HttpRequest, token: UUID, join_key: str = "") -> HttpResponse:
    station = station_of(request, join_key)
    if "photo" not in request.FILES:
        raise BadRequest
    try:
        visiting.begin(request, station, token, request.FILES.getlist("photo")[0])
    except (PhotoError, LimitError) as error:
        return JsonResponse({"problem": str(error)}, status=429 if isinstance(error, LimitError) else 422)
    return JsonResponse({})


@require_safe
def progress(request: HttpRequest, token: UUID, join_key: str = "") -> HttpResponse:
    visit, titles = visiting.current(station_of(request, join_key), token), Catalogue().style_titles
    looks = [
        {"id": look.id, "title": titles.get(look.style, ""), "status": look.status, "problem": look.failure}
        | {"isWide": look.is_wide}
        for look in visit.looks.all()
    ]
    picture = GuestPicture.objects.kept().filter(key=visit.picture_key).first()
    return JsonResponse(
        {
            "looks": looks,
            "chosen": picture and {"id": picture.id, "isWide": picture.is_wide},
            # A booth is given the address only as a code.
            "page": join_key and reverse("picture:page", args=[visit.picture_key]),
        }
    )


@require_safe
def look(request: HttpRequest, token: UUID, look_id: UUID, part: str, join_key: str = "") -> HttpResponseBase:
    visit = visiting.current(station_of(request, join_key), token)
    found: Artwork = Look.objects.filter(visit=visit, id=look_id, status=Status.DONE).first() or get_object_or_404(
        GuestPicture.objects.kept(), key=visit.picture_key, id=look_id
    )
    return picture_response(getattr(found, part))


@require_safe
def code(request: HttpRequest, token: UUID) -> HttpResponse:
    station = station_of(request)
    visit = visiting.current(station, token)
    return code_response(request, station.event, reverse("picture:page", args=[visit.picture_key]))


@require_POST
def choose(request: HttpRequest, token: UUID, join_key: str = "") -> HttpResponse:
    station, form = station_of(request, join_key), ChoiceForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    visiting.choose(station, token, form.cleaned_data["look"], form.cleaned_data["wall"])
    return JsonResponse({})


@require_POST
def end(request: HttpRequest, token: UUID, join_key: str = "") -> HttpResponse:
    visiting.end(station_of(request, join_key), token)
    return JsonResponse({})


def _context(event: Event) -> dict[str, Any]:
    return {"event": event, "styles": styles_of(event, Catalogue())}


def _edition(request: HttpRequest, event: Event) -> str:
    """It changes with any of the event's settings, and with the site's address."""
    return hashed(repr([address_for(request, event), *(field.value_to_string(event) for field in Event._meta.fields)]))
