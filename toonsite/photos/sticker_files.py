"""Stickers as the chat apps want them. Each is RGBA, and already has its size and margin."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

import numpy as np
from PIL import Image

from synthesis import Image as Pixels
from toonsite.photos.encoding import to_png

MOST_STILL_BYTES, MOST_LOOP_BYTES = 100_000, 500_000
QUALITIES = (90, 75, 50, 25, 0)


def still(pixels: Pixels) -> bytes:
    return _webp_within(MOST_STILL_BYTES, Image.fromarray(pixels))


def small(pixels: Pixels, side: int) -> bytes:
    """A PNG."""
    return to_png(np.asarray(Image.fromarray(pixels).resize((side, side), Image.Resampling.HAMMING)))


def loop(frames: Sequence[tuple[Pixels, int]]) -> bytes:
    """Each frame comes with its milliseconds."""
    first, *rest = (Image.fromarray(pixels) for pixels, _ in frames)
    durations = [milliseconds for _, milliseconds in frames]
    return _webp_within(MOST_LOOP_BYTES, first, save_all=True, append_images=rest, duration=durations, loop=0)


def _webp_within(most_bytes: int, image: Image.Image, **options: Any) -> bytes:
    """At the best quality that fits."""
    for quality in QUALITIES:
        image.save(file := BytesIO(), "WEBP", quality=quality, method=0, **options)
        if file.tell() <= most_bytes:
            break
    return file.getvalue()
