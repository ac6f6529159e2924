"""The host's pages."""

from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from toonsite.booth import addresses, devices, hosting, limits
from toonsite.booth.forms import AddressForm, EventForm
from toonsite.booth.framing import framed
from toonsite.booth.models import Event, GuestPicture
from toonsite.booth.styles import MOST_STYLES
from toonsite.configuration.address import LOOPBACK_NAMES
from toonsite.core.paging import page_of
from toonsite.core.refusals import LimitError
from toonsite.gallery.models.shares import new_key
from toonsite.outputs.set_names import file_stem
from toonsite.photos.decoding import read_photo
from toonsite.photos.serving import picture_response
from toonsite.photos.zipping import zipped
from toonsite.studio.limits import admit

SAMPLE = "studio/styles/toon.webp"

shows_a_form = require_http_methods(["GET", "HEAD", "POST"])


@require_safe
@login_required
def my_events(request: HttpRequest) -> HttpResponse:
    return render(
        request, "booth/host/list.html", {"events": Event.objects.visible_to(request).order_by("-created_at")}
    )


@shows_a_form
@login_required
def new(request: HttpRequest) -> HttpResponse:
    if Event.objects.visible_to(request).count() >= limits.MOST_EVENTS:
        raise LimitError(f"you have {limits.MOST_EVENTS} events, which is the most; end one first")
    event = Event()
    form = _event_form(request, event)
    if not form.is_valid():
        return _form_page(request, form, None)
    event = Event(**form.settings)
    event.belong_to(request)
    hosting.create(event, form.new_logo or b"")
    return redirect("booth:event", event.id)


@shows_a_form
@login_required
def edit(request: HttpRequest, event_id: UUID) -> HttpResponse:
    event = _own(request, event_id)
    form = _event_form(request, event)
    if not form.is_valid():
        return _form_page(request, form, event)
    hosting.change(event, form.settings, form.new_logo)
    messages.success(request, "Saved. Open booths follow within a minute, between guests.")
    return redirect("booth:event", event.id)


@shows_a_form
@login_required
def set_up(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Its one form sets the address for phones."""
    event = _own(request, event_id)
    form = AddressForm(request.POST if request.method == "POST" else None, initial={"address": event.address})
    if form.is_valid():
        hosting.change(event, form.cleaned_data, None)
        return redirect("booth:event", event.id)
    address, pictures = addresses.address_for(request, event), GuestPicture.objects.filter(event=event)
    site = address.url or f"{request.scheme}://{request.get_host()}"
    context = {
        "event": event,
        "form": form,
        "address": address,
        "may_set_address": not settings.PUBLIC_URL and set(settings.HOST_NAMES) > set(LOOPBACK_NAMES),
        "allows_camera": addresses.allows_camera(request),
        "join_url": site + reverse("phone:page", args=[event.join_key]),
        "wall_url": site + reverse("wall:page", args=[event.wall_key]),
        "picture_count": pictures.kept().count(),
        "page": page_of(request, pictures.on_wall(), "made_at", "id"),
        "is_full": limits.is_full(limits.guests_of(event)),
        "is_full_for_phones": limits.is_full(limits.phones_of(event)),
    }
    return render(request, "booth/host/event.html", context, status=400 if form.errors else 200)


@require_safe
@login_required
def sample(request: HttpRequest, event_id: UUID) -> HttpResponse:
    card = framed(read_photo(str(finders.find(SAMPLE))), _own(request, event_id), [])
    return HttpResponse(card, content_type="image/jpeg")


@require_safe
@login_required
def sign(request: HttpRequest, event_id: UUID) -> HttpResponse:
    return render(request, "booth/host/sign.html", {"event": _own(request, event_id)})


@require_safe
@login_required
def join_code(request: HttpRequest, event_id: UUID) -> HttpResponse:
    return addresses.join_code_response(request, _own(request, event_id))


@require_POST
@login_required
def open_booth(request: HttpRequest, event_id: UUID) -> HttpResponse:
    return devices.open_booth(request, _own(request, event_id))


@require_POST
@login_required
def open_wall(request: HttpRequest, event_id: UUID) -> HttpResponse:
    event = _own(request, event_id)
    if not event.has_wall:
        return redirect("booth:event", event.id)
    logout(request)
    return redirect("wall:page", event.wall_key)


@require_POST
@login_required
def renew_key(request: HttpRequest, event_id: UUID, field: str) -> HttpResponse:
    hosting.change(_own(request, event_id), {field: new_key()}, None)
    messages.success(request, "There is a new link, and the old one no longer works.")
    return redirect("booth:event", event_id)


@require_POST
@login_required
def revoke(request: HttpRequest, event_id: UUID, device_id: UUID) -> HttpResponse:
    hosting.revoke(get_object_or_404(_own(request, event_id).devices, id=device_id))
    messages.success(request, "That booth has been closed.")
    return redirect("booth:event", event_id)


@require_safe
@login_required
def preview(request: HttpRequest, event_id: UUID, picture_id: UUID) -> HttpResponseBase:
    return picture_response(_on_wall(request, event_id, picture_id).preview)


@require_POST
@login_required
def remove(request: HttpRequest, event_id: UUID, picture_id: UUID) -> HttpResponse:
    """Its guest still has it, and cannot put it back."""
    GuestPicture.objects.filter(id=_on_wall(request, event_id, picture_id).id).update(is_removed=True)
    return redirect(reverse("booth:event", args=[event_id], fragment="drawings"))


@require_safe
@login_required
def download(request: HttpRequest, event_id: UUID) -> HttpResponseBase:
    event = _own(request, event_id)
    headers = {"Content-Disposition": str(content_disposition_header(True, f"{file_stem(event.name)}.zip"))}
    return StreamingHttpResponse(zipped(hosting.wall_files(event)), content_type="application/zip", headers=headers)


@shows_a_form
@login_required
def end(request: HttpRequest, event_id: UUID) -> HttpResponse:
    event = _own(request, event_id)
    if request.method != "POST":
        count = GuestPicture.objects.kept().filter(event=event).count()
        return render(request, "booth/host/end.html", {"event": event, "picture_count": count})
    hosting.end(event)
    messages.success(request, "The event has ended, and everything in it has been deleted.")
    return redirect("booth:list")


def _own(request: HttpRequest, event_id: UUID) -> Event:
    return get_object_or_404(Event.objects.visible_to(request), id=event_id)


def _on_wall(request: HttpRequest, event_id: UUID, picture_id: UUID) -> GuestPicture:
    return get_object_or_404(GuestPicture.objects.on_wall(), event=_own(request, event_id), id=picture_id)


def _event_form(request: HttpRequest, event: Event) -> EventForm:
    if request.method != "POST":
        return EventForm(event)
    if request.FILES:
        admit(request, is_upload=True)
    return EventForm(event, request.POST, request.FILES)


def _form_page(request: HttpRequest, form: EventForm, event: Event | None) -> HttpResponse:
    context = {"form": form, "event": event, "most_styles": MOST_STYLES}
    return render(request, "booth/host/form.html", context, status=400 if form.errors else 200)
