"""Small image files, made on the spot."""

import struct
from io import BytesIO

import numpy as np
import pillow_heif
from PIL import ExifTags, Image, ImageCms

# Four flat quarters, so that any turn or flip shows, and lossy formats keep the colours.
QUARTERS = np.array([[(200, 40, 40), (40, 160, 60)], [(50, 70, 200), (230, 220, 190)]], np.uint8)
UPRIGHT = QUARTERS.repeat(32, axis=0).repeat(48, axis=1)
CAMERA = "Tell-tale Camera Co"


def encoded(image=UPRIGHT, file_format="PNG", **options):
    if isinstance(image, np.ndarray):
        image = Image.fromarray(image)
    file = BytesIO()
    image.save(file, file_format, **options)
    file.seek(0)
    file.name = "photo"
    return file


def display_p3_profile() -> bytes:
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    primaries = {
        b"rXYZ": (0.51512, 0.2412, -0.00105),
        b"gXYZ": (0.29198, 0.69225, 0.04189),
        b"bXYZ": (0.1571, 0.06657, 0.78407),
    }
    for tag, colour in primaries.items():
        [start] = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, start + 8, *(round(2**16 * each) for each in colour))
    return bytes(profile)


def exif_with_location():
    exif = Image.Exif()
    exif[ExifTags.Base.Make] = CAMERA
    exif.get_ifd(ExifTags.IFD.GPSInfo).update(
        {ExifTags.GPS.GPSLatitudeRef: "N", ExifTags.GPS.GPSLatitude: (51.0, 30.0, 0.0)}
    )
    return exif


def assert_looks_like(pixels, expected=UPRIGHT):
    assert pixels.dtype == np.uint8
    assert pixels.shape == expected.shape
    assert np.abs(pixels.astype(int) - expected).mean() < 4


def as_heic(pixels=UPRIGHT, mode="RGB", **options):
    """A mode such as "RGB;16" makes a 10-bit file."""
    file = BytesIO()
    pillow_heif.from_bytes(mode, pixels.shape[1::-1], pixels.tobytes()).save(file, quality=90, **options)
    return file
