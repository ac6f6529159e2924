"""Measuring a beard or stubble."""

from dataclasses import dataclass

import cv2
import numpy as np

from synthesis.imaging.arrays import Array, Field
from synthesis.imaging.fields import blur, blur_mask, blur_within, ramp, typical
from synthesis.sitter.hair_colour import by_daylight, middle_tone
from synthesis.sitter.head import Head
from synthesis.sitter.maps import tone_of

# Of the parser's beard mask.
STUBBLE, FULL = 0.2, 0.77
# The fainter it is, the more pixels it must cover: a faint patch on the lip is the shadow of the nose or of a smile.
SMALLEST_BY_THICKNESS = ((0.33, 0.5, 0.65), (5000, 2500, 900))
# Skin keeps its saturation in shade, and loses it under grey whiskers. As shares of the cheeks' saturation:
GREY_SATURATION = ((0, 1), (0.44, 0.66))  # by how grey the scalp is
# And of their lightness, since black whiskers have no saturation either. Between the two is salt and pepper.
GREY_LIGHTNESS, WHITE_LIGHTNESS = 0.6, 0.95
GREY_WITHOUT_COLOUR = 0.85  # in a black-and-white photo, where lightness is all there is to go by
PALEST_SKIN = 66  # in L*; beside paler skin, even white whiskers are the darker
DARK_WHISKERS = (0.1, 0.6)  # ranks of lightness; the rest is skin that shows through
WHITE = 60  # in L*
SOLID, GREY_COVER = 0.62, 1.0
MIDDLE, EVENED_BY_YAW = [0, 17, 200], ((8, 22), (0.6, 0))  # landmarks above and below the lips; degrees


@dataclass(frozen=True, eq=False)
class Beard:
    growth: Field  # above `STUBBLE` wherever there are whiskers
    is_full: bool
    colour: Array  # of the whiskers alone by daylight, however much skin shows between them
    cover: Field  # about how much of the skin they hide; above `SOLID`, they are drawn as hair

    @property
    def lightness(self) -> float:
        return float(self.colour[0])

    @property
    def is_white(self) -> bool:
        return bool(self.lightness > WHITE and np.hypot(*self.colour[1:]) < 10)


def measure_beard(head: Head) -> Beard | None:
    growth = blur_mask(head.sitter.beard, 3)
    grown = growth > STUBBLE
    if not grown.any():
        return None
    thickness = float(typical(growth, grown, 80))
    if grown.sum() < np.interp(thickness, *SMALLEST_BY_THICKNESS, left=np.inf):
        return None
    colour, is_grey = _colour(
        head, head.maps.lab.reshape(-1, 3)[np.flatnonzero(growth > 0.75 * thickness)[::3]], thickness > FULL
    )
    colour = colour * (1, 0, 0) if head.sitter.light.monochrome else colour
    even = growth / thickness
    # Grey stubble is a veil, unless it is white, which a veil would turn pink.
    grey = GREY_COVER * even if thickness > FULL or colour[0] > WHITE else 0.8 * growth
    cover = _evened(head, grey if is_grey else _dark_cover(head, even if thickness > FULL else growth, colour))
    return Beard(growth, thickness > FULL, head.hair_colour if head.corrections.hair else colour, cover)


def _colour(head: Head, pixels: Array, is_full: bool) -> tuple[Array, bool]:
    """And whether they are grey or white."""
    lit, dark = middle_tone(pixels), middle_tone(pixels, DARK_WHISKERS)
    paler = lit[0] / np.clip(head.seen_skin[0], 1, PALEST_SKIN)
    faded = np.percentile(_saturation(pixels[pixels[:, 0] >= dark[0]]), 22) / max(_saturation(head.seen_skin), 0.01)
    is_grey = paler > GREY_LIGHTNESS and faded < np.interp(head.sitter.appearance.grey_hair, *GREY_SATURATION)
    if head.sitter.light.monochrome:
        is_grey = is_full and paler > GREY_WITHOUT_COLOUR
    if is_grey:
        colour = by_daylight(lit, 1)
        colour[0] = np.interp(paler, (0.75, WHITE_LIGHTNESS), (min(lit[0] + 9, colour[0]), colour[0]))
        return colour, True
    own = by_daylight(dark * (1, 0.75, 0.85), 0)
    # Through stubble the camera sees mostly skin, so the scalp is the better guide.
    from_scalp = (0.15 if is_full else 0.7) * (head.hair_colour[0] < own[0] + 8)
    return own + from_scalp * (head.hair_colour - own), False


def _dark_cover(head: Head, growth: Field, colour: Array) -> Field:
    """The parser says roughly where whiskers grow; the photo says where they are thick."""
    skin = blur_within(head.maps.tone, head.bare * head.oval * (growth < STUBBLE), 30)
    contrast = max(float(tone_of(head.daylight_skin[0]) - tone_of(colour[0])), 0.6)
    darkness = ramp(skin - blur(head.maps.tone, 1.6), 0.1, contrast)
    near = ramp(np.maximum(growth, 1.6 * blur_mask(growth, 10)), 0.1, 0.45)
    return np.asarray(growth * (0.4 + 0.25 * ramp(growth, 0.55, 0.85)) + 0.5 * darkness * near)


def _evened(head: Head, cover: Field) -> Field:
    """Side light hides half of a beard, so each side of a face that looks ahead borrows from the other."""
    share = np.interp(abs(head.sitter.face.yaw), *EVENED_BY_YAW)
    across, middle = head.axes[0], head.points[MIDDLE].mean(axis=0)
    mirror = np.column_stack([np.eye(2) - 2 * np.outer(across, across), 2 * (middle @ across) * across])
    other = cv2.warpAffine(cover, mirror, cover.shape[::-1]) * (head.skin > 0) * (1 - head.sitter.cover)
    return np.asarray(cover + share * np.maximum(other - cover, 0.5 * (other - cover)), np.float32)


def _saturation(lab: Array) -> Array:
    return np.asarray(np.hypot(lab[..., 1], lab[..., 2]) / (lab[..., 0] + 16))
