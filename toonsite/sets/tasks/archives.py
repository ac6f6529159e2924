"""Making a ZIP. Its job queues a batch of files and waits behind them, again and again, and at last packs them."""

import secrets
import shutil
import tempfile
from collections.abc import Iterator
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.http import Http404
from django.utils import timezone

from toonsite.core.locking import locked
from toonsite.jobs.errors import JobError, WithdrawnError
from toonsite.jobs.models import PENDING, Job, delete_jobs
from toonsite.outputs.credits import CREDITS_FILE, credits_text
from toonsite.outputs.set_names import file_stems
from toonsite.sets.models import MOST_PEOPLE, Archive, Export, MatchingSet, busts_of, exports_of
from toonsite.sets.overview import people_of
from toonsite.sets.tasks.exports import check_weight
from toonsite.sets.zipping import fields_of

MISSING_FILE = "MISSING.txt"
# Under this, the files stay beside the ZIP, so that after a new name or a correction the next one comes quickly.
SPARE_BYTES = 250 * 10**6


class Member(NamedTuple):
    path: str
    export: Export


def perform(archive: Archive) -> None:
    matching_set = archive.matching_set
    try:
        with locked(matching_set):
            archive.report("")  # A change to the set may have withdrawn it.
            awaited = _queue_batch(archive)
    except Http404:
        raise WithdrawnError from None
    except JobError:
        _delete_exports(archive)
        raise
    if awaited:
        archive.wait_for(awaited)
    _pack(archive)
    if archive.byte_count > SPARE_BYTES:
        _delete_exports(archive)


def _queue_batch(archive: Archive) -> list[Job]:
    """Returns all that the ZIP must wait for."""
    matching_set = archive.matching_set
    check_weight(matching_set)
    if drawing := list(busts_of(matching_set).filter(status__in=PENDING)):
        return drawing
    if not exports_of(matching_set).filter(status__in=PENDING).exists():
        for export in [each.export for each in _members(archive) if each.export._state.adding][:MOST_PEOPLE]:
            export.enqueue(archive.requester)
    return list(exports_of(matching_set).filter(status__in=PENDING))


def _members(archive: Archive) -> Iterator[Member]:
    """Person by person, which lets a worker use one analysis for several. Those not yet asked for are unsaved."""
    people, kinds = people_of(archive.matching_set), archive.kinds
    known = list(exports_of(archive.matching_set))
    for person, stem in zip(people, file_stems([each.name for each in people]), strict=True):
        if person.bust and person.bust.is_done:
            own = [each for each in known if each.bust_id == person.bust.id]
            for kind in kinds:
                new = Export(bust=person.bust, **fields_of(kind), **archive.ownership)
                same = (each for each in own if (each.output, each.size) == (new.output, new.size))
                yield Member(kind.path(stem), next(same, new))


def _pack(archive: Archive) -> None:
    people, members = people_of(archive.matching_set), list(_members(archive))
    made = [each for each in members if each.export.is_done]
    missing = [f"{each.name}: {each.failure}" for each in people if each.failure]
    missing += [f"{each.path}: {each.export.failure}" for each in members if each.export.failure]
    if not made:
        raise JobError(members[0].export.failure if members else "nobody in this set could be drawn")
    notes = {CREDITS_FILE: credits_text(made[0].export.bust.credits), MISSING_FILE: "".join(f"{x}\n" for x in missing)}
    with tempfile.TemporaryFile() as file:
        _write(file, made, notes, archive)
        byte_count = file.tell()
        name = default_storage.save(f"drawings/{archive.id}-{secrets.token_hex(4)}.zip", File(file))
    archive.finish(file=name, byte_count=byte_count, missing=missing)


def _write(file: IO[bytes], members: list[Member], notes: dict[str, str], archive: Archive) -> None:
    """A piece of a file at a time. Pictures are compressed already."""
    with ZipFile(file, "w") as zip_file:
        for number, (path, export) in enumerate(members):
            archive.report("packing", number / len(members))
            with export.file.open("rb") as source, zip_file.open(_entry(path), "w") as target:
                shutil.copyfileobj(source, target)
        for path, text in notes.items():
            if text:
                zip_file.writestr(_entry(path), text)


def _entry(path: str) -> ZipInfo:
    entry = ZipInfo(path, timezone.now().timetuple()[:6])
    entry.external_attr = 0o100644 << 16  # or only whoever unpacks it could read it, and a web server could not
    if path.endswith(".svg"):
        entry.compress_type = ZIP_DEFLATED
    return entry


def _delete_exports(archive: Archive) -> None:
    """Unless another ZIP has taken this one's place, and needs them."""
    matching_sets = MatchingSet.objects.filter(archive=archive.id)
    with transaction.atomic():
        for matching_set in matching_sets.select_for_update(of=["self"]):
            delete_jobs(exports_of(matching_set))
