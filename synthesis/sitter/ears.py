"""Measuring the ears. The mesh has none, so they are the skin that bulges out beside it."""

from dataclasses import dataclass

import numpy as np
from scipy.ndimage import gaussian_filter1d, median_filter

from synthesis.imaging.arrays import Array, Points
from synthesis.imaging.curves import smoothed, snapped
from synthesis.imaging.fields import percentile_of, sample
from synthesis.sitter.head import Head

# The edge of the face from the temple to the jaw, on the left and on the right, and where an ear usually lies on it.
EDGES = {-1: [21, 162, 127, 234, 93, 132, 58, 172], 1: [251, 389, 356, 454, 323, 361, 288, 397]}
USUAL_TOP, USUAL_LOBE = 2, 5
# Lengths are in pixels.
STEP = 2  # between the rows in which the skin is followed outwards
FARTHEST = 64  # Skin that reaches farther is a hand or a shoulder.
NARROWEST, SHORTEST, LONGEST = 5, 36, 92
WIDEST_BY_TURN = ((0, 35), (28, 42))
TOP_DOUBT, LOBE_DOUBT = 20, 17  # how far from its usual place an end may well be
TURNED_AWAY = 13  # degrees, from which the head hides an ear
EDGE_POINTS = 24


@dataclass(frozen=True, eq=False)
class Ear:
    side: int  # -1 on the left of the picture, 1 on the right
    root: Points  # where it joins the head, from the top down
    rim: Points  # its outer edge, level with each point of the root
    reach: float  # how far it sticks out

    @property
    def top(self) -> Array:
        return np.asarray(self.root[0])

    @property
    def lobe(self) -> Array:
        """The lowest point."""
        return np.asarray((self.root[-1] + self.rim[-2]) / 2)


def measure_ears(head: Head) -> list[Ear]:
    """Those that show."""
    ears = [_ear(head, side) for side in EDGES if side * head.sitter.face.yaw < TURNED_AWAY]
    return [ear for ear in ears if ear]


def _ear(head: Head, side: int) -> Ear | None:
    outwards, down = side * head.axes[0], head.axes[1]
    edge = snapped(head.curve(EDGES[side], 48), head.maps.tone, 6, 5, faint=0.02, to_edge=True)
    levels = np.arange(edge[0] @ down, edge[-1] @ down, STEP)
    if len(levels) * STEP < LONGEST:
        return None
    cheek = np.interp(levels, edge @ down, edge @ outwards)
    rows = levels[:, None] * down + cheek[:, None] * outwards
    places = rows[:, None] + np.arange(FARTHEST)[:, None] * outwards
    skin = (sample(head.skin, places) > 0) & (sample(head.sitter.cover, places) < 0.6)
    # Past the photo's edge, sampling repeats the last pixel.
    (height, width), x, y = head.skin.shape, places[..., 0], places[..., 1]
    skin &= (np.minimum(x, y) >= 0) & (x < width) & (y < height)
    reach = median_filter((skin * np.arange(FARTHEST)).max(axis=1), 3).astype(np.float32)

    usual_top, usual_lobe = head.points[EDGES[side]][[USUAL_TOP, USUAL_LOBE]] @ down - (6, 3)
    widening = gaussian_filter1d(reach, 1.5, order=1)
    top = int(np.argmax((widening + 0.1) * np.exp(-0.5 * ((levels - usual_top) / TOP_DOUBT) ** 2)))
    length = levels - levels[top]
    likely = np.exp(-0.5 * ((levels - usual_lobe) / LOBE_DOUBT) ** 2) * (length > SHORTEST) * (length < LONGEST)
    lobe = int(np.argmax((0.3 - widening).clip(0.01) * likely))
    top, lobe = max(top - 1, 0), min(lobe + 1, len(levels) - 1)
    if lobe <= top:
        return None
    # A cheek that is wider than the mesh reaches as far above and below.
    beside = min(reach[max(top - 8, 0) : top + 1].min(), reach[lobe : lobe + 6].min())
    own = reach[top : lobe + 1]
    bulge = percentile_of(own, 70) - max(beside, 0.5 * (reach[max(top - 3, 0)] + reach[lobe : lobe + 4].min()))
    if bulge < NARROWEST or percentile_of(own, 50) > FARTHEST - 4 or skin[top:lobe].sum() < 0.55 * own.sum():
        return None

    widest = np.interp(-side * head.sitter.face.yaw, *WIDEST_BY_TURN)
    inset = max(beside * 0.7, percentile_of(own, 80) - widest, 0)
    along = np.linspace(top, lobe, EDGE_POINTS)
    root = np.stack([np.interp(along, np.arange(len(rows)), axis) for axis in rows.T], axis=1) + inset * outwards
    root = smoothed(root, 3)
    widths = np.interp(along, np.arange(len(rows)), gaussian_filter1d(reach, 1)) - inset
    widths = np.clip(widths, 1, widest + 4)
    return Ear(side, root, (root + widths[:, None] * outwards).astype(np.float32), float(percentile_of(widths, 85)))
