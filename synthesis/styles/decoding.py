"""Decoding the pictures in a style file, which may come from anyone. `largest` is a width and a height."""

import io
import struct

import numpy as np
from PIL import Image as Pillow
from PIL import WebPImagePlugin  # noqa: F401 (or Pillow would import every reader that it has, to find this one)

from synthesis.imaging.arrays import Array, Image

START_OF_SCAN = b"\xff\xda"
# The first chunk's name and the size, in a WebP that is one lossy picture and no more.
WEBP_START = struct.Struct("<12x4s10xHH")


def decode_jpeg(encoded: Array, largest: tuple[int, int], mode: str = "RGB") -> Image:
    if (content := encoded.tobytes()).count(START_OF_SCAN) > 1:
        raise ValueError("a picture is in several scans, which can take minutes to decode")
    with Pillow.open(io.BytesIO(content), formats=["JPEG"]) as picture:
        if np.greater(picture.size, largest).any() or picture.mode != mode:
            raise ValueError("a picture is of the wrong kind or size")
        return np.asarray(picture)


def decode_webp(encoded: Array, largest: tuple[int, int]) -> Image:
    content = encoded.tobytes()
    # Pillow sets aside a WebP's memory as it opens it, so the size is read first.
    chunk, *size = WEBP_START.unpack_from(content.ljust(WEBP_START.size))
    if chunk != b"VP8 " or np.greater(size, largest).any():
        raise ValueError("a picture is of the wrong kind or size")
    with Pillow.open(io.BytesIO(content), formats=["WEBP"]) as picture:
        return np.asarray(picture)
