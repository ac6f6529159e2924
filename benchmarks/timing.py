"""The yardstick of speed, and photos to time with."""

import time
from collections.abc import Callable
from functools import partial
from io import BytesIO

import cv2
import numpy as np
import PIL.ExifTags
import PIL.Image

from synthesis.imaging.arrays import Image
from toonsite.photos import shapes

SIZE = 1024
GRAIN = 3  # levels out of 255
# For each row of a table, its figure on each photo or run.
Figures = dict[str, list[float]]


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def yardstick(photo: Image) -> float:
    """The CPU time of `cv2.stylization` on the photo at 1024 px, on one thread."""
    cv2.setNumThreads(1)
    return cpu_seconds(partial(cv2.stylization, shapes.resized(photo, SIZE)))


def as_from_a_phone(photo: Image, megapixels: int, icc_profile: bytes = b"") -> bytes:
    """A JPEG on its side, and with grain: an enlarged photo is smooth, and would decode too quickly."""
    height, width = photo.shape[:2]
    pixels = shapes.resized(photo, round(max(height, width) * (megapixels * 10**6 / (height * width)) ** 0.5))
    grain = GRAIN * np.random.default_rng(0).standard_normal((*pixels.shape[:2], 1), np.float32)
    exif, file = PIL.Image.Exif(), BytesIO()
    exif[PIL.ExifTags.Base.Orientation] = 6
    PIL.Image.fromarray(np.rot90((pixels + grain).clip(0, 255).astype(np.uint8))).save(
        file, "JPEG", quality=92, exif=exif, icc_profile=icc_profile
    )
    return file.getvalue()
