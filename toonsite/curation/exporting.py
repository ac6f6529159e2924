"""An example set as a ZIP that `toonsite train` and the import page both read."""

import shutil
import tempfile
from typing import IO
from zipfile import ZipFile

from django.utils.text import slugify

from toonsite.curation.importing import manifest
from toonsite.curation.importing.manifest import ExampleEntry, PictureEntry
from toonsite.curation.models import Collection, Example, Picture

# Each part must be within what one import accepts.
MOST_BYTES, MOST_ITEMS = 800 * 10**6, 500


def parts_of_set(collection: Collection) -> list[list[Example | Picture]]:
    parts: list[list[Example | Picture]] = []
    room = 0
    items: list[Example | Picture] = [*collection.examples.with_pictures(), *collection.pictures.unpaired()]
    for item in items:
        pictures = item.pictures.values() if isinstance(item, Example) else [item]
        size = sum(picture.byte_count for picture in pictures)
        if not parts or size > room or len(parts[-1]) == MOST_ITEMS:
            parts.append([])
            room = MOST_BYTES
        parts[-1].append(item)
        room -= size
    return parts


def export_set(items: list[Example | Picture]) -> IO[bytes]:
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    with ZipFile(file, "w") as archive:
        examples, unpaired = [], []
        for number, item in enumerate(items, 1):
            if isinstance(item, Example):
                examples.append(_add_example(archive, item, f"{number:03}-{slugify(item.name)[:60]}".rstrip("-")))
            else:
                unpaired.append(_add(archive, f"unpaired/{number:03}.png", item, item))
        archive.writestr(manifest.FILE_NAME, manifest.write_manifest(examples, unpaired))
    file.seek(0)
    return file


def _add_example(archive: ZipFile, example: Example, stem: str) -> ExampleEntry:
    listed = {role: _add(archive, f"{role}s/{stem}.png", each, example) for role, each in example.pictures.items()}
    return ExampleEntry(example.name, listed["drawing"], listed.get("photo"), example.verdict, example.starter_pair)


def _add(archive: ZipFile, path: str, picture: Picture, credited: Example | Picture) -> PictureEntry:
    with picture.file.open("rb") as stored, archive.open(path, "w") as member:
        shutil.copyfileobj(stored, member)
    return PictureEntry(path, picture.path, credited.source, credited.licence, picture.corrected, picture.notes)
