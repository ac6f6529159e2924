import itertools

import numpy as np
import pytest

import synthesis
from synthesis.training.starters import PAINTERS
from tests.synthesis.sitters import cheeks, difference, hopper, recoloured

pytestmark = pytest.mark.slow

GREY = ("ink", "pencil")


@pytest.fixture(scope="module")
def skin_tones():
    return [recoloured("skin", colour) for colour in ((36, 14, 18), (56, 16, 22), (78, 11, 16))]


def test_there_are_twelve_with_the_default_first():
    default, *others = synthesis.style_names()
    assert default == "comic"
    assert " ".join(others) == "anime cel clay doodle flat ink line paint pencil toon watercolour"


def test_no_two_look_alike_even_without_their_backdrops():
    drawings = [synthesis.draw(hopper(), style, background="#ffffff")[200:900, 300:700] for style in PAINTERS]
    assert min(difference(*pair) for pair in itertools.combinations(drawings, 2)) > 9


@pytest.mark.parametrize("style", PAINTERS)
def test_skin_keeps_its_tone(style, skin_tones):
    real = np.array([cheeks(photo) for photo in skin_tones])
    drawn = np.array([cheeks(synthesis.draw(photo, style, 768, frame="original")) for photo in skin_tones])
    if style in GREY:
        assert (np.diff(drawn[:, 0]) > 6).all()
    else:
        assert np.abs(drawn[:, 0] - real[:, 0]).max() < 6
        assert np.abs(drawn[:, 1:] - real[:, 1:]).max() < 10


def test_they_leave_room_for_more_in_ten_megabytes():
    assert sum(synthesis.find_style(name).stat().st_size for name in PAINTERS) < 8_000_000
