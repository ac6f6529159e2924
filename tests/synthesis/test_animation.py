from itertools import pairwise

import numpy as np
import pytest

import synthesis
from synthesis.animation import Morph
from synthesis.pipeline import scene_of
from tests.synthesis.sitters import astronaut, difference


@pytest.mark.parametrize("choices", [{}, {"caricature": 2, "turn": 15}, {"caricature": 1, "frame": "original"}])
def test_it_goes_from_the_photo_to_the_drawing_in_small_steps(choices):
    analysis = synthesis.Analysis(astronaut()[:640])
    frames = synthesis.animate(analysis, "cel", 200, **choices)
    assert np.array_equal(frames[0], synthesis.framed_photo(analysis, "cel", 200, **choices))
    assert np.array_equal(frames[-1], synthesis.draw(analysis, "cel", 200, **choices))
    assert max(difference(*pair) for pair in pairwise(frames)) < difference(frames[0], frames[-1]) / 3


def test_photo_and_caricature_stay_in_register_so_that_nothing_is_seen_double():
    analysis, choices = synthesis.Analysis(astronaut()), {"caricature": 2, "zoom": 1.3, "turn": 10}
    before, *_, after = synthesis.animate(analysis, "photo", 256, **choices)
    morph = Morph(scene_of(analysis, synthesis.Options("photo", **choices)), 256, after.shape)
    middle = np.s_[50:-50, 50:-50]
    halfway = difference(morph.warped(before, 0.5)[middle], morph.warped(after, -0.5)[middle])
    assert halfway < difference(before[middle], after[middle]) / 5


def test_a_transparent_drawing_ends_on_white():
    frames = synthesis.animate(astronaut(), "photo", 64, background="transparent")
    assert {frame.shape for frame in frames} == {(64, 64, 3)}
    assert frames[-1][0, 0].tolist() == [255, 255, 255]
