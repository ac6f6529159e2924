"""Imagining the photo behind a drawing that has none."""

from typing import NamedTuple

import cv2
import numpy as np

from synthesis.face.landmarks import OVAL, Face
from synthesis.imaging.arrays import Array, Field, Image
from synthesis.imaging.colour import to_lab, to_rgb
from synthesis.imaging.fields import blur, polygon_mask, typical
from synthesis.imaging.view import View
from synthesis.medium.palette import KNOTS

# A drawing in one colour cannot show its sitter's skin tone, so its tone is taken to stand for pale skin.
BLACK, PALE_SKIN, WHITE = 6, 70, 97
DARKEST_PAPER = 40
STROKE = 0.012  # of the face's size: anything finer is the medium and not the sitter


class Gamut(NamedTuple):
    """The colours of a drawing, in CIELAB."""

    levels: Array  # the lightness of its darkest marks, of its lit skin, and of its lightest parts
    tints: Array  # (knots, 2): its usual a* and b* at each lightness
    variety: Array  # one number: how far its colours stray from those
    flesh: Array  # one number: how far the skin's colour is from any that the paper has under black or white chalk

    @property
    def is_one_colour(self) -> bool:
        """As with any one chalk or ink, or two chalks on a toned paper."""
        return bool(self.variety < 3.5 or (self.variety < 12 and self.flesh < 3.5))


def gamut_of(lab: Field, face: Face) -> Gamut:
    colours = blur(lab, 0.004 * face.size)[::4, ::4].reshape(-1, 3)
    darkest, lightest = np.percentile(colours[:, 0], (0.5, 99.8))
    oval = polygon_mask(lab.shape, face.points[OVAL]) > 0
    skin = max(float(typical(lab[..., 0], oval, 70)), darkest + 1)
    nearness = np.exp(-np.abs(colours[:, :1] - KNOTS.clip(darkest, lightest)) / 3)
    tints = nearness.T @ colours[:, 1:] / nearness.sum(axis=0)[:, None]
    strays = [colours[:, 1 + axis] - np.interp(colours[:, 0], KNOTS, tints[:, axis]) for axis in (0, 1)]
    above = lab[: max(1, round(face.centre[1]))]
    paper, flesh = np.median(np.concatenate([above[:, :8], above[:, -8:]]), axis=(0, 1)), typical(lab, oval)[1:]
    under_chalk = np.linspace(0, 1.1, 23)[:, None] * paper[1:]
    apart = np.linalg.norm(under_chalk - flesh, axis=1).min() if paper[0] > DARKEST_PAPER else 100
    levels = np.array([darkest, skin, max(lightest, skin + 4)])
    return Gamut(levels, tints, np.percentile(np.hypot(*strays), 90), np.array(apart))


def pseudo_photo(drawing: Image, face: Face) -> Image:
    """The drawing without its strokes; if it is in one colour, then in grey and with a photo's range of tones."""
    whole = View.whole(drawing)
    view = View.of_box(whole.box, min(1, 260 / face.size))
    small, face = view.take(drawing), face.moved(view.matrix)
    guide = blur(small, STROKE * face.size / 2.5)
    for _ in range(2):
        guide = cv2.ximgproc.dtFilter(guide, small, 2 * STROKE * face.size, 40, mode=cv2.ximgproc.DTF_RF)
        small = cv2.addWeighted(small, 0.5, guide, 0.5, 0)
    lab = to_lab(blur(guide, 0.7))
    if (gamut := gamut_of(lab, face)).is_one_colour:
        lab[..., 0], lab[..., 1:] = np.interp(lab[..., 0], gamut.levels, (BLACK, PALE_SKIN, WHITE)), 0
    return whole.take(to_rgb(lab).round().astype(np.uint8), view)
