"""A drawing as a few flat colours, with its paper's shadows and grain taken out."""

from dataclasses import dataclass

import cv2
import numpy as np

from synthesis.imaging.arrays import Array, Field, Image
from synthesis.imaging.colour import to_lab
from synthesis.imaging.fields import blur, blur_within
from synthesis.imaging.spline import pixel_grid

# In CIELAB.
PAPER_LIGHTNESS, PAPER_CHROMA, UNEVEN = 45, 24, 0.7
APART, ROUGH_APART, LINES_APART = 5, 20, 22  # the least between two colours of the palette
LEVEL, EXACT = 2.5, 0.3  # Less than the first between neighbours is no edge, and less than the second no noise.
FAINT = 8  # the least by which a line or a glint stands out
MOST_COLOURS, FEWEST_PIXELS, SMALL = 18, 24, 21  # the last in pixels across
LIKE_PAPER, PALEST_BLACK = 0.8, 0.25  # as shares of its brightness


@dataclass(frozen=True, eq=False)
class Flat:
    """Each pixel is a mixture of two colours, so that edges are known to a fraction of a pixel."""

    colours: Array  # (count, 3), in CIELAB
    first: Array  # the number of the colour that has the larger share
    second: Array
    share: Field
    error: Field  # how far the drawing is from that mixture

    def coverage(self, numbers: list[int]) -> Field:
        wanted = np.isin(np.arange(len(self.colours)), numbers).astype(np.float32)
        return np.asarray(wanted[self.first] * self.share + wanted[self.second] * (1 - self.share))

    def commonest(self, where: Array) -> int | None:
        return int(np.bincount(self.first[where]).argmax()) if where.any() else None

    def at(self, *place: Array | slice) -> "Flat":
        return Flat(self.colours, self.first[place], self.second[place], self.share[place], self.error[place])


def is_on_paper(picture: Image, ground: Array) -> bool:
    """Whether it is a scan or a photo. The ground of an export is exactly even."""
    if ground.sum() < FEWEST_PIXELS:
        return False
    lab = to_lab(picture[ground][::7])
    lightness, a, b = np.median(lab, axis=0)
    unevenness = np.median(np.abs(lab[:, 0] - lightness))
    return bool(lightness > PAPER_LIGHTNESS and np.hypot(a, b) < PAPER_CHROMA and unevenness > UNEVEN / 2)


def whitened(picture: Image, ground: Array, reach: float) -> Image:
    """As if evenly lit, in black on white paper. `reach` is how far, in pixels, the light is taken to be the same."""
    smooth = cv2.bilateralFilter(picture, 7, 30, 2).astype(np.float32)
    x, y = cv2.split(pixel_grid(ground.shape) / max(ground.shape))
    terms = np.dstack([np.ones_like(x), x, y, x * x, x * y, y * y])
    light = terms @ np.linalg.lstsq(terms[ground][::23], smooth[ground][::23])[0]
    # A hand's shadow is no parabola, so the light is then read from all the paper that shows.
    for _ in range(2):
        paper = ((smooth / np.maximum(light, 1)).min(axis=2) > LIKE_PAPER).astype(np.float32)
        known = np.minimum(20 * blur(paper, reach), 1)[..., None]
        light = known * blur_within(smooth, paper, reach) + (1 - known) * light
    shares = smooth / np.maximum(light, 1)
    black = min(np.percentile(shares.max(axis=2), 0.3), PALEST_BLACK)
    return np.asarray(np.clip(264 * (shares - black) / (1 - black), 0, 255).astype(np.uint8))


def flatten(picture: Image, softness: float, on_paper: bool) -> Flat:
    """`softness` is the width of an edge, in pixels."""
    lab = to_lab(picture)
    window = np.ones((2 * round(softness) + 1,) * 2, np.uint8)
    nearby = np.ones((2 * len(window) + 1,) * 2, np.uint8)
    darkest, lightest = cv2.erode(lab[..., 0], window), cv2.dilate(lab[..., 0], window)
    # A pixel on an edge is a mixture, and is neither the darkest nor the lightest of its neighbours.
    is_even = lightest - darkest < LEVEL * (1 + on_paper)
    is_line = (lab[..., 0] - darkest < 1) & (cv2.morphologyEx(lab[..., 0], cv2.MORPH_CLOSE, nearby) - darkest > FAINT)
    is_glint = (lightest - lab[..., 0] < 1) & (lightest - cv2.morphologyEx(lab[..., 0], cv2.MORPH_OPEN, nearby) > FAINT)
    # Grain and a JPEG's ripples would pass for shades, so those are believed only where there are none.
    is_exact = cv2.morphologyEx(lab, cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8)).max(axis=2) < EXACT
    found = _with_colours([], lab[is_exact & (not on_paper)], APART)
    found = _with_colours(found, lab[is_even], ROUGH_APART)
    found = _with_colours(found, lab[is_line], LINES_APART * (1 + on_paper)) or [lab[0, 0]]
    colours = np.array(_with_colours(found, _faint_marks(lab, lab[..., 0] - darkest < 1, np.array(found)), FAINT))

    light, red, yellow = cv2.split(lab)
    distances = np.stack([cv2.magnitude(cv2.magnitude(light - c[0], red - c[1]), yellow - c[2]) for c in colours])
    nearest = np.where(is_even | is_line | is_glint, distances.argmin(axis=0), -1)
    # So it takes a colour that is pure nearby, and no third that lies between the two.
    for number, distance in enumerate(distances):
        distance[cv2.dilate((nearest == number).view(np.uint8), nearby) == 0] += 1000
    first = distances.argmin(axis=0)
    np.put_along_axis(distances, first[None], 999, axis=0)
    second = distances.argmin(axis=0)
    offset, towards = lab - colours[first], colours[second] - colours[first]
    other = np.clip((offset * towards).sum(axis=2) / (np.square(towards).sum(axis=2) + 1e-3), 0, 0.5)
    error = np.linalg.norm(offset - other[..., None] * towards, axis=2)
    return Flat(colours, first.astype(np.uint8), second.astype(np.uint8), 1 - other, error)


def _faint_marks(lab: Array, is_pure: Array, colours: Array) -> Array:
    """The pixels of small marks, such as a nose, that these colours would not tell from what surrounds them."""
    around = cv2.morphologyEx(lab[..., 0], cv2.MORPH_CLOSE, np.ones((SMALL, SMALL), np.uint8))
    marks = is_pure & (around - lab[..., 0] > FAINT)
    nearest = colours[np.linalg.norm(lab[marks][:, None] - colours, axis=2).argmin(axis=1)]
    return np.asarray(lab[marks][np.abs(nearest[:, 0] - around[marks]) < FAINT / 2])


def _with_colours(colours: list[Array], pixels: Array, apart: float) -> list[Array]:
    """The commonest first."""
    cells = (np.round(pixels / (apart / 2)).astype(int) + 100) @ (1, 256, 65536)
    _, members, counts = np.unique(cells, return_inverse=True, return_counts=True)
    colours = list(colours)
    for cell in np.argsort(-counts)[: 10 * MOST_COLOURS]:
        if counts[cell] < FEWEST_PIXELS or len(colours) == MOST_COLOURS:
            break
        colour = np.median(pixels[members == cell], axis=0)
        if all(np.linalg.norm(colour - other) > apart for other in colours):
            colours.append(colour)
    return colours
