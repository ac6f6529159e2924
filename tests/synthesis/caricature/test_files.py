import json
from contextlib import suppress

import numpy as np
import pytest

from synthesis import StyleError, train_artist
from synthesis.caricature.files import load_artist, open_artist, save_artist
from synthesis.caricature.methods import PREDICTING, movement_for
from synthesis.styles.catalogue import find_style
from tests.synthesis.caricature.made_up import face_with

ARTIST = train_artist([], {"support": "3", "personal": "2"}, known=open_artist("autotoon").pairs[:10])


@pytest.fixture
def file(tmp_path):
    save_artist(ARTIST, tmp_path / "mine.toonartist")
    return tmp_path / "mine.toonartist"


def rewrite(file, name, change):
    with np.load(file) as archive:
        arrays = dict(archive)
    arrays[name] = change(arrays[name])
    with file.open("wb") as opened:
        np.savez(opened, **arrays)


def test_nothing_is_lost_on_the_round_trip(file):
    loaded = load_artist(file)
    assert (loaded.names, loaded.settings) == (ARTIST.names, ARTIST.settings)
    assert np.array_equal(movement_for(loaded, face_with()), movement_for(ARTIST, face_with()))


def test_damage_gives_a_style_error_or_an_artist_that_works(file):
    whole, random = file.read_bytes(), np.random.default_rng(0)
    for _ in range(150):
        damaged = np.frombuffer(whole, np.uint8).copy()
        damaged[random.integers(-400, 400, 2)] = random.integers(256, size=2)  # the headers are at the ends
        file.write_bytes(damaged[: random.choice([len(whole), random.integers(len(whole))], p=(0.9, 0.1))].tobytes())
        with suppress(StyleError):
            assert np.array_equal(load_artist(file).movements, ARTIST.movements)


def test_odd_coordinates_give_a_style_error_or_finite_movements(file):
    random = np.random.default_rng(0)

    def spoiled(values):
        values.flat[random.integers(values.size, size=random.choice([1, 5000]))] = random.choice([0, 1e-40, 900, -9e5])
        return values

    for _ in range(40):
        save_artist(ARTIST, file)
        rewrite(file, random.choice(["points", "depths", "drawn"]), spoiled)
        with suppress(StyleError):
            artist = load_artist(file)
            assert all(np.isfinite(movement_for(artist, face_with(), method)).all() for method in PREDICTING)


@pytest.mark.parametrize("name", ["points", "depths", "drawn"])
@pytest.mark.parametrize("change", [lambda a: a[1:], lambda a: a[:, 1:], lambda a: a * np.nan, lambda a: a.astype(str)])
def test_every_array_is_checked(file, name, change):
    rewrite(file, name, change)
    with pytest.raises(StyleError, match="damaged"):
        load_artist(file)


@pytest.mark.parametrize(
    "change",
    [{"names": "0123456789"}, {"names": [0] * 10}, {"settings": {"support": 1.5}}, {"settings": []}, {"version": 2}],
)
def test_the_header_is_checked(file, change):
    rewrite(file, "header", lambda header: np.array(json.dumps(json.loads(str(header)) | change)))
    with pytest.raises(StyleError):
        load_artist(file)


@pytest.mark.parametrize("name", ["nobody", find_style("cel")])
def test_what_is_not_an_artist_is_refused(name):
    with pytest.raises(StyleError, match="no artist"):
        open_artist(name)
