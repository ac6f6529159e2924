from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageCms

from tests.toonsite.pictures import UPRIGHT, assert_looks_like, display_p3_profile, encoded
from toonsite.photos.decoding import read_photo


def profile_with_red_and_blue_swapped():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return profile.replace(b"rXYZ", b"----").replace(b"bXYZ", b"rXYZ").replace(b"----", b"bXYZ")


def with_alpha(pixels, alpha):
    return np.dstack([pixels, np.broadcast_to(np.uint8(alpha), pixels.shape[:2])])


@pytest.mark.parametrize("file_format", ["JPEG", "PNG", "WEBP", "AVIF", "TIFF"])
def test_a_colour_profile_is_applied(file_format):
    file = encoded(UPRIGHT[..., ::-1], file_format, icc_profile=profile_with_red_and_blue_swapped())
    assert_looks_like(read_photo(file))


def test_a_profile_is_applied_to_a_transparent_picture():
    file = encoded(with_alpha(UPRIGHT[..., ::-1], 200), icc_profile=profile_with_red_and_blue_swapped())
    assert_looks_like(read_photo(file), with_alpha(UPRIGHT, 200))


def test_a_phones_display_p3_comes_out_as_its_profile_says():
    profile = display_p3_profile()
    pixels = np.random.default_rng(0).integers(0, 256, (100, 100, 3), np.uint8)
    expected = ImageCms.profileToProfile(Image.fromarray(pixels), BytesIO(profile), ImageCms.createProfile("sRGB"))
    assert np.abs(read_photo(encoded(pixels, icc_profile=profile)) - np.asarray(expected, int)).max() <= 1


def test_a_broken_profile_is_ignored():
    assert_looks_like(read_photo(encoded(icc_profile=b"not a profile")))


def test_a_colour_profile_on_a_grey_picture_is_ignored():
    file = encoded(UPRIGHT[..., 0], icc_profile=profile_with_red_and_blue_swapped())
    assert_looks_like(read_photo(file), UPRIGHT[..., [0, 0, 0]])


@pytest.mark.parametrize(("mode", "file_format"), [("CMYK", "JPEG"), ("CMYK", "TIFF"), ("LAB", "TIFF")])
def test_print_colours_become_rgb(mode, file_format):
    assert_looks_like(read_photo(encoded(Image.fromarray(UPRIGHT).convert(mode), file_format)))


@pytest.mark.parametrize(
    ("values", "file_format"),
    [
        (UPRIGHT[..., 0].astype("<u2") * 257, "PNG"),
        ((UPRIGHT[..., 0].astype("<u2") * 257).astype(">u2"), "TIFF"),
        (UPRIGHT[..., 0].astype(np.float32) / 255, "TIFF"),
    ],
)
def test_deep_grey_is_scaled_and_not_clipped(values, file_format):
    assert np.array_equal(read_photo(encoded(values, file_format)), UPRIGHT[..., [0, 0, 0]])


def test_an_alpha_channel_that_hides_nothing_is_dropped():
    assert np.array_equal(read_photo(encoded(with_alpha(UPRIGHT, 255))), UPRIGHT)


def test_colour_under_transparent_pixels_is_forgotten():
    erased = with_alpha(UPRIGHT, 255)
    erased[:32, :, 3] = 0
    pixels = read_photo(encoded(erased))
    assert (pixels[:32] == (255, 255, 255, 0)).all()
    assert np.array_equal(pixels[32:], erased[32:])


@pytest.mark.parametrize(
    ("image", "file_format", "clear"),
    [
        (Image.fromarray(UPRIGHT).quantize(4), "GIF", None),
        (Image.fromarray(UPRIGHT).quantize(4), "PNG", None),
        (Image.fromarray(UPRIGHT), "PNG", (200, 40, 40)),
        (Image.fromarray(UPRIGHT[..., 0]), "PNG", 200),
        (Image.fromarray(UPRIGHT[..., 0].astype(np.uint16) * 257), "PNG", 200 * 257),
    ],
)
def test_a_colour_marked_as_transparent_is_transparent(image, file_format, clear):
    pixels = read_photo(encoded(image, file_format, transparency=clear or image.getpixel((0, 0))))
    assert (pixels[:32, :48] == (255, 255, 255, 0)).all()
    assert (pixels[32:, :, 3] == 255).all()
