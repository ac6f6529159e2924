"""Reading a folder of examples for training, with a progress bar and a line for each that cannot be used."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from tqdm import tqdm

import synthesis
from synthesis import Image, ShapePair
from synthesis.training import face_of
from toonsite.cli.terminal import report
from toonsite.curation.errors import ArchiveError
from toonsite.curation.importing import manifest
from toonsite.curation.importing.manifest import ExampleEntry, PictureEntry
from toonsite.curation.importing.matching import Match, is_litter, is_picture, match_files, maybe_drawings, parse_paths
from toonsite.curation.importing.plain import cartoons_among
from toonsite.curation.starter_pairs import starter_pairs
from toonsite.curation.stored_notes import read_notes
from toonsite.curation.verdicts import Verdict
from toonsite.photos.decoding import read_photo
from toonsite.photos.errors import PhotoError

UNAPPROVED = {Verdict.WAITING: "not yet reviewed", Verdict.HELD_OUT: "held out", Verdict.REJECTED: "rejected"}


class ExampleFolder:
    """A folder, or one drawing. Nothing is read until training asks, so that a bad setting is told first."""

    def __init__(self, source: Path) -> None:
        self.source = source
        self.folder = source.parent if source.is_file() else source

    def examples(self) -> Iterator[synthesis.Example]:
        """One at a time, so that a large set never lies in memory whole."""
        pictured = [entry for entry in self._entries_to_use if not entry.starter_pair]
        for entry in tqdm(pictured, desc="Studying", unit="example", disable=False):
            try:
                drawing = self._read(entry.drawing, "drawing")
                photo = self._read(entry.photo, "photo") if entry.photo else None
            except synthesis.ExampleError as error:
                report_skipped(entry.name, str(error))
                continue
            meshes = entry.drawing.corrected, entry.photo.corrected if entry.photo else None
            drawing_face, photo_face = (face_of(mesh) if mesh else None for mesh in meshes)
            approved, notes = entry.verdict == Verdict.APPROVED, read_notes(entry.drawing.notes)
            yield synthesis.Example(entry.name, drawing, photo, drawing_face, photo_face, approved, notes)

    def starter_pairs(self) -> Iterator[ShapePair]:
        """The measurements behind the examples that came from a starter artist."""
        wanted = {entry.name: entry.starter_pair for entry in self._entries_to_use if entry.starter_pair}
        yield from starter_pairs(wanted, report_skipped)

    @cached_property
    def _paths(self) -> set[str]:
        if self.source.is_file():
            return {self.source.name}
        if not self.folder.is_dir():
            raise synthesis.StyleError(f"there is no folder {self.folder}")
        # A link to a folder is followed at the top, where photos/ and drawings/ are.
        found = (path for top in self.folder.iterdir() for path in (top.rglob("*") if top.is_dir() else [top]))
        return {path.relative_to(self.folder).as_posix() for path in found if path.is_file()}

    @cached_property
    def _entries_to_use(self) -> list[ExampleEntry]:
        if self.source.is_file():
            return [_unreviewed(Match(self.source.stem, self.source.name))]
        rest = {path for path in self._paths if not is_litter(path)}
        above = self.folder.resolve().parent / manifest.FILE_NAME
        if self.folder.resolve().name == "drawings" and above.is_file() and _exported(above, ""):
            raise synthesis.StyleError(f"{above} says which of these may be used; train on the folder that holds it")
        sets = {
            folder: exported
            for path in sorted(rest)
            if (folder := manifest.folder_of(path)) is not None and (exported := _exported(self.folder / path, folder))
        }
        outside = {path for path in rest if not path.startswith(tuple(sets))}
        entry = [*_approved(list(sets.values()), rest - outside), *map(_unreviewed, _by_name(outside, self._picture))]
        if not entry and sets:
            raise synthesis.StyleError(f"{manifest.FILE_NAME} approves no example; approve some, and export again")
        if not entry:
            raise synthesis.StyleError(
                f"{self.folder} has no drawings; put them in it, or pairs in drawings/ and photos/"
            )
        return entry

    def _picture(self, path: str) -> Image | None:
        with suppress(PhotoError, OSError):  # It is reported when training asks for it.
            return read_photo(self.folder / path)
        return None

    def _read(self, listed: PictureEntry, role: str) -> Image:
        if listed.file not in self._paths:
            raise synthesis.ExampleError(f"its {role}, {listed.file}, is not in the folder")
        try:
            return read_photo(self.folder / listed.file)
        except PhotoError as error:
            raise synthesis.ExampleError(f"its {role} cannot be used: {error}") from error
        except OSError as error:
            raise synthesis.ExampleError(f"its {role} cannot be read: {error.strerror or error}") from error


def read_examples(source: Path) -> Iterator[synthesis.Example]:
    return ExampleFolder(source).examples()


def report_skipped(name: str, reason: str) -> None:
    with tqdm.external_write_mode():
        report(name, f"not used: {reason}")


def _exported(path: Path, folder: str) -> manifest.Manifest | None:
    try:
        return manifest.read_manifest(path.read_bytes(), folder)
    except ArchiveError as error:
        raise synthesis.StyleError(str(error)) from error


def _approved(sets: list[manifest.Manifest], paths: set[str]) -> list[ExampleEntry]:
    """Nothing else in an exported folder is used: it may be a rejected sitter whom another part's file listed."""
    examples = [entry for each in sets for entry in each.examples]
    for entry in examples:
        if entry.verdict != Verdict.APPROVED:
            report_skipped(entry.name, f"it is {UNAPPROVED[Verdict(entry.verdict)]} in {manifest.FILE_NAME}")
    for path in sorted(paths - {listed.file for entry in examples for listed in entry.pictures}):
        if is_picture(path):
            report_skipped(path, f"it is in no example of {manifest.FILE_NAME}")
    return [entry for entry in examples if entry.verdict == Verdict.APPROVED]


def _by_name(paths: set[str], read: Callable[[str], Image | None]) -> list[Match]:
    matching = match_files(paths)
    matches, unmatched = [*matching.pairs, *matching.lone_drawings], parse_paths(matching.unmatched)
    names = maybe_drawings(matching.unmatched, bool(matching.pairs))
    is_plain = not matches and not any(file.role for file in unmatched)
    drawings = matching.unmatched if is_plain else cartoons_among(list(names), read)
    matches += [Match(file.name, file.path) for file in unmatched if file.path in drawings]
    unmatched = [file for file in unmatched if file.path not in drawings]
    for file in unmatched:
        report_skipped(file.path, "it has no drawing" if file.role else "it is in neither drawings/ nor photos/")
    for group in matching.ambiguous:
        report_skipped(", ".join(group), "they share a name, but are not one photo and one drawing")
    for path in matching.not_pictures:
        if Path(path).parent.name:
            report_skipped(path, "it is not named like a picture")
    return sorted(matches, key=lambda match: match.name)


def _unreviewed(match: Match) -> ExampleEntry:
    photo = PictureEntry(match.photo, match.photo, "", "") if match.photo else None
    return ExampleEntry(match.name, PictureEntry(match.drawing, match.drawing, "", ""), photo)
