"""Having a worker draw a photo while the client waits, and keeping nothing of it."""

from contextlib import suppress
from dataclasses import asdict
from datetime import timedelta
from io import BytesIO
from typing import IO

from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from synthesis import Options
from toonsite.api.errors import ApiError
from toonsite.api.models import CALLS_FOLDER, Call
from toonsite.api.waiting import NOT_IN_TIME, place_for, wait_for
from toonsite.jobs.models import PENDING
from toonsite.outputs.output import Output
from toonsite.photos.decoding import read_image, read_photo
from toonsite.photos.encoding import PREVIEW_SIDE
from toonsite.photos.models import DECODING
from toonsite.photos.storing import discard, file_names, store
from toonsite.photos.stripping import stripped_jpeg
from toonsite.studio.catalogue import as_stored
from toonsite.studio.limits import admit

# How long a call outlasts its request, if the web process is killed.
LEASE = timedelta(seconds=30)
RENEW_EVERY = timedelta(seconds=5)


def draw_and_forget(request: HttpRequest, upload: IO[bytes], options: Options, output: Output) -> bytes:
    with place_for(request):
        # It takes no room, so someone who has none left may still call.
        admit(request, is_upload=True, is_download=True, backlog=_waiting_calls)
        call = Call(options=as_stored(options), output=asdict(output))
        _store_pixels(upload, call)
        call.expires_at = timezone.now() + LEASE
        try:
            call.enqueue(str(request.user.pk))
            wait_for(call, request, meanwhile=lambda: _renew(call))
            return _result_of(call)
        finally:
            _delete(Call.objects.filter(id=call.id))


def forget_abandoned_calls() -> None:
    """Their rows, and any file that a process stored just before it was killed."""
    if Call.objects.expired().exists():
        _delete(Call.objects.expired())
    with suppress(FileNotFoundError):  # The folder is made with its first file, and files go while we look.
        stored = {f"{CALLS_FOLDER}/{name}" for name in default_storage.listdir(CALLS_FOLDER)[1]}
        for name in stored - set(file_names(Call.objects.all())):
            if default_storage.get_modified_time(name) < timezone.now() - LEASE:  # or its row may be on its way
                discard(name)


def _waiting_calls(people: set[str]) -> int:
    return Call.objects.filter(status__in=PENDING, requester__in=people).count()


def _store_pixels(upload: IO[bytes], call: Call) -> None:
    with DECODING:
        if content := stripped_jpeg(upload):
            read_image(BytesIO(content), PREVIEW_SIDE)  # only to refuse a damaged one
            call.pixels_shape = []
        else:
            pixels = read_photo(upload)
            content, call.pixels_shape = pixels.tobytes(), pixels.shape
    call.pixels = store(f"{CALLS_FOLDER}/{call.id}.pixels", content)


def _renew(call: Call) -> None:
    if call.expires_at and call.expires_at + RENEW_EVERY < (later := timezone.now() + LEASE):
        Call.objects.filter(id=call.id).update(expires_at=later)
        call.expires_at = later


def _result_of(call: Call) -> bytes:
    if not (ended := Call.objects.filter(id=call.id).first()):
        raise ApiError("busy", NOT_IN_TIME)
    if not ended.is_done:
        raise ApiError.from_failure(ended.failure)
    with ended.file.open("rb") as file:
        return bytes(file.read())


@transaction.atomic
def _delete(calls: QuerySet[Call]) -> None:
    """Locked first, so that no worker can add a file between listing the files and deleting the rows."""
    Call.objects.filter(id__in=list(calls.select_for_update().values_list("id", flat=True))).delete()
