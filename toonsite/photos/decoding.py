"""A photo file in, the pixels that a viewer shows out. Needs no Django.

An ICC profile or a stated gamut is converted to sRGB, and a broken profile is ignored. So is an HDR gain map, which
leaves the ordinary picture. The colour under transparent pixels is erased, and an alpha channel that hides nothing is
dropped. Of several frames it takes the first, a HEIC's primary image, or a TIFF's first that is not a thumbnail.
"""

import os
import warnings
from pathlib import Path
from typing import IO

import numpy as np
from PIL import ExifTags, Image, TiffImagePlugin

from synthesis import Image as Pixels
from synthesis.options import MAX_SIZE
from toonsite.photos import cicp, formats, heif, jpeg, tiff
from toonsite.photos.colour import to_srgb
from toonsite.photos.errors import (
    DamagedImageError,
    EmptyFileError,
    NotAnImageError,
    PhotoError,
    RawFileError,
    TooLargeError,
)
from toonsite.photos.shrinking import fitted, shrink

# Some of Pillow's readers allocate while opening, before our check. Its own guard refuses at twice this figure.
Image.MAX_IMAGE_PIXELS = formats.MAX_MEGAPIXELS * 10**6 // 2
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)
# One file's damaged metadata could put thousands of lines in the log.
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.")

# A JPEG decodes at a half, a quarter or an eighth of its size. A little under MAX_SIZE lets a phone's
# 16,320 px take the next step down.
JPEG_DRAFT_SIDE = 4000
BAND_ROWS = 64

UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
SIDEWAYS = {UPRIGHT[orientation] for orientation in (5, 6, 7, 8)}  # rows come from columns
BACKWARDS = {UPRIGHT[orientation] for orientation in (3, 4, 7, 8)}  # the first row comes from the last of them
Turn = Image.Transpose | None


def read_photo(source: str | os.PathLike[str] | IO[bytes]) -> Pixels:
    """Upright sRGB `uint8` pixels, at most 4096 on a side: RGBA if any pixel is transparent, otherwise RGB.

    `source` is a path or a seekable binary file. Raises `PhotoError` for what the file holds, and `OSError` when a
    path cannot be opened.
    """
    if isinstance(source, str | os.PathLike):
        with Path(source).open("rb") as file:
            return read_photo(file)
    return _as_array(*_read(source, MAX_SIZE))


def read_image(file: IO[bytes], longest_side: int = MAX_SIZE) -> Image.Image:
    """The same pixels in an image that holds nothing else, for encoding them again without a trip through NumPy."""
    image, turn = _read(file, longest_side)
    image = image.copy() if turn is None else image.transpose(turn)  # neither is tied to the file or its format
    image.info = {}
    return image


def _read(file: IO[bytes], longest_side: int) -> tuple[Image.Image, Turn]:
    """The picture, and what sets it upright."""
    _check_bytes(file.seek(0, os.SEEK_END))
    file_format = _recognise(file)
    try:
        return _decode(file, file_format, longest_side)
    except (PhotoError, MemoryError, ImportError):
        raise
    except Image.DecompressionBombError:
        raise formats.too_many_pixels(file_format) from None
    except Exception as error:  # The decoders report damage as almost any type of exception.
        raise DamagedImageError(
            f"the {file_format.name} file is truncated or damaged; copy or export the photo again"
        ) from error


def _check_bytes(count: int) -> None:
    if count == 0:
        raise EmptyFileError
    if count > formats.MAX_BYTES:
        raise TooLargeError(f"the file is too large: the limit is {formats.MAX_MEGABYTES} MB; save a smaller copy")


def _recognise(file: IO[bytes]) -> formats.Format:
    file.seek(0)
    signature = file.read(formats.SIGNATURE_LENGTH)
    file_format = formats.format_starting_with(signature)
    if formats.RAW_SIGNATURE.match(signature) or (file_format == formats.TIFF and tiff.is_raw(file)):
        raise RawFileError
    if not file_format:
        raise NotAnImageError(f"the file is not an image in a supported format; use {formats.FORMAT_NAMES}")
    return file_format


def _decode(file: IO[bytes], file_format: formats.Format, longest_side: int) -> tuple[Image.Image, Turn]:
    file.seek(0)
    codes = b""
    if file_format in (formats.AVIF, formats.HEIC):
        image, codes = heif.decode(file, file_format, longest_side)
    else:
        image = _load_jpeg(file, longest_side) if file_format == formats.JPEG else _load(file, file_format)
    turn, icc_profile = _turn_upright(image), image.info.get("icc_profile")
    if image.format == "PNG" and (codes := cicp.codes_in_png(file)) and codes[0] in cicp.PRIMARIES:
        icc_profile = None  # A PNG's profile is only for readers that do not know the codes.
    # Rebinding the name frees the full-size picture before the next copy is made.
    image = shrink(image, longest_side)
    return to_srgb(image, icc_profile, codes), turn


def _load(file: IO[bytes], file_format: formats.Format) -> Image.Image:
    image = Image.open(file, formats=[file_format.plugin])
    if isinstance(image, TiffImagePlugin.TiffImageFile):
        tiff.skip_thumbnails(image)
    formats.check_size(image.size, file_format, tiff.tile_pixels(image))
    image.load()
    return image


def _load_jpeg(file: IO[bytes], longest_side: int) -> Image.Image:
    scans = jpeg.find_scans(file.read())
    image = Image.open(scans.as_file(), formats=["JPEG"])
    formats.check_size(image.size, formats.format_of(image, scans.count))
    image.draft(None, draft_size := fitted(image.size, min(longest_side, JPEG_DRAFT_SIDE)))
    image.load()
    scans.check_whole(image, draft_size)
    return image


def _as_array(image: Image.Image, turn: Turn) -> Pixels:
    """Turned and copied by bands that fit the processor's cache. `np.array` would make three copies of the whole."""
    height, width = image.size if turn in SIDEWAYS else image.size[::-1]
    pixels = np.empty((height, width, len(image.mode)), np.uint8)
    for top in range(0, height, BAND_ROWS):
        bottom = min(top + BAND_ROWS, height)
        start, end = (height - bottom, height - top) if turn in BACKWARDS else (top, bottom)
        band = image.crop((start, 0, end, width) if turn in SIDEWAYS else (0, start, width, end))
        pixels[top:bottom] = np.asarray(band if turn is None else band.transpose(turn))
    return pixels


def _turn_upright(image: Image.Image) -> Turn:
    try:
        return UPRIGHT.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:  # Damaged metadata is no reason to refuse good pixels.
        return None
