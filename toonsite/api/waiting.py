"""Calls that stay open until a worker has finished. Each holds a thread of the web server, so there are few places."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from toonsite.api.errors import ApiError
from toonsite.jobs.models import PENDING, Job
from toonsite.studio.limits import admit
from toonsite.studio.models import Rendition
from toonsite.studio.renditions import ask_for, look_up

# With those of `studio.waiting`, they leave threads for the pages: see `ops.web_server`.
PLACES, PLACES_OF_AN_ACCOUNT = 6, 4
LOOK_EVERY = 0.025
NOT_IN_TIME = "no worker drew it in time; try again"

_holders: list[object] = []
_lock = threading.Lock()


@contextmanager
def place_for(request: HttpRequest) -> Iterator[None]:
    with _lock:
        if _holders.count(request.user.pk) >= PLACES_OF_AN_ACCOUNT:
            raise ApiError("too_many_jobs", f"you have {PLACES_OF_AN_ACCOUNT} calls waiting; try again when one ends")
        if len(_holders) >= PLACES:
            raise ApiError("busy", "too many calls are waiting; try again in a moment")
        _holders.append(request.user.pk)
    try:
        yield
    finally:
        with _lock:
            _holders.remove(request.user.pk)


def wait_for(job: Job, request: HttpRequest, meanwhile: Callable[[], object] = lambda: None) -> None:
    """Within a place. Returns when the job has ended or gone, and raises if the time is up or the client has left."""
    deadline = time.monotonic() + settings.JOB_SECONDS[job.queue]
    has_left = request.META.get("waitress.client_disconnected", lambda: False)
    pending = type(job)._default_manager.filter(id=job.id, status__in=PENDING)
    while pending.exists():
        if has_left() or time.monotonic() > deadline:
            raise ApiError("busy", NOT_IN_TIME)
        meanwhile()
        time.sleep(LOOK_EVERY)


def finished_rendition(wanted: Rendition, request: HttpRequest) -> Rendition:
    """A failure is told once, so that asking again tries again."""
    [rendition] = look_up(wanted.photo, [wanted])
    if rendition.is_pending:
        with place_for(request):
            if rendition._state.adding:
                admit(request, is_download=True)
            [rendition] = ask_for(wanted.photo, [wanted])
            wait_for(rendition, request)
        rendition = get_object_or_404(Rendition, id=rendition.id)
    if rendition.failure:
        Rendition.objects.filter(id=rendition.id).delete()
        raise ApiError.from_failure(rendition.failure)
    return rendition
