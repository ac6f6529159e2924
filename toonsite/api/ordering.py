"""Queueing a drawing or a pack. Unlike a try in the studio, it takes the place of no other."""

from typing import Any, TypeVar

from django.db import transaction

from synthesis import Options
from toonsite.api.errors import ApiError
from toonsite.api.idempotency import Once
from toonsite.photos.models import Photo
from toonsite.studio.access import own_photo
from toonsite.studio.catalogue import Catalogue, as_stored
from toonsite.studio.correcting import corrected
from toonsite.studio.limits import admit
from toonsite.studio.models import Drawing, Pack
from toonsite.studio.requesting import lock_photo, requester_of

Made = TypeVar("Made", Drawing, Pack)


@transaction.atomic
def order(kind: type[Made], photo: Photo, options: Options, catalogue: Catalogue, once: Once, **fields: Any) -> Made:
    lock_photo(photo)
    own_photo(once.request, photo.id)  # It may have been deleted while this waited for the lock.
    options = corrected(options, photo.corrections.all())
    job = kind(
        photo=photo,
        options=as_stored(options),
        style_title=catalogue.style_titles[options.style],
        cache_key=catalogue.cache_key(options),
        **photo.ownership,
        **fields,
    )
    if twin := once.claim(job):
        return twin
    admit(once.request)
    job.enqueue(requester_of(photo))
    return job


def check_done(job: Drawing | Pack) -> None:
    if job.is_pending:
        raise ApiError("not_ready", "it has not been drawn yet; poll until its status is done")
    if not job.is_done:
        raise ApiError.from_failure(job.failure)
