"""Undoing bad light, so that a sitter is drawn as they would look by day.

A network says what colour the skin has by day, and how likely the photo is to mislead (face/parsing/judging.py). A
photo that seems well lit is left as it is. Any other gets the exposure that takes the cheeks to that colour, as far as
light could explain, and hair and clothes follow. A grey or faintly toned photo gives a grey drawing.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

import cv2
import numpy as np

from synthesis.face.parsing.cues import Cues
from synthesis.face.parsing.judging import Judgement
from synthesis.imaging.arrays import Array, Image
from synthesis.imaging.colour import from_linear, grey, to_lab, to_linear, to_rgb
from synthesis.imaging.fields import percentile_of, ramp

TRUSTED, DISTRUSTED = 0.3, 0.65  # the network's doubts between which the photo's colour gives way to its own
LEAST_EXPOSURE, MOST_EXPOSURE = 0.45, 40
DARKENING_BY_SKIN = ((56, 64), (1, 0.35))  # the share of it that is applied, by L*
BRIGHTEST_EYE_WHITE = 0.55  # in linear light: eyes that would be brighter than this were not in so deep a shade
FAINT_CAST, PLAIN_CAST = 0.05, 0.2  # in log units. A faint one may be the sitter's own colouring.
CAST_UNDONE = 0.7  # Too little leaves a warmth, but too much turns fair hair grey.
LEAST_GAIN = 0.7  # What is burnt out cannot be brought back, so the picture is darkened less than the skin.
# In log units: how far a face's exposure may differ from its group's by error alone, and by shade alone.
MISJUDGED, SHADED = 0.7, 1.4


@dataclass(frozen=True, eq=False)
class Light:
    """The correction for one photo, in linear light."""

    NUMBERS: ClassVar = 9  # in `to_array`

    exposure: float
    balance: Array  # gains of red, green and blue, which undo the light's colour
    black: float  # the photo's darkest level, which stays as it is
    white: Array  # its brightest, which is not burnt out
    monochrome: bool

    def corrected(self, image: Image) -> Image:
        gains = max(self.exposure, LEAST_GAIN) * self.balance
        light = to_linear(np.arange(256))[:, None]
        veil = self.black * max(0, 1 - 1 / self.exposure)
        light = light - veil * light / (light + veil + 1e-9)
        white = np.minimum(np.maximum((self.white * self.balance).max() / self.balance, 1 / gains), 1)
        lifted = light * gains / (1 + light * (gains - 1 / white))
        table = from_linear(lifted).round().astype(np.uint8)
        return cv2.LUT(grey(image) if self.monochrome else image, table[None])

    def to_array(self) -> Array:
        return np.array([self.exposure, *self.balance, self.black, *self.white, self.monochrome])

    @classmethod
    def from_array(cls, numbers: Array) -> "Light":
        return cls(float(numbers[0]), numbers[1:4], float(numbers[4]), numbers[5:8], bool(numbers[8]))


def measure_light(image: Image, cues: Cues, judgement: Judgement) -> tuple[Light, Array]:
    """The correction, and the cheeks' colour by day in CIELAB."""
    colours, seen = image[::6, ::6], to_lab(cues.cheeks).astype(float)
    monochrome = _is_monochrome(colours)
    cast = judgement.cast * (not monochrome)
    cast_share = ramp(np.hypot(*cast), FAINT_CAST, PLAIN_CAST)
    of_lightness, of_colour = ramp(judgement.doubts, TRUSTED, DISTRUSTED)
    # Light of a plain colour is seldom of the right strength.
    of_lightness = max(of_lightness, cast_share * of_colour)
    # Fair skin in bright light looks as it should. Darkened to the studio's level, it would be dusky.
    if seen[0] > judgement.skin[0]:
        of_lightness = of_lightness * np.interp(judgement.skin[0], *DARKENING_BY_SKIN)
    skin = seen + (judgement.skin - seen) * (of_lightness, of_colour, of_colour)

    most = np.clip(BRIGHTEST_EYE_WHITE / (to_linear(cues.eye_white) + 1e-6), 1, MOST_EXPOSURE)
    exposure = float(np.clip(_luminance(skin[0]) / _luminance(seen[0]), LEAST_EXPOSURE, most))
    skin[0] = exposed_lightness(seen[0], exposure)
    balance = np.exp(-CAST_UNDONE * cast_share * np.array([cast[0], 0, cast[1]]))
    balance *= _luminance(seen[0]) / _luminance(to_lab(from_linear(to_linear(cues.cheeks) * balance))[0])
    black, white = (to_linear(percentile_of(colours.reshape(-1, 3)[::3], rank)).astype(float) for rank in (0.5, 98))
    return Light(exposure, balance, float(black.min()), white, monochrome), skin


def shared_light(lights: Sequence[Light], sizes: Sequence[float]) -> list[Light]:
    """One light for a group, so that darker people stay darker. Only someone far from the rest keeps their own.

    Each face counts by its area, since small ones in the background are hard to judge and stand in another light.
    """
    exposures, weights = np.log([light.exposure for light in lights]), np.square(sizes)
    order = np.argsort(exposures)
    median = np.interp(weights.sum() / 2, np.cumsum(weights[order]) - weights[order] / 2, exposures[order])
    apart = exposures - median
    exposures -= apart * ramp(np.abs(apart), SHADED, MISJUDGED)
    common = replace(
        lights[0],
        balance=np.exp(np.average([np.log(light.balance) for light in lights], axis=0, weights=weights)),
        black=min(light.black for light in lights),
        white=np.max([light.white for light in lights], axis=0),
    )
    monochrome = all(light.monochrome for light in lights)
    return [replace(common, exposure=float(exposure), monochrome=monochrome) for exposure in np.exp(exposures)]


def exposed_lightness(lightness: float, exposure: float) -> float:
    """The L* of the same thing in so many times the light."""
    return float(to_lab(from_linear(np.full(3, _luminance(lightness) * exposure)))[0])


def _luminance(lightness: float) -> float:
    return float(to_linear(to_rgb(np.array([max(lightness, 1), 0, 0]))[1]))


def _is_monochrome(colours: Image) -> bool:
    """True when colour follows from lightness alone, as in sepia prints, or when nothing is as red as skin."""
    lab = to_lab(colours.reshape(-1, 3)[::3])
    basis = np.vander(lab[:, 0] / 100, 5)
    unexplained = lab[:, 1:] - basis @ np.linalg.lstsq(basis, lab[:, 1:], rcond=None)[0]
    spread, redness = percentile_of(np.hypot(*unexplained.T), 95), percentile_of(lab[:, 1], 97)
    return bool((spread < 1.8 and redness < 13) or (spread < 6 and redness < 1.8))
