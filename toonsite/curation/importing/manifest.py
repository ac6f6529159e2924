"""`examples.json`, in which an exported set keeps all that its pictures do not say."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple, TypeVar

import numpy as np

from synthesis import ExampleError
from synthesis.training import check_face
from toonsite.curation.errors import ArchiveError
from toonsite.curation.importing.archives import MOST_FILES
from toonsite.curation.stored_notes import read_notes, stored_notes
from toonsite.curation.verdicts import Verdict

FILE_NAME = "examples.json"
FORMAT, VERSION = "toonsite examples", 1
LONGEST_TEXT = 300
# Ample for a mesh in every file. Parsed, each takes twenty times the room of its text.
MOST_CONTAINERS = 500 * MOST_FILES
KINDS: dict[type, str] = {str: "a text", list: "a list", dict: "an object"}

Entry = TypeVar("Entry")


@dataclass(frozen=True)
class PictureEntry:
    """A picture in an archive."""

    file: str
    path: str  # as it was first imported
    source: str
    licence: str
    corrected: list[list[float]] | None = None
    notes: dict[str, Any] = field(default_factory=dict)  # on a cartoon


@dataclass(frozen=True)
class ExampleEntry:
    """An example in an archive."""

    name: str
    drawing: PictureEntry
    photo: PictureEntry | None
    verdict: str = Verdict.WAITING
    starter_pair: str = ""

    @property
    def pictures(self) -> list[PictureEntry]:
        return [self.drawing, self.photo] if self.photo else [self.drawing]


class Manifest(NamedTuple):
    examples: list[ExampleEntry]
    unpaired: list[PictureEntry]


def folder_of(path: str) -> str | None:
    """If the path is named like a manifest, the start of the paths that it lists."""
    found = re.fullmatch(rf"(.*[/\\])?{re.escape(FILE_NAME)}", path, re.IGNORECASE | re.DOTALL)
    return (found[1] or "") if found else None


def write_manifest(examples: list[ExampleEntry], unpaired: list[PictureEntry]) -> str:
    lists = {"examples": [*map(asdict, examples)], "unpaired": [*map(asdict, unpaired)]}
    return json.dumps({"format": FORMAT, "version": VERSION, **lists}, ensure_ascii=False)


def read_manifest(content: bytes, folder: str) -> Manifest | None:
    """None for someone else's file of the same name. `folder` is where it lies. Raises `ArchiveError`."""
    with _reading("as JSON"):
        if content.count(b"[") + content.count(b"{") > MOST_CONTAINERS:
            raise ValueError("it holds more than any set can")
        manifest = json.loads(content)
        if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
            if '"verdict"' in json.dumps(manifest).lower():  # Passing it over would let the rejected back in.
                raise ValueError(f"it needs the format {FORMAT!r}")
            return None
    if manifest.get("version") != VERSION:
        raise ArchiveError(
            f"{FILE_NAME} is not of version {VERSION}, written as a number; if a newer Toonsite exported it, upgrade"
        )
    with _reading("at its top level"):
        examples = _entries(manifest, "examples", _example_entry, folder)
        return Manifest(examples, _entries(manifest, "unpaired", _picture_entry, folder))


@contextmanager
def _reading(where: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, OverflowError, RecursionError, ExampleError) as error:
        remedy = "mend it, or export the set again"
        raise ArchiveError(f"{FILE_NAME} is damaged {where} ({str(error)[:200]}); {remedy}") from error


def _entries(manifest: Any, key: str, read: Callable[[Any, str], Entry], folder: str) -> list[Entry]:
    entries = []
    for number, entry in enumerate(_value(manifest, key, list), 1):
        with _reading(f"in entry {number} of {key}"):
            entries.append(read(entry, folder))
    return entries


def _example_entry(entry: Any, folder: str) -> ExampleEntry:
    drawing, verdict = _picture_entry(_value(entry, "drawing", dict), folder), Verdict(_text(entry, "verdict"))
    photo = _picture_entry(entry["photo"], folder) if entry.get("photo") else None
    return ExampleEntry(_text(entry, "name"), drawing, photo, verdict, _text(entry, "starter_pair", 200))


def _picture_entry(entry: Any, folder: str) -> PictureEntry:
    file, path = folder + _text(entry, "file"), _text(entry, "path", 2**16)
    corrected, notes = _mesh(entry.get("corrected")), stored_notes(read_notes(entry.get("notes", {})))
    return PictureEntry(file, path, _text(entry, "source"), _text(entry, "licence"), corrected, notes)


def _value(entry: Any, key: str, kind: type[Entry]) -> Entry:
    if not isinstance(entry, dict) or not isinstance(value := entry.get(key), kind):
        raise ValueError(f"it needs {KINDS[kind]} for {key}")
    return value


def _text(entry: Any, key: str, longest: int = LONGEST_TEXT) -> str:
    text = _value(entry, key, str)
    if len(text) > longest or b"\0" in text.encode():
        raise ValueError(f"{key} may have up to {longest} characters, and no NUL")
    return text


def _mesh(rows: Any) -> list[list[float]] | None:
    if rows is None:
        return None
    mesh = np.array(rows, float)
    if mesh.shape != (478, 3) or not (np.abs(mesh) < 1e5).all():
        raise ValueError("corrected must be 478 rows of x, y and depth")
    check_face(mesh)
    checked: list[list[float]] = mesh.tolist()
    return checked
