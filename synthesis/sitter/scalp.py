"""Mending the parser's masks on the crown, where it may see hair on a bald head."""

from dataclasses import replace

import cv2
import numpy as np

from synthesis.face.landmarks import FOREHEAD, NOSE_ROOT, Face
from synthesis.imaging.arrays import Array, Field, Mask, Points
from synthesis.imaging.fields import blur_within, percentile_of, ramp, sample
from synthesis.sitter.crop import Sitter
from synthesis.sitter.maps import ImageMaps

CROWN = np.radians(np.linspace(-25, 25, 9))  # from straight up
# Hair on the crown is a rim if it is thinner than this, in pixels, by how far its tone is from the skin's.
RIM_BY_CONTRAST = ((0.3, 0.8), (19, 8))
BARE, TAPERED = np.radians(32), np.radians(68)  # A rim goes wholly up to the first angle, and partly up to the second.
LARGEST_PATCH = 2200  # pixels; more is a hat


def bare_crown(sitter: Sitter, hair: Mask, skin: Mask, tone: Field) -> Mask | None:
    """Where what passes for hair is scalp, if anywhere. The hair at the temples is left to end in points."""
    face, person = sitter.face, sitter.person
    centre, up = face.points[NOSE_ROOT], np.radians(face.roll) - np.pi / 2
    rays = _rays(face)
    inside = sample(person, rays) * (rays[..., 1] >= 0)
    on_hair, on_skin, tones = sample(hair, rays) * inside, sample(skin, rays) * inside, sample(tone, rays)
    thickness, covered = (float(percentile_of(each.sum(axis=1), 50)) for each in (on_hair, inside - on_skin))
    if on_hair.sum() < 1 or on_skin.sum() < 1:
        return None
    contrast = abs(np.average(tones, weights=on_hair) - np.average(tones, weights=on_skin))
    # Coils are worn so short that a thin layer of them is a full head of hair.
    is_coiled = sitter.appearance.hair_texture == "coiled"
    if max(thickness, covered - 3) > (RIM_BY_CONTRAST[1][-1] if is_coiled else np.interp(contrast, *RIM_BY_CONTRAST)):
        return None
    above = np.s_[: max(int(centre[1] + 0.3 * face.size), 1)]
    x, y = np.arange(hair.shape[1]) - centre[0], np.arange(len(hair[above]))[:, None] - centre[1]
    cosine, sine = np.cos(up), np.sin(up)
    ahead, across = (
        (x * a).astype(np.float32) + (y * b).astype(np.float32) for a, b in ((cosine, sine), (-sine, cosine))
    )
    aside = cv2.phase(ahead, np.abs(across))
    from_skin = cv2.distanceTransform((skin[above] < 0.5).view(np.uint8), cv2.DIST_L2, 3)
    bare = np.zeros_like(hair)
    bare[above] = ramp((2 * thickness + 14) * ramp(aside, TAPERED, BARE) ** 2 - from_skin, 0, 3)
    return bare


def _rays(face: Face) -> Points:
    """(rays, steps, 2): from the forehead out through the crown, a pixel at a time."""
    angles = np.radians(face.roll) - np.pi / 2 + CROWN
    reach = np.arange(0.25 * face.size, face.size, dtype=np.float32)
    return np.asarray(
        face.points[NOSE_ROOT] + np.stack([np.cos(angles), np.sin(angles)], axis=1)[:, None] * reach[:, None]
    )


def smoothed_over(maps: ImageMaps, rim: Mask, skin: Mask) -> ImageMaps:
    """With the tone of the nearest skin on the rim, which would otherwise be drawn as shadows and creases."""
    tone = blur_within(maps.tone, skin * (1 - rim), 14)
    return replace(maps, tone=maps.tone + (tone - maps.tone) * rim, valleys=maps.valleys * (1 - rim))


def without_patches(things: Array, face: Face) -> Array:
    """A mask of bytes, less its small pieces above the brows, which are gloss on the scalp."""
    contours, _ = cv2.findContours(things, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    brows = (face.points[FOREHEAD, 1] + face.points[NOSE_ROOT, 1]) / 2
    patches = [each for each in contours if each[..., 1].max() < brows and cv2.contourArea(each) < LARGEST_PATCH]
    return cv2.drawContours(things.copy(), patches, -1, 0, cv2.FILLED)
