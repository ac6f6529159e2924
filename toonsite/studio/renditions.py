"""Asking the workers for renditions. Equal requests are made once."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction

from synthesis import Options
from toonsite.jobs.models import PENDING
from toonsite.photos.models import Photo
from toonsite.studio.catalogue import Catalogue, as_stored
from toonsite.studio.models import Rendition, RenditionKind
from toonsite.studio.requesting import lock_photo, requester_of
from toonsite.studio.waiting import wait_while


def unsaved(photo: Photo, kind: RenditionKind, options: Options, catalogue: Catalogue, **fields: Any) -> Rendition:
    """A description of one, to look up or to ask for."""
    cache_key = catalogue.cache_key(options, kind, fields.get("point") or fields.get("output"))
    return Rendition(photo=photo, kind=kind, options=as_stored(options), cache_key=cache_key, **fields)


def look_up(photo: Photo, wanted: Sequence[Rendition]) -> list[Rendition]:
    """Each of them, or in its place the rendition that was asked for earlier."""
    known = {
        rendition.cache_key: rendition
        for rendition in photo.renditions.filter(cache_key__in=[each.cache_key for each in wanted])
    }
    return [known.get(each.cache_key, each) for each in wanted]


def ask_for(photo: Photo, wanted: Sequence[Rendition]) -> list[Rendition]:
    """Like `look_up`, and queues what is new."""
    renditions = look_up(photo, wanted)
    if any(rendition._state.adding for rendition in renditions):
        with transaction.atomic():
            lock_photo(photo)
            renditions = look_up(photo, wanted)
            new = [each for each in renditions if each._state.adding]
            for rendition in (each for each in new if not each.is_spare):
                rendition.enqueue(requester_of(photo))
            if spares := [each for each in new if each.is_spare]:
                Rendition.enqueue_spares(spares, requester_of(photo))
    return renditions


def fetch(wanted: Rendition, seconds: float) -> Rendition:
    """Ask for a rendition and wait a while for it. A failure is told once, so that asking again tries again."""
    [rendition] = ask_for(wanted.photo, [wanted])
    if rendition.is_pending:
        wait_while(Rendition.objects.filter(id=rendition.id, status__in=PENDING), seconds)
        [rendition] = look_up(wanted.photo, [rendition])
    if rendition.failure:
        Rendition.objects.filter(id=rendition.id).delete()
    return rendition
