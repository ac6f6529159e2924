"""From a file's own colour space to the sRGB that a viewer shows."""

from io import BytesIO

import numpy as np
from PIL import Image, ImageCms

from toonsite.photos import cicp

SRGB = ImageCms.createProfile("sRGB")
# What nearly every phone's profile amounts to.
SRGB_CODES, DISPLAY_P3_CODES = bytes([1, 13]), bytes([12, 13])
# Every mixture of 18 levels of red, green and blue.
SWATCHES = (15 * np.indices((18, 18, 18), np.uint8)).T.reshape(1, -1, 3)


def to_srgb(image: Image.Image, icc_profile: bytes | None, cicp_codes: bytes = b"") -> Image.Image:
    """RGB, or RGBA when some pixel is really transparent. `image` has 8 bits a channel."""
    if image.mode not in ("LA", "RGBA"):
        return _convert(image, icc_profile or b"", cicp_codes)
    alpha = image.getchannel("A")
    colour = _convert(image.convert(image.mode.removesuffix("A")), icc_profile or b"", cicp_codes)
    if alpha.getextrema() == (255, 255):
        return colour
    colour.putalpha(alpha)
    return _without_hidden_colour(colour)


def is_srgb(icc_profile: bytes) -> bool:
    """Whether an RGB picture with this profile, or with none, can stay as it is."""
    return not icc_profile or _codes_for(icc_profile) == SRGB_CODES


def _convert(image: Image.Image, icc_profile: bytes, cicp_codes: bytes) -> Image.Image:
    codes = cicp_codes
    if icc_profile:
        codes = _codes_for(icc_profile) if image.mode == "RGB" else cicp.hdr_codes_in(icc_profile)
    if codes:
        return cicp.to_srgb(_apply_profile(image, b""), codes)
    return _apply_profile(image, icc_profile)


def _apply_profile(image: Image.Image, icc_profile: bytes) -> Image.Image:
    if icc_profile:
        try:
            return ImageCms.buildTransform(BytesIO(icc_profile), SRGB, image.mode, "RGB").apply(image)
        except ImageCms.PyCMSError:
            pass  # Viewers, too, ignore a profile that is broken or made for another kind of pixel.
    return image if image.mode == "RGB" else image.convert("RGB")


def _codes_for(icc_profile: bytes) -> bytes:
    """Those that say the same, if any do. Applying a profile takes four times as long as decoding."""
    if codes := cicp.hdr_codes_in(icc_profile):
        return codes
    applied = np.asarray(_apply_profile(Image.fromarray(SWATCHES), icc_profile), int)
    for codes in (SRGB_CODES, DISPLAY_P3_CODES):
        if np.abs(applied - np.asarray(cicp.to_srgb(Image.fromarray(SWATCHES), codes))).max() <= 1:
            return codes
    return b""


def _without_hidden_colour(image: Image.Image) -> Image.Image:
    # An eraser often only zeroes the alpha. Multiplying by it and dividing again keeps just what can be seen.
    visible = image.convert("RGBa").convert("RGBA")
    visible.paste((255, 255, 255, 0), mask=image.getchannel("A").point([255] + [0] * 255))
    return visible
