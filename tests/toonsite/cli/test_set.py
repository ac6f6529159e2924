"""`toonsite set`, and the Python call behind it."""

import os
import shutil
from io import BytesIO

import pytest
from PIL import Image

from synthesis import Analysis, OptionError, StyleError
from synthesis.face.detection import verification
from tests.toonsite.studio.sitters import two_people
from toonsite.cli.pool import Pool
from toonsite.outputs.set_making import make_set
from toonsite.outputs.sets import file_kinds


@pytest.fixture
def group_file(tmp_path):
    Image.fromarray(two_people()).save(tmp_path / "class.png")
    return tmp_path / "class.png"


def test_a_folder_gives_named_files_a_credit_and_a_line_for_each_failure(toonsite, tmp_path, portrait_file, group_file):
    (folder := tmp_path / "team").mkdir()
    shutil.copy(portrait_file, folder / "Zoë?.jpg")
    shutil.copy(group_file, folder / "zoë.png")
    (folder / "broken.jpg").write_bytes(b"no picture")
    options = ["--style", "flat", "--size", "64,128", "--format", "webp", "--format", "svg", "--jobs", "1"]
    result = toonsite("set", "team", "--out", "out", *options)
    made = [
        f"out/{name}" for stem in ("Zoë", "zoë-2") for name in (f"64/{stem}.webp", f"128/{stem}.webp", f"{stem}.svg")
    ]
    assert (result.returncode, result.stdout.splitlines()) == (1, made)
    broken, passed_over = result.stderr.splitlines()
    assert broken.startswith("team/broken.jpg: the file is not an image")
    assert passed_over.startswith("team/zoë.png: drew the largest of 2 faces")
    assert Image.open(tmp_path / made[1]).size == (128, 128)
    assert "Johan Melin" in (tmp_path / "out" / "CREDITS.txt").read_text()


@pytest.mark.parametrize(
    "options, cause",
    [(["--face", "2"], "a set does not take it"), (["--size", "64,9"], "size must be"), (["--format", "bmp"], "bmp")],
)
def test_options_that_cannot_be_used_are_refused_before_anything_is_made(toonsite, tmp_path, options, cause):
    result = toonsite("set", "photo.jpg", "--out", "out", *options)
    assert (result.returncode, cause in result.stderr, (tmp_path / "out").exists()) == (2, True, False)


def test_one_photo_gives_every_face(group_file):
    left, right = make_set(group_file, style="toon", sizes=[64], formats=["jpg"])
    assert [(each.name, each.face, each.failure, each.credit) for each in (left, right)] == [
        ("Person 1", 1, "", ""),
        ("Person 2", 2, "", ""),
    ]
    assert Image.open(BytesIO(left.files["Person 1.jpg"])).size == (64, 64)
    assert left.files["Person 1.jpg"] != right.files["Person 2.jpg"]


def test_a_profile_in_a_group_fails_alone(group_file, monkeypatch):
    yaws = [abs(face.yaw) for face in Analysis(two_people()).faces_from_left]
    # The line between the two faces makes a profile of the one that is turned further.
    monkeypatch.setattr(verification, "PROFILE_YAW", sum(yaws) / 2)
    members = list(make_set(group_file, style="toon", sizes=[64]))
    assert [("profile" in each.failure, bool(each.files)) for each in members] == [
        (yaw == max(yaws), yaw != max(yaws)) for yaw in yaws
    ]


def test_an_only_photo_that_cannot_be_used_is_a_failure(faceless_file, tmp_path):
    [faceless], [missing] = make_set(faceless_file), make_set(str(tmp_path / "gone.jpg"))
    assert (faceless.name, faceless.failure.split(";")[0]) == ("sky", "no face found")
    assert missing.failure.startswith("cannot be read")


@pytest.mark.parametrize("choices", [{"frame": "original"}, {"sizes": []}, {"paper": "letter"}, {"style": "none"}])
def test_python_refuses_bad_options_at_the_call(choices):
    with pytest.raises((OptionError, StyleError)):
        make_set([], **choices)


def test_no_two_kinds_of_file_share_a_path():
    kinds = file_kinds([512, 512], ["png", "JPEG", "pdf", "pdf"], shape="sticker", paper="letter")
    assert [(kind.path("Ada"), kind.output.paper) for kind in kinds] == [("Ada.png", "a4"), ("Ada.pdf", "letter")]


def test_work_lost_with_a_child_is_told_of_even_in_a_later_round():
    with Pool(1) as pool:
        assert list(pool.map(abs, [-1], if_lost=str)) == [1]
        assert list(pool.map(os._exit, [1, 2], if_lost=str)) == ["1", "2"]
        assert list(pool.map(abs, [-3], if_lost=str)) == ["-3"]
