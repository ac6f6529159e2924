import re
import unicodedata
from pathlib import PureWindowsPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.damage import seeded
from toonsite.outputs.set_names import file_stem, file_stems, name_from_file

AWKWARD = st.lists(
    st.sampled_from([*"aA\u0131Iß\u017f. /\\:?\0\n-2é한😀\u202e\u200c\udc80", "e\u0301", "con", "COM1", "한" * 40])
)


@pytest.mark.parametrize(
    "name, stem",
    [
        ("Zoe\u0308 O'Neil", "Zoë O'Neil"),
        ("Ἀθηνᾶ Иванова 李", "Ἀθηνᾶ Иванова 李"),
        ("../../a:b*", "a b"),
        ("Sammy Jr.", "Sammy Jr"),
        ("Con", "Con_"),
        ("nul .x", "nul_ .x"),
        ("Connie", "Connie"),
        ("???", "Person"),
    ],
)
def test_a_name_is_kept_as_far_as_every_disk_allows(name, stem):
    assert file_stem(name) == stem


def test_twins_are_numbered_and_nobody_loses_their_own_name():
    assert file_stems(["Ada", "ada", "Ada-2", "Ada?", "Zoë", "Zoe\u0308"]) == [
        *("Ada", "ada-3", "Ada-2", "Ada-4", "Zoë", "Zoë-2")
    ]


def test_a_files_name_loses_only_its_suffix():
    assert name_from_file("Dr. Ada  Lovelace.JPG") == "Dr. Ada Lovelace"


@seeded(200)
@given(st.lists(AWKWARD.map("".join), max_size=8))
def test_any_names_give_files_that_every_disk_accepts_and_tells_apart(names):
    files = [f"{stem}.webp" for stem in file_stems(names * 2)]
    for fold in (str.upper, lambda name: unicodedata.normalize("NFD", name).casefold()):
        assert len(set(map(fold, files))) == 2 * len(names)
    for name in files:
        assert not re.search(r'[\x00-\x1f\\/:*?"<>|\u202e]|^[. ]', name)
        assert not PureWindowsPath(name).is_reserved()
        assert len(unicodedata.normalize("NFD", name).encode()) <= 255
