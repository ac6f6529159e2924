"""Where a guest's QR code leads. Whoever has its key is that guest."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from toonsite.booth.models import GuestPicture, Visit
from toonsite.booth.stations import phone_key
from toonsite.outputs.set_names import file_stem
from toonsite.photos.serving import picture_response


@require_safe
def page(request: HttpRequest, key: str) -> HttpResponse:
    # Asked first, since a visit stops being awaited at the moment that its picture appears.
    is_awaited = Visit.objects.filter(picture_key=key, expires_at__gt=timezone.now()).exclude(photo=None).exists()
    if not (picture := GuestPicture.objects.kept().filter(key=key).first()):
        return render(request, "booth/no_picture.html", {"is_awaited": is_awaited}, status=200 if is_awaited else 404)
    event = picture.event
    has_joined = event.has_phones and picture.phone and picture.phone == phone_key(request, event)
    context = {"picture": picture, "event": event, "has_joined": has_joined, "file_name": _file_name(picture)}
    return render(request, "booth/picture.html", context)


@require_safe
def file(request: HttpRequest, key: str, part: str) -> HttpResponseBase:
    picture = _picture(key)
    return picture_response(getattr(picture, part), _file_name(picture, part) if "download" in request.GET else "")


@require_POST
def set_wall(request: HttpRequest, key: str) -> HttpResponse:
    picture = _picture(key)
    is_agreed = request.POST.get("wall") == "on" and picture.event.has_wall
    GuestPicture.objects.filter(id=picture.id).update(is_agreed=is_agreed)
    return redirect("picture:page", key)


@require_POST
@transaction.atomic
def delete(request: HttpRequest, key: str) -> HttpResponse:
    _picture(key).delete()
    messages.success(request, "Your picture has been deleted.")
    return redirect("picture:page", key)


def _picture(key: str) -> GuestPicture:
    return get_object_or_404(GuestPicture.objects.kept().select_related("event"), key=key)


def _file_name(picture: GuestPicture, part: str = "card") -> str:
    return f"{file_stem(picture.event.name)}{'' if part == 'card' else ' (no frame)'}.jpg"
