"""An ordinary JPEG's compressed pixels, with nothing of the file around them. Compressing again would only lose some.

What is kept is listed, so a kind of metadata that is unknown here cannot get through.
"""

import os
import struct
from typing import IO

from PIL import ExifTags, Image, JpegImagePlugin

from synthesis.options import MAX_SIZE
from toonsite.photos import formats, jpeg
from toonsite.photos.colour import is_srgb
from toonsite.photos.decoding import UPRIGHT

START_OF_IMAGE, EXIF = b"\xff\xd8", b"\xff\xe1"
# A sequential frame's size, its tables, and how often it restarts.
NEEDED = (b"\xff\xc0", b"\xff\xc1", b"\xff\xc4", b"\xff\xdb", b"\xff\xdd")
# With these numbers for its colours, a decoder takes them for YCbCr without being told.
YCBCR = [1, 2, 3]


def stripped_jpeg(file: IO[bytes]) -> bytes | None:
    """A file that says only which way is up, and in which `read_photo` finds the same pixels. It may be damaged.

    None unless this is a JPEG in one scan that needs neither shrinking nor a change of colour.
    """
    if file.seek(0, os.SEEK_END) > formats.MAX_BYTES:
        return None
    file.seek(0)
    if (start := file.read(len(START_OF_IMAGE))) != START_OF_IMAGE:
        return None
    try:
        return _stripped(jpeg.find_scans(start + file.read()))
    except Exception:  # Decoding it will tell what is wrong, if anything is.
        return None


def _stripped(scans: jpeg.Scans) -> bytes | None:
    if scans.count > 1 or not scans.has_end_marker:
        return None
    image = JpegImagePlugin.JpegImageFile(scans.as_file())
    if max(image.size) > MAX_SIZE or image.info.get("progressive") or not _is_in_usual_colours(image):
        return None
    kept, place = [START_OF_IMAGE, _way_up(image)], len(START_OF_IMAGE)
    while (marker := scans.content[place : place + 2]) != jpeg.START_OF_SCAN:
        end = place + 2 + struct.unpack_from(">H", scans.content, place + 2)[0]
        if marker in NEEDED:
            kept.append(scans.content[place:end])
        elif not b"\xff\xe0" <= marker <= b"\xff\xef" and marker != b"\xff\xfe":  # an application's, or a comment
            return None
        place = end
    scan = scans.content[place:]
    # One that takes over a byte a pixel is stored in less room by compressing it again.
    return b"".join([*kept, scan, jpeg.END_OF_IMAGE]) if len(scan) <= image.width * image.height else None


def _is_in_usual_colours(image: JpegImagePlugin.JpegImageFile) -> bool:
    is_ycbcr = [number for number, *_ in image.layer] == YCBCR and image.info.get("adobe_transform", 1) == 1
    return is_ycbcr and is_srgb(image.info.get("icc_profile") or b"")


def _way_up(image: Image.Image) -> bytes:
    if (orientation := image.getexif().get(ExifTags.Base.Orientation)) not in UPRIGHT:
        return b""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = int(orientation)
    content = exif.tobytes()
    return EXIF + struct.pack(">H", 2 + len(content)) + content
