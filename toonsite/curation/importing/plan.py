"""What an archive holds, going by its manifest and its files' names."""

from collections import defaultdict
from dataclasses import dataclass, field

from toonsite.curation.errors import ArchiveError
from toonsite.curation.importing import manifest
from toonsite.curation.importing.archives import Archive, Member
from toonsite.curation.importing.manifest import ExampleEntry, PictureEntry
from toonsite.curation.importing.matching import Match, match_files, maybe_drawings, parse_paths

UNMATCHED, AMBIGUOUS = "no partner has its name", "its name fits more than one photo or drawing"


@dataclass
class ImportPlan:
    examples: list[ExampleEntry]
    unpaired: list[tuple[PictureEntry, str]]  # with the reason
    not_pictures: list[str] = field(default_factory=list)
    # The names, by path, of the unpaired pictures that could all be drawings.
    plain: dict[str, str] = field(default_factory=dict)


class ArchiveFiles:
    """The files of some archives, by path. A ZIP can hold a path twice, and then each is given out once."""

    def __init__(self, *archives: Archive) -> None:
        self.archives = archives
        self._left: dict[str, list[tuple[Archive, Member]]] = defaultdict(list)
        for archive in archives:
            for member in archive.members:
                self._left[member.path].append((archive, member))

    def take(self, path: str) -> bytes:
        if not self._left[path]:
            raise ArchiveError(f"{manifest.FILE_NAME} lists it, but the ZIP does not hold it")
        archive, member = self._left[path].pop(0)
        return archive.read(member)

    def plan(self, source: str, licence: str, pairs_only: bool) -> ImportPlan:
        plan, known = ImportPlan([], []), set()
        for path in list(self._left):
            folder = manifest.folder_of(path)
            if folder is not None and (exported := manifest.read_manifest(self.take(path), folder)):
                plan.examples += exported.examples
                plan.unpaired += [(each, UNMATCHED) for each in exported.unpaired]
                pictures = [*exported.unpaired, *(each for one in exported.examples for each in one.pictures)]
                known |= {path, *(each.file for each in pictures)}
        rest = [[member.path for member in each.members if member.path not in known] for each in self.archives]
        _add_by_name(plan, rest, source, licence, pairs_only)
        return plan


def _add_by_name(plan: ImportPlan, paths: list[list[str]], source: str, licence: str, pairs_only: bool) -> None:
    def listed(path: str) -> PictureEntry:
        return PictureEntry(path, path, source, licence)

    matching = match_files(*paths)
    if len(matching.unmatched) == 1 and not (plan.examples or matching.pairs or matching.lone_drawings):
        [only] = parse_paths(matching.unmatched)
        # Only a drawing is of use by itself, and cameras call any picture a photo. A folder or a field is believed.
        if not (only.role and only.folder_role) and not matching.ambiguous:
            matching.lone_drawings, matching.unmatched = [Match(only.name, only.path)], []
    # Beside photos that have no drawing, a drawing that has no photo is more likely misnamed than alone.
    alone = [] if pairs_only or matching.unmatched else matching.lone_drawings
    for name, drawing, photo in matching.pairs + alone:
        plan.examples.append(ExampleEntry(name, listed(drawing), listed(photo) if photo else None))
    unmatched = matching.unmatched + ([] if alone else [match.drawing for match in matching.lone_drawings])
    plan.unpaired += [(listed(path), UNMATCHED) for path in unmatched]
    plan.unpaired += [(listed(path), AMBIGUOUS) for group in matching.ambiguous for path in group]
    plan.plain = {} if pairs_only else maybe_drawings(unmatched, bool(matching.pairs))
    plan.not_pictures = matching.not_pictures
