"""The names of a set's people, and of their files."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import count
from pathlib import PurePath

LONGEST_NAME = 100
# A file's name may have 255 bytes. This leaves room for a number and a suffix.
LONGEST_STEM_BYTES = 200
NAMELESS = "Person"
# Control codes, the bytes of a name that is not Unicode, and the marks that can make text read backwards.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]")
FORBIDDEN_IN_FILE_NAMES = re.compile(r'[\\/:*?"<>|]')
WINDOWS_DEVICE = re.compile(r"^(CON|CONIN\$|CONOUT\$|PRN|AUX|NUL|(?:COM|LPT)[0-9¹²³])(?= *(\.|$))", re.IGNORECASE)


def tidy_name(text: str) -> str:
    """One line, with its accents composed: macOS sends them apart from their letters."""
    return " ".join(unicodedata.normalize("NFC", UNPRINTABLE.sub(" ", text)).split())[:LONGEST_NAME].strip()


def name_from_file(file_name: str) -> str:
    return tidy_name(PurePath(file_name).stem) or NAMELESS


def name_in_group(face: int) -> str:
    return f"{NAMELESS} {face}"


def file_stem(name: str) -> str:
    """As much of a name as Windows, macOS and Linux all accept."""
    stem = tidy_name(FORBIDDEN_IN_FILE_NAMES.sub(" ", name))
    while len(unicodedata.normalize("NFD", stem).encode()) > LONGEST_STEM_BYTES:
        stem = stem[:-1]
    return WINDOWS_DEVICE.sub(r"\1_", stem.strip(". ")) or NAMELESS


def file_stems(names: Sequence[str]) -> list[str]:
    """One for each name, no two alike: a second Ada is `Ada-2`, unless that is somebody's own name."""
    stems = [file_stem(name) for name in names]
    own, given = set(map(_folded, stems)), dict[str, str]()
    for stem in stems:
        if _folded(stem) in given:
            numbered = (f"{stem}-{number}" for number in count(2))
            stem = next(each for each in numbered if _folded(each) not in own and _folded(each) not in given)
        given[_folded(stem)] = stem
    return list(given.values())


def _folded(stem: str) -> str:
    """Equal for names that a disk may take for one. Windows compares capitals, and macOS folds case and accents."""
    visible = "".join(each for each in stem if unicodedata.category(each) != "Cf")
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", visible).upper().casefold())
