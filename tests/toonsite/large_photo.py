"""A photo that a browser reduces before sending it."""

import numpy as np
import skimage.data
from PIL import ExifTags, Image

from synthesis.options import MAX_SIZE
from tests.toonsite.pictures import display_p3_profile
from toonsite.photos.decoding import read_photo


def save_large_photo(path):
    """On its side, in Display P3, and with the grain that makes a real one heavy."""
    pixels = np.asarray(Image.fromarray(skimage.data.astronaut()[:, 96:416]).resize((3250, 5200)))
    grain = np.random.default_rng(0).integers(0, 7, (*pixels.shape[:2], 1), np.uint8)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    sideways = Image.fromarray(np.rot90(np.minimum(pixels, 249) + grain))
    sideways.save(path, "JPEG", quality=99, exif=exif, icc_profile=display_p3_profile())
    return path


def assert_as_the_site_would_reduce(sent, original):
    """`sent` is a file, and `original` a path."""
    assert max(Image.open(sent).size) == MAX_SIZE
    found, expected = read_photo(sent), read_photo(original)
    assert found.shape == expected.shape
    difference = found.astype(np.int16) - expected
    assert np.abs(difference).mean() < 3 and np.abs(difference[::4, ::4].mean(axis=(0, 1))).max() < 0.75
