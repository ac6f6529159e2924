"""The colour of a sitter's skin."""

import numpy as np

from synthesis.face.landmarks import CHEEKS, Face
from synthesis.imaging.arrays import Array, Field, Mask
from synthesis.imaging.fields import box_round, disc_mask, typical
from synthesis.sitter.crop import Sitter
from synthesis.sitter.maps import ImageMaps

DARKEST_SKIN, PALEST_SKIN = 27, 85
# In L*, by lightness. Dark cheeks shine, and the drawing adds highlights of its own.
LIFT = ((38, 55), (-1, 0.9))
# Where drawn skin of every tone lies in CIELAB, by its lightness. Hues are in degrees, from pink to olive.
SKIN_LIGHTNESS = (20, 35, 55, 68, 78, 90)
PINKEST, YELLOWEST = (46, 46, 43, 38, 38, 42), 64
LEAST_CHROMA = (10, 16, 21, 20, 18, 13)
MOST_CHROMA = (20, 27, 28, 26, 23, 18)
USUAL_HUE = 58


def measure_skin(sitter: Sitter, maps: ImageMaps, bare_face: Mask) -> tuple[Array, Array]:
    """In CIELAB: as the sitter's image shows it, and as it would be by day."""
    seen = cheek_colour(maps.lab, sitter.face, bare_face)
    lightness, a, b = sitter.appearance.skin
    lightness = np.clip(lightness + np.interp(lightness, *LIFT), DARKEST_SKIN, PALEST_SKIN)
    daylight = natural_skin(np.array([lightness, a, b]))
    return seen, daylight * np.array([1, 0, 0], np.float32) if sitter.light.monochrome else daylight


def cheek_colour(picture: Field, face: Face, skin: Mask) -> Array:
    """The colour of the cheeks; when one is in shadow, mostly that of the other."""
    radius = face.size * 0.045
    near = box_round(disc_mask(skin.shape, face.points[CHEEKS], radius) > 0)
    corner = (near[1].start, near[0].start)
    part, within = np.ascontiguousarray(picture[near]), skin[near]
    cheeks = [
        disc_mask(within.shape, face.points[side] - corner, radius) * within > 0.5 for side in (CHEEKS[:3], CHEEKS[3:])
    ]
    seen = [typical(part, cheek) for cheek in cheeks if cheek.sum() > 50] or [typical(picture, skin > 0.5)]
    dim, bright = min(seen, key=np.sum), max(seen, key=np.sum)
    return np.asarray(bright + (dim - bright) * np.interp(dim[0] / max(bright[0], 1), (0.7, 0.9), (0, 0.5)))


def natural_skin(lab: Array) -> Array:
    """The nearest colour that skin has by day, at the same lightness."""
    lightness, colour = lab[0], complex(*lab[1:])
    pinkest, least, most = (np.interp(lightness, SKIN_LIGHTNESS, each) for each in (PINKEST, LEAST_CHROMA, MOST_CHROMA))
    # A faint colour's hue is mostly the camera's, so what it lacks is added in the usual hue.
    colour += max(0, least - abs(colour)) * np.exp(1j * np.radians(USUAL_HUE))
    hue, chroma = np.radians(np.clip(np.angle(colour, deg=True), pinkest, YELLOWEST)), np.clip(abs(colour), least, most)
    return np.array([lightness, chroma * np.cos(hue), chroma * np.sin(hue)], np.float32)
