"""Asking for a set's ZIP. The work is in `tasks/archives.py`."""

from dataclasses import asdict
from typing import Any

from synthesis import Options
from toonsite.core.locking import locked
from toonsite.jobs.models import Status, delete_jobs
from toonsite.outputs.sets import FileKind
from toonsite.sets.models import Archive, Export, MatchingSet, exports_of
from toonsite.studio.limits import is_out_of_room

OUTDATED = "the style has changed since this set was drawn; choose a style and draw the set again first"


def request_zip(matching_set: MatchingSet, choices: dict[str, Any]) -> None:
    """It takes the place of the set's last one, unless that is the same and has not failed."""
    with locked(matching_set):
        # Someone who has run out of room can still take their pictures away, but only one set's at a time.
        if is_out_of_room(matching_set.requester):
            owners = {"user_id": matching_set.user_id}
            delete_jobs(Archive.objects.filter(**owners).exclude(matching_set=matching_set))
            delete_jobs(Export.objects.filter(**owners).exclude(bust__person__matching_set=matching_set))
        earlier = Archive.objects.filter(matching_set=matching_set)
        if any(each.choices == choices and not each.failure and not each.missing for each in earlier):
            return
        delete_jobs(earlier)
        archive = Archive(matching_set=matching_set, choices=choices, **matching_set.ownership)
        wanted = [fields_of(kind) for kind in archive.kinds]
        made = exports_of(matching_set).filter(status=Status.DONE)
        useful = [each.id for each in made if {"output": each.output, "size": each.size} in wanted]
        delete_jobs(exports_of(matching_set).exclude(id__in=useful))
        archive.enqueue(matching_set.requester)


def fields_of(kind: FileKind) -> dict[str, Any]:
    """Those of an `Export` of this kind."""
    return {"output": asdict(kind.output), "size": kind.size}


def needs_drawing(kind: FileKind, drawn: Options) -> bool:
    """Whether the bust's own picture will not do."""
    needs_cutting_out = kind.output.shape == "sticker" and drawn.effective_background != "transparent"
    return kind.output.is_document or kind.size > drawn.size or needs_cutting_out
