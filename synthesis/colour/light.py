"""Undoing bad light, so that skin is drawn as it would look by day."""

from dataclasses import dataclass

import cv2
import numpy as np

from synthesis.arrays import Array, Field, Image, Mask
from synthesis.colour import finishing
from synthesis.colour.spaces import from_linear, to_lab, to_linear, to_rgb
from synthesis.face.landmarks import CHEEKS, EYES, Face
from synthesis.fields import disc_mask, polygon_mask, typical

# Where daylit skin of every tone lies in CIELAB: hue in degrees, and chroma by lightness.
SKIN_HUES = (42, 62)
SKIN_LIGHTNESS = (20, 35, 55, 75, 90)
SKIN_LEAST_CHROMA = (11, 17, 21, 19, 13)
SKIN_MOST_CHROMA = (20, 29, 34, 29, 19)


@dataclass(frozen=True, eq=False)
class Light:
    """The correction for one photo."""

    gains: Array  # of red, green and blue, in linear light
    monochrome: bool

    def corrected(self, image: Image) -> Image:
        if self.monochrome:
            image = finishing.grey(image)
        light = to_linear(np.arange(256))[:, None]
        # White stays white, so that a raised exposure does not burn out.
        lifted = light * self.gains / (1 + light**2 * np.maximum(self.gains - 1, 0))
        lifted = np.maximum.accumulate(lifted, axis=0)
        return cv2.LUT(image, from_linear(lifted).round().astype(np.uint8)[None])


def measure_light(image: Image, face: Face, person: Mask, skin: Mask) -> Light:
    exposure = _exposure(image, face, person, skin)
    if _is_monochrome(image):
        return Light(np.full(3, exposure), monochrome=True)
    seen = to_linear(cheek_colour(image, face, skin)) * exposure + 1e-3
    natural = to_linear(to_rgb(natural_skin(to_lab(from_linear(seen)))))
    # Skin is weak evidence of the light's colour, so clothes and hair get only part of its correction.
    balance = np.clip((natural / seen) ** 0.55, 0.75, 1.4)
    return Light(exposure * balance, monochrome=False)


def cheek_colour(picture: Field, face: Face, skin: Mask) -> Array:
    """The colour of the cheeks; when one is in shadow, mostly that of the other."""
    cheeks = [
        disc_mask(skin.shape, face.points[side], face.size * 0.045) * skin > 0.5 for side in (CHEEKS[:3], CHEEKS[3:])
    ]
    seen = [typical(picture, cheek) for cheek in cheeks if cheek.sum() > 50] or [typical(picture, skin > 0.5)]
    dim, bright = min(seen, key=np.sum), max(seen, key=np.sum)
    return np.asarray(0.8 * bright + 0.2 * dim)


def natural_skin(lab: Array) -> Array:
    """The nearest colour that skin has by day, at the same lightness."""
    lightness, a, b = lab
    turn = (np.degrees(np.arctan2(b, a)) - np.mean(SKIN_HUES) + 180) % 360 - 180
    hue = np.radians(np.clip(np.mean(SKIN_HUES) + 0.7 * turn, *SKIN_HUES))
    least, most = (np.interp(lightness, SKIN_LIGHTNESS, limit) for limit in (SKIN_LEAST_CHROMA, SKIN_MOST_CHROMA))
    chroma = np.clip(np.hypot(a, b), least, most)
    return np.array([lightness, chroma * np.cos(hue), chroma * np.sin(hue)], np.float32)


def _exposure(image: Image, face: Face, person: Mask, skin: Mask) -> float:
    """Judged by what ought to be bright, never by the skin: dark skin in good light must stay dark."""
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
    eyes = polygon_mask(grey.shape, *(face.points[eye.upper_lid + eye.lower_lid[::-1]] for eye in EYES))
    eye_whites = to_linear(typical(grey, eyes > 0, 92))
    brightest = to_linear(typical(grey, person > 0.9, 99))
    surroundings = to_linear(typical(grey, person < 0.1, 60)) if person.min() < 0.1 else 0
    lit_skin = to_linear(typical(grey, skin > 0.5, 90))
    # A bright wall proves less than a bright sitter: they may stand against the light.
    white = max(eye_whites / 0.42, brightest / 0.75, 0.9 * surroundings, lit_skin / 0.5, 0.01)
    return float(np.clip(white**-0.8, 1, 8))


def _is_monochrome(image: Image) -> bool:
    """True when colour follows from lightness alone and is faint, as in grey and sepia prints."""
    lab = to_lab(image[::6, ::6]).reshape(-1, 3)
    basis = np.vander(lab[:, 0] / 100, 5)
    unexplained = lab[:, 1:] - basis @ np.linalg.lstsq(basis, lab[:, 1:], rcond=None)[0]
    return bool(np.percentile(np.hypot(*unexplained.T), 95) < 2.6 and np.percentile(lab[:, 1], 95) < 13)
