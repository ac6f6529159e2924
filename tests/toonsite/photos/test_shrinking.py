import numpy as np
from PIL import Image

from toonsite.photos.shrinking import fitted, shrink


def test_the_bands_leave_no_seams():
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 256, (2311, 1500, 3), np.uint8))
    small = shrink(noise, 700)
    in_one_go = noise.resize(small.size, Image.Resampling.BICUBIC)
    assert small.size == (454, 700)
    assert np.abs(np.asarray(small, int) - np.asarray(in_one_go)).max() <= 1


def test_hidden_colour_does_not_bleed_into_visible_pixels():
    stripes = np.full((400, 400, 4), (0, 0, 255, 255), np.uint8)
    stripes[:, ::2] = (255, 0, 0, 0)
    assert np.asarray(shrink(Image.fromarray(stripes), 100))[..., 0].max() == 0


def test_a_picture_is_never_enlarged_or_reduced_to_nothing():
    assert fitted((30, 20), 100) == (30, 20)
    assert fitted((60_000, 1), 100) == (100, 1)
