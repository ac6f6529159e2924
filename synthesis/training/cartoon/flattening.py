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
APART, APART_ON_PAPER, LINES_APART = 5, 20, 22  # the least between two colours of the palette
LEVEL = 2.5  # less than this between neighbours is no edge
MOST_COLOURS, FEWEST_PIXELS = 18, 24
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
    is_line = (lab[..., 0] - darkest < 1) & (cv2.morphologyEx(lab[..., 0], cv2.MORPH_CLOSE, nearby) - darkest > 8)
    is_glint = (lightest - lab[..., 0] < 1) & (lightest - cv2.morphologyEx(lab[..., 0], cv2.MORPH_OPEN, nearby) > 8)
    found = _with_colours([], lab[is_even], APART_ON_PAPER if on_paper else APART)
    colours = np.array(_with_colours(found, lab[is_line], LINES_APART * (1 + on_paper)) or [lab[0, 0]])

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
