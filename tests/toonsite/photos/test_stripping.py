"""A JPEG that is kept without compressing it again has the same pixels, and nothing else."""

from io import BytesIO

import numpy as np
import pytest
import skimage.data
from PIL import ExifTags, Image, ImageCms

from tests.toonsite.pictures import CAMERA, encoded, exif_with_location
from toonsite.photos.decoding import read_photo
from toonsite.photos.errors import DamagedImageError
from toonsite.photos.models import Photo
from toonsite.photos.stripping import stripped_jpeg

PHOTO = skimage.data.astronaut()[:200, 100:350]
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
SECRET = CAMERA.encode()


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("kind", [{}, {"restart_marker_rows": 1}, {"optimize": True, "subsampling": "4:4:4"}])
def test_it_keeps_the_pixels_and_the_way_up_alone(orientation, kind):
    exif = exif_with_location()
    exif[ExifTags.Base.Orientation] = orientation
    content = encoded(PHOTO, "JPEG", exif=exif, xmp=SECRET, comment=SECRET, icc_profile=SRGB, **kind).read()
    unknown = b"\xff\xeb" + (2 + len(SECRET)).to_bytes(2) + SECRET
    second_picture = encoded(PHOTO[::-1], "JPEG", comment=SECRET).read()
    upload = BytesIO(content[:2] + unknown + content[2:] + second_picture + SECRET)

    stripped = stripped_jpeg(upload)
    assert np.array_equal(read_photo(BytesIO(stripped)), read_photo(upload))
    assert SECRET not in stripped
    image = Image.open(BytesIO(stripped))
    assert [name for name, _ in image.applist] == ["APP1"] * (orientation > 1)
    assert dict(image.getexif()) == ({ExifTags.Base.Orientation: orientation} if orientation > 1 else {})


OTHERS = {
    "a PNG": lambda: encoded(PHOTO, "PNG"),
    "progressive": lambda: encoded(PHOTO, "JPEG", progressive=True),
    "too large": lambda: encoded(np.tile(PHOTO[:16], (1, 17, 1)), "JPEG"),
    "CMYK": lambda: encoded(Image.fromarray(PHOTO).convert("CMYK"), "JPEG"),
    "not YCbCr": lambda: encoded(PHOTO, "JPEG", keep_rgb=True),
    "in other colours": lambda: encoded(
        PHOTO, "JPEG", icc_profile=SRGB.replace(b"rXYZ", b"?XYZ").replace(b"gXYZ", b"rXYZ").replace(b"?XYZ", b"gXYZ")
    ),
    "with no sure end": lambda: BytesIO(encoded(PHOTO, "JPEG").read()[:-2] + SECRET),
    "padded": lambda: BytesIO(encoded(PHOTO, "JPEG").read()[:-2] + bytes(100_000) + b"\xff\xd9"),
}


@pytest.mark.parametrize("kind", OTHERS)
def test_any_other_photo_is_left_to_be_rebuilt(kind):
    assert stripped_jpeg(OTHERS[kind]()) is None
    assert read_photo(OTHERS[kind]()).size


def test_the_site_draws_from_the_pixels_that_the_command_would(stored_files):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    upload = encoded(np.tile(PHOTO, (6, 8, 1)), "JPEG", exif=exif)
    photo = Photo.from_upload(upload)
    assert np.array_equal(photo.pixels(), read_photo(upload))
    preview = np.asarray(Image.open(photo.preview), int)
    assert np.abs(preview - np.asarray(Image.fromarray(photo.pixels()).resize((288, 480)))).mean() < 5


def test_one_that_is_closed_early_is_still_refused(stored_files):
    content = encoded(np.tile(PHOTO, (8, 16, 1)), "JPEG").read()
    with pytest.raises(DamagedImageError):
        Photo.from_upload(BytesIO(content[: len(content) * 9 // 10] + b"\xff\xd9"))
    assert not stored_files()
