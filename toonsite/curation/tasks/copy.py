"""Filling a new collection with another's examples and its live version."""

import uuid
from pathlib import PurePath
from typing import Any, TypeVar

from django.db import models, transaction

from toonsite.curation.errors import CurationError
from toonsite.curation.models import Collection, Example, Picture, Task, Version
from toonsite.curation.tasks.make_starter import make_examples
from toonsite.curation.tasks.storage import content_of, store_file
from toonsite.curation.tasks.versions import add_version

Row = TypeVar("Row", bound=models.Model)


def perform(task: Task) -> None:
    original = Collection.objects.filter(id=task.arguments["original"]).first()
    if original is None:
        raise CurationError("the original has been deleted")
    make_examples(task, original)
    for example_id in task.counting("Copying", list(original.examples.values_list("id", flat=True))):
        _copy_example(example_id, task.collection)
    for picture_id in original.pictures.unpaired().values_list("id", flat=True):
        _copy_unpaired(picture_id, task.collection)
    _copy_live_version(task, original)
    task.log(f"Copied it from {original}")


# Each step is locked, so that a purge finds either both the original and its copy, or neither.
@transaction.atomic
def _copy_example(example_id: int, into: Collection) -> None:
    into.lock()
    example = Example.objects.filter(id=example_id).first()
    if example and not into.examples.filter(name=example.name).exists():
        pictures = {role: _clone(each, id=uuid.uuid4(), collection=into) for role, each in example.pictures.items()}
        duplicate_of = into.examples.filter(name=example.duplicate_of.name).first() if example.duplicate_of else None
        _clone(example, id=None, collection=into, duplicate_of=duplicate_of, **pictures)


@transaction.atomic
def _copy_unpaired(picture_id: uuid.UUID, into: Collection) -> None:
    into.lock()
    picture = Picture.objects.filter(id=picture_id).first()
    if picture and not into.pictures.filter(digest=picture.digest).exists():
        _clone(picture, id=uuid.uuid4(), collection=into)


@transaction.atomic
def _copy_live_version(task: Task, original: Collection) -> None:
    original.lock()
    if live := original.live:
        names = ("origin", "starter", "digest", "method", "settings", "trained_against", "skipped", "doubts")
        kept = {name: getattr(live, name) for name in (*names, "is_flat")}
        add_version(task, Version(**kept, **_copied_files(live)), list(live.used_examples.all()))


def _clone(row: Row, **changes: Any) -> Row:
    for name, value in (_copied_files(row) | changes).items():
        setattr(row, name, value)
    row.save(force_insert=True)
    return row


def _copied_files(row: models.Model) -> dict[str, str]:
    fields = [field.name for field in row._meta.fields if isinstance(field, models.FileField)]
    files = {name: file for name in fields if (file := getattr(row, name))}
    return {name: store_file(content_of(file), PurePath(file.name).suffix) for name, file in files.items()}
