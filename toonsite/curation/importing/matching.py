"""Which photo goes with which drawing, from their paths alone. Nothing is guessed or dropped."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from os.path import commonprefix
from typing import NamedTuple

from toonsite.photos.formats import SUFFIXES

PHOTO, DRAWING = "photo", "drawing"
WORDS = (
    "(?:(?P<photo>photo|photograph|foto|original|orig|selfie|before)|"
    "(?P<drawing>drawing|sketche?|cartoon|caricature|painting|artwork|illustration|toon|after))s?"
)
GAP = r"[\s_\-–.,()\[\]]"
WORD_START = rf"(?:^|{GAP}|(?<=\d)|(?-i:(?<=[a-z])(?=[A-Z])))"
AT_END = re.compile(rf"{WORD_START}{WORDS}{GAP}?$", re.IGNORECASE)
AT_START = re.compile(rf"^{WORDS}(?:{GAP}|(?=\d))", re.IGNORECASE)
WITHIN = re.compile(rf"{GAP}{WORDS}(?={GAP}*\d+{GAP}?$)", re.IGNORECASE)  # anna_photo_2, my drawings 2024
EXTENSIONS = re.compile(f"(?:{'|'.join(map(re.escape, SUFFIXES))}){{1,2}}$", re.IGNORECASE)
NOTES = {"authors", "copying", "credits", "licence", "license", "notice", "readme"}
LITTER = {"__macosx", "thumbs.db", "ehthumbs.db", "desktop.ini", "$recycle.bin", "@eadir", "icon\r"}


@dataclass(frozen=True)
class ParsedPath:
    path: str
    name: str  # without the wrapping folder, the extension and the words for its role
    folder_role: str | None
    stem_role: str | None

    @property
    def key(self) -> str:
        return re.sub(rf"(?:{GAP}|['\u2019])+", " ", unicodedata.normalize("NFKC", self.name).casefold()).strip()

    @property
    def role(self) -> str | None:
        """None when the path does not say, or contradicts itself."""
        roles = {self.folder_role, self.stem_role} - {None}
        return roles.pop() if len(roles) == 1 else None


def parts_of(path: str) -> list[str]:
    # macOS writes an accent as a letter of its own.
    return [part for part in re.split(r"[/\\]", unicodedata.normalize("NFC", path)) if part not in ("", ".")]


def is_litter(path: str) -> bool:
    """Whether it is one of the files that macOS and Windows leave about."""
    parts = parts_of(path)
    return not parts or any(part.startswith(".") or part.casefold() in LITTER for part in parts)


def is_picture(path: str) -> bool:
    """Whether it is named like one, or has no extension and lies among photos or drawings."""
    *folders, file = parts_of(path)
    is_bare = "." not in file and file.casefold() not in NOTES
    return bool(EXTENSIONS.search(file) or (is_bare and folders and _split_role(folders[-1])[1]))


def parse_paths(paths: list[str]) -> list[ParsedPath]:
    wrapping = len(commonprefix([parts_of(path)[:-1] for path in paths]))  # noqa: RUF071 (given lists of folders)
    return [_read(path, wrapping) for path in paths]


def _read(path: str, wrapping: int) -> ParsedPath:
    *folders, file = parts_of(path)
    roles = [_split_role(folder)[1] for folder in folders]
    nearest = max((depth for depth, role in enumerate(roles) if role), default=None)
    stem, stem_role = _split_role(EXTENSIONS.sub("", file))
    kept = [folder for depth, folder in enumerate(folders) if depth >= wrapping and depth != nearest]
    name = "/".join(filter(None, [*kept, stem])) or (folders[-1] if folders and nearest is None else "example")
    return ParsedPath(path, name, None if nearest is None else roles[nearest], stem_role)


def _split_role(text: str) -> tuple[str, str | None]:
    """The text without a word for its role at either end or before a closing number, and that role."""
    if found := AT_END.search(text) or AT_START.search(text):
        return AT_START.sub("", AT_END.sub("", text)).strip(" _-–.,"), found.lastgroup
    found = WITHIN.search(text)
    return WITHIN.sub("", text).strip(), found.lastgroup if found else None


class Match(NamedTuple):
    name: str
    drawing: str
    photo: str | None = None


@dataclass
class Matching:
    """Every path that was given, litter aside, is in exactly one list."""

    pairs: list[Match] = field(default_factory=list)
    lone_drawings: list[Match] = field(default_factory=list)
    # Photos without a drawing, and pictures that do not say what they are.
    unmatched: list[str] = field(default_factory=list)
    # Groups that share a name but are not one photo and one drawing.
    ambiguous: list[list[str]] = field(default_factory=list)
    not_pictures: list[str] = field(default_factory=list)


def match_files(*sets: Iterable[str]) -> Matching:
    """Paths are relative, with either kind of slash, and come back as they were given.

    Each set, such as a ZIP, is paired within itself. What is left alone may then find its partner in another.
    """
    matching = Matching()
    singles: dict[str, list[ParsedPath]] = defaultdict(list)
    for paths in sets:
        wanted = sorted(path for path in paths if not is_litter(path))
        matching.not_pictures += [path for path in wanted if not is_picture(path)]
        groups = defaultdict(list)
        for file in parse_paths([path for path in wanted if is_picture(path)]):
            groups[file.key].append(file)
        for key, group in groups.items():
            if len(group) == 1:
                singles[key] += group
            else:
                _place(group, matching)
    for group in singles.values():
        for part in [[file] for file in group] if all(file.role == DRAWING for file in group) else [group]:
            _place(part, matching)
    return matching


def maybe_drawings(paths: list[str], has_pairs: bool) -> dict[str, str]:
    """The names, by path, of pictures that found no partner. Empty if a photo among them may have lost its drawing.

    Cameras call any picture a photo, so a file's own name counts only in a set that pairs by names.
    """
    named = parse_paths(paths)
    has_photo = any(file.folder_role == PHOTO or (has_pairs and file.role == PHOTO) for file in named)
    return {} if has_photo else {file.path: file.name for file in named}


def match_in_order(paths: list[str]) -> list[tuple[int, int]]:
    """A suggestion for a curator to check: the places of a photo and a drawing, if the paths make two equal lists."""
    named = parse_paths(paths)
    roles = [file.role for file in named]
    by_role = set(roles) == {PHOTO, DRAWING}
    lists: dict[object, list[int]] = defaultdict(list)
    for place in sorted(range(len(paths)), key=lambda place: _counting_order(named[place].key)):
        lists[roles[place] if by_role else tuple(parts_of(paths[place])[:-1])].append(place)
    if len(lists) != 2 or len({len(each) for each in lists.values()}) != 1:
        return []
    photos, drawings = sorted(lists.values(), key=lambda each: {PHOTO: 0, None: 1, DRAWING: 2}[roles[each[0]]])
    return list(zip(photos, drawings, strict=True))


def _counting_order(name: str) -> str:
    """So that 2 comes before 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), name)


def _place(group: list[ParsedPath], matching: Matching) -> None:
    first = group[0]
    if len(group) == 1 and first.role == DRAWING:
        matching.lone_drawings.append(Match(first.name, first.path))
    elif len(group) == 1:
        matching.unmatched.append(first.path)
    elif len(group) == 2 and (pair := _pair(*group) or _pair(*group[::-1])):
        matching.pairs.append(pair)
    else:
        matching.ambiguous.append([file.path for file in group])


def _pair(photo: ParsedPath, drawing: ParsedPath) -> Match | None:
    """The pair, if the two are this way round. One of them may say nothing: `anna.jpg` and `anna-cartoon.png`."""
    roles = (photo.folder_role, drawing.folder_role)
    if set(roles) != {PHOTO, DRAWING} and photo.stem_role != drawing.stem_role:
        roles = (photo.stem_role, drawing.stem_role)
    if roles in ((PHOTO, DRAWING), (PHOTO, None), (None, DRAWING)):
        return Match(drawing.name, drawing.path, photo.path)
    return None
