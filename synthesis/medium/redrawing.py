"""Texture on a picture that has more pixels than it. Enlarged, it would be a blur, so its marks are drawn again.

Each mark is smoothed along its length, and then gets a new edge where it is half as dark as at its middle. The tooth
of the paper and the streaks of a brush are made anew, in the picture's own pixels. Seen from afar, nothing changes.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from synthesis.guided.detailed.texture import PEDESTAL, RATIOS, in_bytes, textured
from synthesis.imaging.arrays import Array, Field, Image
from synthesis.imaging.fields import blur, noise, ramp
from synthesis.imaging.flow import orientation, tangents
from synthesis.imaging.view import View
from synthesis.medium.medium import ROUGHNESS, Medium

MARK_REACH, LENGTHWISE = 2, 1.6  # in the texture's pixels
FAINT = (0.02, 0.05)  # the contrast from which there is a mark to give an edge, and not only grain
PEN_LIKE = 0.25  # a library's unevenness, from which its marks are taken for solid ink, unless the artist blends
INK_PERCENTILE = 2  # of the lightness
FADED = 0.62  # A pen's line that is thinner than a pixel looks pale. It is made up to this much thinner, and darker.
ROUGH = (0.03, 0.35)  # the roughness of a medium's pens, from clean to as dry as a pencil
STREAK = np.linspace(-6, 6, 9)  # in the picture's pixels
# The tooth repeats. It has a rim that holds any streak, since OpenCV is slow to wrap round an edge.
TILE, RIM = 509, 8
TOOTH = np.pad(noise((TILE, TILE), 0.7), RIM, mode="wrap")


def finely_textured(flat: Image, canvas: View, texture: Image, view: View, medium: Medium, strength: float) -> Image:
    """`textured`, for a texture in a coarser `view`. `strength`, up to 1, eases the change in as pictures grow."""
    is_pen = medium.library is not None and medium.library.unevenness > PEN_LIKE and not medium.modelling.any()
    roughness = 0 if is_pen else float(ramp(medium.pens[:, ROUGHNESS].max(), *ROUGH))
    # A pen's texture cancels the flat tones, so only the two together show where the ink is.
    if is_pen:
        light = (textured(view.take(flat, canvas), texture, medium.ceiling) + np.float32(PEDESTAL)) / 255
    else:
        light = np.asarray(cv2.LUT(texture, RATIOS))
    result = np.empty_like(flat)
    for rows, band in Marks.of(light, view, is_pen, roughness).bands(canvas, strength):
        if is_pen:
            result[rows] = np.clip(255 * band - PEDESTAL + 0.5, 0, 255)
        else:
            result[rows] = textured(flat[rows], in_bytes(cv2.log(band.clip(RATIOS[0], np.inf))), medium.ceiling)
    return result


@dataclass(frozen=True, eq=False)
class Marks:
    """The `light` and the `levels` have twice the texture's pixels each way. The other fields are smooth."""

    view: View  # of the texture
    light: Field  # RGB, about 1 where there is no mark
    colours: Field  # how much each channel changes with the lightness
    levels: list[Field]  # the lightness, the darkest and the lightest nearby
    grain: Field  # its strength
    slant: Field  # see `orientation`
    is_pen: bool
    roughness: float  # from 0 to 1
    ink: float  # its lightness

    @classmethod
    def of(cls, light: Field, view: View, is_pen: bool, roughness: float) -> "Marks":
        lightness = cv2.cvtColor(light, cv2.COLOR_RGB2GRAY)
        own = lightness - blur(lightness, 2)
        colours = (blur((light - blur(light, 2)) * own[..., None], 2) + 1e-4) / (blur(own * own, 2) + 1e-4)[..., None]
        grain = np.sqrt(blur((lightness - blur(lightness, 0.8)) ** 2, 4))
        slant, steps = orientation(lightness, 2), 2 * (LENGTHWISE + is_pen) * np.linspace(-1, 1, 7)
        doubled = _doubled(light)
        light = np.empty_like(doubled)
        for rows, band in _finer(view).bands():
            places = _places(np.arange(band.width), np.arange(rows.start, rows.stop))
            light[rows] = _along(doubled, places, _way(band.take(slant, view)), steps)
        del doubled
        light = blur(light, 1.4 - 0.7 * max(is_pen, min(3 * roughness, 1)))  # which rounds a clean medium's dots
        lightness = cv2.cvtColor(light, cv2.COLOR_RGB2GRAY)
        disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (4 * MARK_REACH + 1,) * 2)
        darkest, lightest = (blur(extreme(lightness, disc), 1.2) for extreme in (cv2.erode, cv2.dilate))
        ink = float(np.percentile(darkest[::4, ::4], INK_PERCENTILE))
        return cls(view, light, colours, [lightness, darkest, lightest], grain, slant, is_pen, roughness, ink)

    def bands(self, canvas: View, strength: float) -> Iterator[tuple[slice, Field]]:
        """The light on each band of the canvas's rows."""
        for rows, band in canvas.bands():
            light, *levels = (band.take(field, _finer(self.view)) for field in (self.light, *self.levels))
            levels.append(band.take(self.grain, self.view))
            change = self._change(levels, self._tooth(band, rows), canvas.scale / self.view.scale)
            yield rows, light + band.take(self.colours, self.view) * cv2.merge([strength * change] * 3)

    def _tooth(self, band: View, rows: slice) -> Field:
        """Noise for a band: streaks along the marks, and in a rough medium specks too."""
        if self.is_pen:
            return np.zeros(band.shape, np.float32)
        xs, ys = np.arange(band.width) % TILE + RIM, np.arange(rows.start, rows.stop) % TILE + RIM
        specks, way = TOOTH.take(ys, axis=0).take(xs, axis=1), _way(band.take(self.slant, self.view))
        # Averaging has made long streaks faint.
        streaks = _along(TOOTH, _places(xs, ys), way, STREAK) * np.sqrt(1 + 4 * cv2.magnitude(*cv2.split(way)))
        return np.asarray(streaks + 0.6 * self.roughness * (specks - streaks))

    def _change(self, levels: list[Field], tooth: Field, zoom: float) -> Field:
        """What is added to the enlarged lightness."""
        (lightness, darkest, lightest, grain), rough = levels, self.roughness
        lightest = lightest.clip(RATIOS[0], np.inf)
        contrast = (lightest - darkest).clip(1e-4, np.inf)
        depth = (lightest - lightness) / contrast
        share = np.clip(contrast / np.maximum(lightest - self.ink, 1e-4), FADED, 1) if self.is_pen else np.float32(1)
        edge = np.exp2(-share * share)  # A line with a bell's profile keeps its weight if it ends at this depth.
        inked = np.clip((depth - edge + 0.3 * rough * tooth) * zoom * (1.3 - 0.3 * rough) + 0.5, 0, 1)
        sharp = lightest - inked * contrast / share
        grain = np.minimum((1.2 + 2.5 * rough) * grain, (0.007 + 0.055 * rough) * lightness)
        return np.asarray((sharp - lightness) * ramp(contrast / lightest, *FAINT) * (1 - 0.15 * rough) + grain * tooth)


def _finer(view: View) -> View:
    return View.of_box(view.box, 2 * view.scale)


def _places(xs: Array, ys: Array) -> Field:
    return cv2.merge(np.meshgrid(xs.astype(np.float32), ys.astype(np.float32)))


def _doubled(field: Field) -> Field:
    return cv2.resize(field, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)


def _way(slant: Field) -> Field:
    """Along the marks, and as long as their direction is clear: up to 1."""
    return np.asarray(tangents(slant) * cv2.merge([ramp(cv2.magnitude(*cv2.split(slant)), 0.3, 0.8)] * 2))


def _along(field: Field, places: Field, way: Field, steps: Array) -> Field:
    """The mean of the field at these steps along the way from each place."""
    total = np.zeros((*way.shape[:2], *field.shape[2:]), np.float32)
    for step in steps:
        total += cv2.remap(field, cv2.scaleAdd(way, step, places), None, cv2.INTER_LINEAR, None, cv2.BORDER_REFLECT)
    return total / np.float32(len(steps))
