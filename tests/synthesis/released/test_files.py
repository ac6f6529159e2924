"""The files here were written, and their pictures drawn, by release 0.1.0. Never make them again.

The styles were trained on one program-drawn mannequin, and the artist on made-up faces.
"""

import gzip
import json
from pathlib import Path

import numpy as np
import pytest
import skimage.data
from PIL import Image

import synthesis
from synthesis.shapes import versions
from tests.synthesis.sitters import difference

FOLDER = Path(__file__).parent
PHOTO = skimage.data.astronaut()[:300, 80:380]


@pytest.fixture(scope="module")
def analysis():
    return synthesis.Analysis(PHOTO)


def then(name):
    return np.asarray(Image.open(FOLDER / f"{name}.png"))


@pytest.mark.parametrize("method", ["classic", "markov"])
def test_a_style_draws_as_it_did(analysis, method):
    assert difference(synthesis.draw(analysis, str(FOLDER / f"{method}.toonstyle"), 128), then(method)) < 2


def test_a_detailed_style_paints_todays_draft_in_the_same_medium(analysis):
    now, before = synthesis.draw(analysis, str(FOLDER / "detailed.toonstyle"), 128), then("detailed")
    assert difference(now[:12, :12], before[:12, :12]) < 1
    # It has moved no further than the draft beneath it has.
    assert difference(now, before) < difference(synthesis.draw(analysis, "draft", 128), then("draft")) + 1
    assert difference(now, before) < difference(now, synthesis.draw(analysis, "draft", 128)) / 2


def test_an_artist_exaggerates_as_they_did(analysis):
    def drawn(strength):
        artist = str(FOLDER / "artist.toonartist")
        choices = {"caricature": strength, "artist": artist, "exaggeration": "blend"}
        return synthesis.draw(analysis, "photo", 128, background="#ffffff", **choices)

    assert difference(drawn(2), then("artist")) < 1
    assert difference(drawn(0), then("artist")) > 5


def test_an_artist_also_teaches_the_default_caricature(analysis):
    choices = {"caricature": 1, "artist": str(FOLDER / "artist.toonartist")}
    assert synthesis.traits(analysis, **choices)
    assert difference(synthesis.draw(analysis, "photo", 128, **choices), synthesis.draw(analysis, "photo", 128)) > 3


def test_the_faces_of_a_saved_analysis_are_still_used(analysis, monkeypatch):
    saved = synthesis.Analysis(PHOTO, gzip.decompress((FOLDER / "analysis.gz").read_bytes()))
    fresh = synthesis.draw(analysis, "draft", 128)
    for finder in ("find_faces", "find_largest_face"):
        monkeypatch.delattr(f"synthesis.analysis.{finder}")
    assert difference(synthesis.draw(saved, "draft", 128), fresh) < 1


def test_the_draft_looks_as_it_did_unless_its_version_has_risen(analysis):
    is_the_same = difference(synthesis.draw(analysis, "draft", 128), then("draft")) < 1
    assert is_the_same != synthesis.is_outdated(FOLDER / "detailed.toonstyle")


def test_a_new_draft_outdates_the_styles_that_use_one_until_they_are_trained_again(analysis, tmp_path, monkeypatch):
    monkeypatch.setitem(versions.VERSIONS, "traced", 99)
    assert synthesis.is_outdated(FOLDER / "detailed.toonstyle")
    assert not synthesis.is_outdated(FOLDER / "classic.toonstyle")

    synthesis.save_style(synthesis.load_style(FOLDER / "detailed.toonstyle"), tmp_path / "copied")
    assert synthesis.load_style(tmp_path / "copied").trained_against == "traced-1"

    example = synthesis.Example("her", synthesis.draw(analysis, "draft", 300, frame="original"), PHOTO)
    synthesis.save_style(synthesis.train_style([example]), tmp_path / "new")
    assert synthesis.load_style(tmp_path / "new").trained_against == synthesis.shapes_version() == "traced-99"
    assert not synthesis.is_outdated(tmp_path / "new")


@pytest.mark.parametrize("version", [1, None, "", "traced-1\0"])
def test_a_malformed_version_is_damage(tmp_path, version):
    arrays = dict(np.load(FOLDER / "detailed.toonstyle"))
    header = json.loads(str(arrays["header"])) | {"trained_against": version}
    np.savez(tmp_path / "odd.npz", **arrays | {"header": np.array(json.dumps(header))})
    with pytest.raises(synthesis.StyleError, match="damaged"):
        synthesis.load_style(tmp_path / "odd.npz")
