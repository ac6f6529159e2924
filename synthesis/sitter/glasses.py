"""The glasses that a sitter wears, in colours that are free of glints and of the skin that bleeds into them."""

from dataclasses import dataclass

import cv2
import numpy as np

from synthesis.face.glasses import Glasses
from synthesis.face.glasses.rims import ANGLES, Band
from synthesis.face.landmarks import EYES
from synthesis.imaging.arrays import Array, Mask
from synthesis.imaging.curves import normals
from synthesis.imaging.fields import percentile_of, sample
from synthesis.sitter.crop import Sitter
from synthesis.sitter.head import Head

UPPER, LOWER = np.sin(ANGLES) < -0.25, np.sin(ANGLES) > 0.25
BLACK = 11  # as dark as a fill can be with its ink still showing


@dataclass(frozen=True, eq=False)
class WornGlasses:
    frame: Glasses
    upper_colour: Array  # of the frame
    lower_colour: Array
    lens_colours: tuple[Array, Array] | None  # of the upper and lower parts, if the lenses are dark


def measure_glasses(head: Head, frame: Glasses) -> WornGlasses:
    upper, lower = (_frame_colour(head, frame.rims, half) for half in (UPPER, LOWER))
    lenses = _lens_colours(head, frame.rims) if has_dark_lenses(head.sitter, frame) else None
    return WornGlasses(frame, upper, lower, lenses)


def has_dark_lenses(sitter: Sitter, frame: Glasses) -> bool:
    # Eyes under a cover are left out, and clear lenses would show the gap.
    irises = sitter.face.points[[eye.iris_centre for eye in EYES]]
    return bool(frame.tinted or sample(sitter.cover, irises).min() > 0.5)


def frame_mask(frame: Glasses | None, shape: tuple[int, ...], margin: float) -> Mask:
    """The rims, bridge and arms, and `margin` pixels on either side of them."""
    mask = np.zeros(shape, np.float32)
    for bands, closed in ((frame.rims, True), (frame.bridges + frame.arms, False)) if frame else ():
        for band in bands:
            width = round(float(percentile_of(band.widths, 80)) + 2 * margin)
            cv2.polylines(mask, [band.points.round().astype(np.int32)], closed, 1, max(width, 1))
    return mask


def _frame_colour(head: Head, rims: list[Band], part: Array) -> Array:
    """Of the part of the rims that a boolean selection picks."""
    points = np.concatenate([rim.points[part] for rim in rims])
    across = np.concatenate([(normals(rim.points) * (rim.widths[:, None] / 2 + 2))[part] for rim in rims])
    seen, inside, outside = sample(head.maps.lab, np.array([points, points + across, points - across]))
    # Where it stands out most, a frame is least mixed with what lies behind it.
    contrast = seen[:, 0] - (inside[:, 0] + outside[:, 0]) / 2
    contrast *= 1 if percentile_of(contrast, 40) > 0 else -1
    return _flat_colour(head, *percentile_of(seen[contrast >= percentile_of(contrast, 40)], 50))


def _lens_colours(head: Head, rims: list[Band]) -> tuple[Array, Array]:
    """Of the upper and lower parts, the same for both lenses."""
    reach = np.linspace(0.25, 0.75, 5)[:, None, None]
    inside = [rim.points.mean(axis=0) * (1 - reach) + rim.points * reach for rim in rims]
    seen = sample(head.maps.lab, np.concatenate(inside))
    whole, lower = (_tint(head, part.reshape(-1, 3)) for part in (seen, seen[:, LOWER]))
    lower[0] = np.clip(lower[0], whole[0] + 5, whole[0] + 12)
    return whole, lower


def _tint(head: Head, seen: Array) -> Array:
    """Shadows and glints both wash colour out, so it is taken from the more vivid samples."""
    chroma = np.hypot(seen[:, 1], seen[:, 2])
    a, b = np.median(seen[chroma >= np.median(chroma), 1:], axis=0)
    return _flat_colour(head, np.median(seen[:, 0]), a, b)


def _flat_colour(head: Head, lightness: float, a: float, b: float) -> Array:
    # A faint tint is the skin's, on something black or silver.
    vivid = np.interp(np.hypot(a, b), (8, 24), (0.5, 1.1))
    return head.colour(max(lightness, BLACK), a * vivid, b * vivid)
