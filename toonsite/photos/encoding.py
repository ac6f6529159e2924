"""Pixels in, a file's bytes out. Files are built from bare pixels, so no metadata can reach them."""

import struct
import zlib
from collections.abc import Sequence
from io import BytesIO
from typing import Any

import numpy as np
from PIL import Image

from synthesis import Image as Pixels
from toonsite.photos.shrinking import fitted

PREVIEW_SIDE = 480
PRINT_DPI = 300
PNG_HEADER = 33  # bytes, to the end of the IHDR chunk


def to_png(pixels: Pixels | Image.Image) -> bytes:
    """OpenCV's encoder takes half the time of Pillow's. Harder compression saves little on textured drawings."""
    import cv2  # The web process seldom needs it.

    image = np.asarray(_from_pixels(pixels))
    order = cv2.COLOR_RGBA2BGRA if has_alpha(image) else cv2.COLOR_RGB2BGR
    return with_resolution(cv2.imencode(".png", cv2.cvtColor(image, order))[1].tobytes())


def with_resolution(png: bytes) -> bytes:
    """Marked with the resolution for print, which OpenCV cannot write, and which older stored drawings lack."""
    if png.startswith(b"pHYs", PNG_HEADER + 4):
        return png
    per_metre = round(PRINT_DPI / 0.0254)
    chunk = b"pHYs" + struct.pack(">IIB", per_metre, per_metre, 1)
    return png[:PNG_HEADER] + struct.pack(">I13sI", 9, chunk, zlib.crc32(chunk)) + png[PNG_HEADER:]


def to_jpeg(pixels: Pixels | Image.Image, **options: Any) -> bytes:
    """What is transparent becomes white."""
    image = _from_pixels(pixels)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    return _encode(image, "JPEG", quality=95, subsampling="4:4:4", **options)


def to_webp(pixels: Pixels) -> bytes:
    return _encode(_from_pixels(pixels), "WEBP", quality=92, method=2)


def to_display(pixels: Pixels) -> tuple[bytes, str]:
    """The file that is quickest to get onto a screen, and its suffix."""
    if has_alpha(pixels):
        return _encode(_from_pixels(pixels), "WEBP", quality=88, method=0), ".webp"
    return _encode(_from_pixels(pixels), "JPEG", quality=88, subsampling="4:4:4"), ".jpg"


def to_gif(frames: Sequence[Pixels], milliseconds: Sequence[int]) -> bytes:
    """RGB frames, played in a loop."""
    first, *rest = (_from_pixels(frame).quantize(method=Image.Quantize.FASTOCTREE) for frame in frames)
    return _encode(first, "GIF", save_all=True, append_images=rest, duration=list(milliseconds), loop=0)


def to_preview(pixels: Pixels | Image.Image) -> bytes:
    """A small WebP."""
    image = _from_pixels(pixels)
    small = image.resize(fitted(image.size, PREVIEW_SIDE), reducing_gap=1)
    return _encode(small, "WEBP", quality=85, method=2)


def has_alpha(pixels: Pixels) -> bool:
    return bool(pixels.shape[2] == 4)


def _from_pixels(pixels: Pixels | Image.Image) -> Image.Image:
    """An image must come from `read_image`, which has left its metadata and its hidden colours behind."""
    if isinstance(pixels, Image.Image):
        return pixels
    if has_alpha(pixels):
        # A cut-out must not carry the room that it was cut from.
        pixels = pixels.copy()
        pixels[pixels[..., 3] == 0] = (255, 255, 255, 0)
    return Image.fromarray(pixels)


def _encode(image: Image.Image, file_format: str, **options: Any) -> bytes:
    buffer = BytesIO()
    image.save(buffer, file_format, **options)
    return buffer.getvalue()
