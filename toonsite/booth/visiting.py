"""A visit from its photo to its end. Each step may be sent twice, and whatever changes an event first locks it."""

from datetime import timedelta
from typing import IO
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone

from toonsite.booth.limits import admit_guest
from toonsite.booth.models import Artwork, GuestPicture, Look, Visit
from toonsite.booth.stations import Station
from toonsite.booth.styles import styles_of
from toonsite.core.locking import locked
from toonsite.core.refusals import LimitError
from toonsite.jobs.models import Status, delete_jobs
from toonsite.photos.models import Photo
from toonsite.photos.storing import discard
from toonsite.studio.catalogue import Catalogue

# After this much silence a booth is shown nothing more of a visit, whatever became of its script.
SHOWN_FOR = timedelta(minutes=2)
# Until this, a choice that was made while the connection was down can still arrive.
KEPT_FOR = timedelta(minutes=10)
NOTED_EVERY = timedelta(seconds=10)


def begin(request: HttpRequest, station: Station, token: UUID, upload: IO[bytes]) -> None:
    """It takes the place of the station's last visit. Raises `LimitError` or `PhotoError`."""
    if _visit_at(station, token).exists():
        return
    if not (styles := styles_of(station.event, Catalogue())):
        raise LimitError("this site has no style for a booth just now; please tell the host")
    admit_guest(request, station)
    photo, is_saved = Photo.from_upload(upload), False
    try:
        with locked(station.event):
            if _visit_at(station, token).exists():  # Its twin was decoded meanwhile.
                return
            delete_visits(Visit.objects.filter(station=station.key))
            photo.save()
            visit = Visit.objects.create(
                event=station.event,
                station=station.key,
                device=station.device,
                token=token,
                photo=photo,
                byte_count=photo.byte_count,
                user_id=station.event.user_id,
                expires_at=timezone.now() + KEPT_FOR,
            )
            for position, style in enumerate(styles):
                Look(visit=visit, position=position, style=style.slug, user_id=visit.user_id).enqueue(station.requester)
        is_saved = True
    finally:
        if not is_saved:
            discard(str(photo.file.name), str(photo.preview.name))


def current(station: Station, token: UUID) -> Visit:
    """The visit whose guest is still there, which asking shows. Raises `Http404`."""
    visit, now = get_object_or_404(_visit_at(station, token)), timezone.now()
    if station.device and visit.seen_at < now - SHOWN_FOR:
        raise Http404
    if visit.seen_at < now - NOTED_EVERY:
        Visit.objects.filter(id=visit.id).update(seen_at=now, expires_at=now + KEPT_FOR)
    return visit


def choose(station: Station, token: UUID, look_id: UUID, is_agreed: bool) -> None:
    """Keep this look as the guest's picture. The photo and the other looks go."""
    event = station.event
    with locked(event):
        visit = get_object_or_404(_visit_at(station, token))
        if not (photo := visit.photo):
            return
        look = get_object_or_404(visit.looks, id=look_id, status=Status.DONE)
        artwork = {field.name: getattr(look, field.name) for field in Artwork._meta.fields}
        GuestPicture.objects.create(
            **artwork | {"expires_at": timezone.now() + event.keep_for},
            id=look.id,
            event=event,
            key=visit.picture_key,
            phone="" if station.device else station.key,
            is_agreed=is_agreed and event.has_wall,
        )
        visit.looks.filter(id=look.id).update(card="", drawing="", preview="")  # They are the picture's now.
        delete_jobs(visit.looks.all())
        Visit.objects.filter(id=visit.id).update(byte_count=0)
        photo.delete()


def end(station: Station, token: UUID) -> None:
    with locked(station.event):
        delete_visits(Visit.objects.filter(station=station.key, token=token))


def delete_visits(visits: QuerySet[Visit]) -> None:
    delete_jobs(Look.objects.filter(visit__in=visits))
    visits.delete()


def _visit_at(station: Station, token: UUID) -> QuerySet[Visit]:
    return Visit.objects.filter(station=station.key, token=token, expires_at__gt=timezone.now())
