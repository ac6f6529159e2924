"""Wide-gamut and HDR pictures, whose colour space is two code numbers of ITU-T H.273 (CICP), made into sRGB."""

import os
import struct
from collections.abc import Callable
from typing import IO

import numpy as np
from PIL import Image

from synthesis import Array

D65 = (0.3127, 0.3290)
BT709, PQ, HLG = 1, 16, 18
# The chromaticities of red, green and blue. Each set is scaled so that its own white becomes sRGB's.
PRIMARIES = {
    BT709: ((0.640, 0.330), (0.300, 0.600), (0.150, 0.060)),
    5: ((0.640, 0.330), (0.290, 0.600), (0.150, 0.060)),  # BT.601, 625 lines
    **dict.fromkeys((6, 7), ((0.630, 0.340), (0.310, 0.595), (0.155, 0.070))),  # BT.601, 525 lines
    9: ((0.708, 0.292), (0.170, 0.797), (0.131, 0.046)),  # BT.2020
    **dict.fromkeys((11, 12), ((0.680, 0.320), (0.265, 0.690), (0.150, 0.060))),  # DCI-P3 and Display P3
}
BT2020_LUMINANCE = np.array([0.2627, 0.6780, 0.0593], np.float32)
# Where BT.2408 puts the white of paper in an HDR picture, and the display that it assumes for HLG.
WHITE_NITS, HLG_PEAK_NITS, HLG_SYSTEM_GAMMA = 203, 1000, 1.2
# Light up to this share of white is kept as it is. Brighter highlights are squeezed into the rest.
KNEE = 0.6
PEAK_PERCENTILE = 99.5
LINEAR_STEPS = 2**16 - 1
BAND_ROWS = 16
PNG_SIGNATURE_BYTES, PNG_CHECKSUM_BYTES = 8, 4


def _from_srgb(signal: Array) -> Array:
    return np.where(signal <= 0.04045, signal / 12.92, ((signal + 0.055) / 1.055) ** 2.4)


def _from_pq(signal: Array) -> Array:
    root = signal ** (1 / 78.84375)
    nits = 10_000 * (np.maximum(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)) ** (1 / 0.1593017578125)
    return np.asarray(nits / WHITE_NITS)


def _from_hlg(signal: Array) -> Array:
    """The scene's light. `_on_hlg_display` turns it into a display's."""
    return np.where(signal <= 0.5, signal**2 / 3, (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12)


# Browsers show the other curves, which are those of ordinary video, as they do sRGB's.
TRANSFERS: dict[int, Callable[[Array], Array]] = {
    4: lambda signal: signal**2.2,
    5: lambda signal: signal**2.8,
    8: lambda signal: signal,
    17: lambda signal: signal**2.6,
    PQ: _from_pq,
    HLG: _from_hlg,
}
# The nearest 8-bit sRGB level to each step of light.
TO_SRGB = np.searchsorted(_from_srgb(np.arange(0.5, 255) / 255), np.linspace(0, 1, LINEAR_STEPS + 1)).astype(np.uint8)


def hdr_codes_in(icc_profile: bytes) -> bytes:
    """An ICC profile cannot describe HDR, so one for HDR carries the codes in a tag."""
    table = icc_profile[132 : 132 + 12 * int.from_bytes(icc_profile[128:132])]
    for name, start, _ in struct.iter_unpack(">4sII", table[: len(table) // 12 * 12]):
        codes = icc_profile[start + 8 : start + 10]
        if name == b"cicp" and len(codes) == 2 and codes[1] in (PQ, HLG):
            return codes
    return b""


def codes_in_png(file: IO[bytes]) -> bytes:
    """Those of its cICP chunk, which comes before the pixels. Pillow does not pass it on."""
    file.seek(PNG_SIGNATURE_BYTES)
    while len(header := file.read(8)) == 8:
        length, name = struct.unpack(">I4s", header)
        if name == b"IDAT":
            break
        if name == b"cICP" and length == 4:
            return file.read(2)
        file.seek(length + PNG_CHECKSUM_BYTES, os.SEEK_CUR)
    return b""


def to_srgb(image: Image.Image, codes: bytes) -> Image.Image:
    """`image` is RGB. Codes that are not known are taken for sRGB's."""
    primaries, transfer = PRIMARIES.get(codes[0], PRIMARIES[BT709]), codes[1]
    if primaries == PRIMARIES[BT709] and transfer not in TRANSFERS:
        return image
    import cv2  # Not every web process needs it.

    matrix = np.linalg.solve(_to_xyz(PRIMARIES[BT709]), _to_xyz(primaries))
    curve = TRANSFERS.get(transfer, _from_srgb)(np.arange(256) / 255).astype(np.float32)

    def light_of(pixels: Array) -> Array:
        """Linear, with white at 1."""
        light = cv2.LUT(pixels, curve)
        return cv2.transform(_on_hlg_display(light) if transfer == HLG else light, matrix)

    peak = 1.0
    if transfer in (PQ, HLG):
        peak = float(np.percentile(_brightest(light_of(np.asarray(image)[::4, ::4])), PEAK_PERCENTILE))
    converted = Image.new("RGB", image.size, None)
    for top in range(0, image.height, BAND_ROWS):
        box = (0, top, image.width, min(top + BAND_ROWS, image.height))
        light = _tone_mapped(light_of(np.asarray(image.crop(box))), peak)
        steps = cv2.addWeighted(light, LINEAR_STEPS, light, 0, 0, dtype=cv2.CV_16U)  # scales, rounds and clips at once
        converted.paste(Image.fromarray(cv2.LUT(steps, TO_SRGB)), box)
    return converted


def _to_xyz(primaries: tuple[tuple[float, float], ...]) -> Array:
    colours = np.array([(x, y, 1 - x - y) for x, y in (*primaries, D65)]).T
    return np.asarray(colours[:, :3] * np.linalg.solve(colours[:, :3], colours[:, 3] / D65[1]))


def _on_hlg_display(light: Array) -> Array:
    gain = HLG_PEAK_NITS / WHITE_NITS * (light @ BT2020_LUMINANCE) ** (HLG_SYSTEM_GAMMA - 1)
    return np.asarray(light * gain[..., None])


def _brightest(light: Array) -> Array:
    return np.asarray(np.maximum(np.maximum(light[..., 0], light[..., 1]), light[..., 2]))


def _tone_mapped(light: Array, peak: float) -> Array:
    """Extended Reinhard above the knee, so that `peak` becomes white. One gain for all three channels keeps the hue."""
    if peak <= 1:
        return light
    level = np.maximum(_brightest(light), KNEE)
    over, most = (level - KNEE) / (1 - KNEE), (peak - KNEE) / (1 - KNEE)
    mapped = KNEE + (1 - KNEE) * np.minimum(over * (1 + over / most**2) / (1 + over), 1)
    return np.asarray(light * (mapped / level)[..., None])
