"""From a style or artist file to a version."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.db import transaction

from synthesis import is_flat, load_artist, load_style
from synthesis.training import sample_drawing
from toonsite.curation.kinds import PROTOTYPES, SUFFIXES
from toonsite.curation.methods import method_of
from toonsite.curation.models import Action, Kind, Task, UsedExample, Version
from toonsite.curation.starters import starter_file
from toonsite.curation.tasks.fingerprint import file_digest, storable
from toonsite.curation.tasks.storage import store_file
from toonsite.photos import encoding
from toonsite.photos.storing import discard

MOST_DOUBTS, LONGEST_DOUBT = 20, 300  # since the file may come from anyone


@contextmanager
def scratch_file(kind: str) -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        yield Path(folder, f"{kind}{SUFFIXES[kind]}")


@contextmanager
def new_version(kind: str, path: Path, **fields: Any) -> Iterator[Version]:
    """An unsaved version. Drawing its preview proves that the file works."""
    description, _ = _read(kind, path)
    preview = _preview(kind, str(path))
    description["is_flat"] = kind == Kind.STYLE and is_flat(str(path))
    file = store_file(path.read_bytes(), path.suffix)
    try:
        yield Version(file=file, digest=file_digest(path), preview=preview, **description, **fields)
    except Exception:
        discard(file, preview)
        raise


@transaction.atomic
def add_version(task: Task, version: Version, used_examples: list[UsedExample]) -> None:
    """This ends the task, in the same transaction, so that a task that is run twice still makes one version."""
    collection = task.collection
    collection.lock()
    collection.last_number += 1
    collection.save(update_fields=["last_number"])
    version.collection, version.number = collection, collection.last_number
    version.save()
    version.set_used_examples(used_examples)
    task.finish(version=version)
    Task.start(Action.JUDGE, collection, task.curator_id, version=version)


def describe_starter(version: Version) -> None:
    """A starter's row is made by the web process, which cannot open its file."""
    if version.starter and not version.preview:
        kind = version.collection.kind
        description, names = _read(kind, starter_file(kind, version.starter))
        preview = _preview(kind, version.starter)
        with transaction.atomic():
            if Version.objects.filter(id=version.id, preview="").update(preview=preview, **description):
                UsedExample.objects.bulk_create(UsedExample(version=version, name=name) for name in names)
        version.refresh_from_db()


def _read(kind: str, path: Path) -> tuple[dict[str, Any], list[str]]:
    learned = load_style(path) if kind == Kind.STYLE else load_artist(path)
    # As text, because JSON has no infinity.
    settings = {name: str(value) for name, value in asdict(learned.settings).items()}
    method = method_of(learned.settings) if kind == Kind.STYLE else PROTOTYPES
    draft = storable(getattr(learned, "trained_against", ""))[:40]  # An artist has none.
    doubts = [storable(doubt)[:LONGEST_DOUBT] for doubt in getattr(learned, "doubts", ())[:MOST_DOUBTS]]
    names = [storable(name) for name in learned.names]
    return {"method": method, "settings": settings, "trained_against": draft, "doubts": doubts}, names


def _preview(kind: str, name_or_file: str) -> str:
    return store_file(encoding.to_jpeg(sample_drawing(kind, name_or_file)), ".jpg")
