"""Flags, and the drawing laid on its photo or, for a cartoon, cut into parts."""

from contextlib import suppress
from dataclasses import replace

from django.db import transaction
from django.db.models import F

import synthesis
from synthesis import training
from synthesis.training import Findings, carried_mesh, check_cartoon, check_example, face_of
from toonsite.curation.fingerprints import MOST_COPY_BITS, marked, merged
from toonsite.curation.landmarks import rows_of
from toonsite.curation.models import ROLES, Example, Kind, Picture, Task
from toonsite.curation.tasks import fingerprint
from toonsite.curation.tasks.pictures import for_engine
from toonsite.curation.tasks.storage import store_file
from toonsite.photos import encoding
from toonsite.photos.storing import discard


def perform(task: Task) -> None:
    waiting = task.collection.examples.exclude(checked_revision=F("revision"))
    for example_id in task.counting("Checking", list(waiting.values_list("id", flat=True))):
        with suppress(Example.DoesNotExist):
            check(waiting.select_related(*ROLES).get(id=example_id))


def check(example: Example) -> None:
    findings, is_cartoon = (Findings([]), False) if example.starter_pair else _findings(example)
    pictures = {"aligned": findings.aligned, "parts": findings.parts}
    files = {
        name: "" if each is None else store_file(encoding.to_jpeg(each), ".jpg") for name, each in pictures.items()
    }
    found = {"flags": findings.flags, "fit": findings.fit, "is_cartoon": is_cartoon, "cartoon": findings.cartoon}
    unchanged = Example.objects.filter(id=example.id, revision=example.revision)
    with transaction.atomic():
        duplicate_of = _duplicate_of(example, is_cartoon)
        is_recorded = unchanged.update(**found, **files, duplicate_of=duplicate_of, checked_revision=example.revision)
    spare = [getattr(example, name).name for name in files] if is_recorded else files.values()
    discard(*filter(None, spare))


def _findings(example: Example) -> tuple[Findings, bool]:
    """And whether it is a cartoon."""
    kind, located = example.collection.kind, for_engine(example, with_detected=True)
    if kind == Kind.ARTIST and not example.drawing.corrected and (mesh := carried_mesh(located)) is not None:
        # So that the curator sees, and starts from, the landmarks that training will use.
        Picture.objects.filter(id=example.drawing_id).update(detected=rows_of(mesh))
        located = replace(located, drawing_face=face_of(mesh))
    is_cartoon = kind == Kind.STYLE and _is_cartoon(example, located)
    findings = check_cartoon(located) if is_cartoon else check_example(located, kind)
    for role, picture in example.pictures.items():
        pixels, is_read_as_cartoon = getattr(located, role), is_cartoon and role == "drawing"
        if picture.faces > 1 and not (picture.corrected or is_read_as_cartoon or "several_faces" in findings.flags):
            findings.flags.append("several_faces")
        found = [picture.fingerprint, fingerprint.of_faces(pixels, picture.corrected)]
        if is_read_as_cartoon:
            found.append(fingerprint.of_cartoon(pixels))
        elif role == "drawing" and findings.aligned is not None:  # which is how a style's file holds it
            found.append(fingerprint.of_largest_face(findings.aligned))
        picture.fingerprint = marked(merged(found), is_read_as_cartoon)
        Picture.objects.filter(id=picture.id, fingerprint__isnull=False).update(fingerprint=picture.fingerprint)
    return findings, is_cartoon


def _is_cartoon(example: Example, located: synthesis.Example) -> bool:
    """With no face to judge by, it is like most of the set, so that the curator gets the editor that will help."""
    if (verdict := training.is_cartoon(located.drawing, located.notes)) is not None:
        return verdict
    others = example.collection.examples.exclude(id=example.id).filter(checked_revision__gt=0)
    return 2 * others.filter(is_cartoon=True).count() > others.count()


def _duplicate_of(example: Example, is_cartoon: bool) -> int | None:
    """An earlier example with much the same photo or drawing."""
    earlier = example.collection.examples.filter(id__lt=example.id, starter_pair="")
    if is_cartoon:  # whose thumbprint may be that of another drawing by the artist
        own = example.fingerprint
        return next((other.id for other in earlier.with_pictures() if own.is_copy_of(other.fingerprint)), None)
    for role, picture in example.pictures.items():
        for other, thumbprint in earlier.filter(**{f"{role}__isnull": False}).values_list("id", f"{role}__thumbprint"):
            if (int(thumbprint, 16) ^ int(picture.thumbprint, 16)).bit_count() <= MOST_COPY_BITS:
                return int(other)
    return None
