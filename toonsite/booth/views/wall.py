"""The wall. Its key is all that a projector needs."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from toonsite.booth.addresses import address_for, join_code_response
from toonsite.booth.models import Event, GuestPicture
from toonsite.outputs.credits import required_credit
from toonsite.photos.serving import picture_response

MOST_IN_TURN = 300


@require_safe
def page(request: HttpRequest, wall_key: str) -> HttpResponse:
    event = _event(wall_key)
    can_join = event.has_phones and address_for(request, event).url
    return render(request, "booth/wall.html", {"event": event, "can_join": can_join})


@require_safe
def pictures(request: HttpRequest, wall_key: str) -> HttpResponse:
    """Newest first."""
    rows = GuestPicture.objects.on_wall().filter(event=_event(wall_key)).values_list("id", "credits")[:MOST_IN_TURN]
    return JsonResponse({"pictures": [{"id": each, "credit": required_credit(credits)} for each, credits in rows]})


@require_safe
def drawing(request: HttpRequest, wall_key: str, picture_id: UUID) -> HttpResponseBase:
    return picture_response(
        get_object_or_404(GuestPicture.objects.on_wall(), event=_event(wall_key), id=picture_id).drawing
    )


@require_safe
def logo(request: HttpRequest, wall_key: str) -> HttpResponseBase:
    return picture_response(_event(wall_key).logo)


@require_safe
def join_code(request: HttpRequest, wall_key: str) -> HttpResponse:
    return join_code_response(request, _event(wall_key))


def _event(wall_key: str) -> Event:
    return get_object_or_404(Event, wall_key=wall_key, has_wall=True, user__is_active=True)
