"""Hats, built as a crown with a brim, a peak or a cuff, to the size of the sitter's own."""

from dataclasses import dataclass, field

import numpy as np

from synthesis.imaging.arrays import Array, Points
from synthesis.imaging.polygons import (
    NOTHING,
    Shape,
    arc,
    curve,
    hull,
    polygon,
    rectangle,
    rings,
    shifted,
    smooth,
    swollen,
)
from synthesis.shapes.readings import headwear_of
from synthesis.shapes.rigged.rig import Rig
from synthesis.sitter.headwear import Cloth

BRIMMED, WAISTED = 130, 1.045  # A wider hat has a brim, if its hull is this much larger than itself.
LOWEST_HEM, HIGHEST_HEM = -26, -36
ON_HEAD = -30  # Cloth that begins lower is a mask.
BAND, CUFF, PEAK = 7, 15, 13  # in height
CURLED, FLOPPY = -7, 12  # how far below its middle the ends of a brim are
# The right half of a crown, and the dent in it, in shares of its half width and height.
PINCHED = np.array([(0, -0.94), (0.36, -1.02), (0.72, -0.88), (0.93, -0.42), (1.03, 0.2)])
DENT = np.array([(0.3, -0.88), (0.42, -0.7), (0.38, -0.48)])
ABOVE_EARS = 2  # A hat that comes lower is pulled on, and has no peak.


@dataclass(frozen=True, eq=False)
class Hat:
    crown: Shape
    front: Shape  # the brim, peak or cuff
    band: Shape = NOTHING
    underside: Shape = NOTHING  # of the brim or peak, behind the head
    seams: list[Points] = field(default_factory=list)

    @property
    def shape(self) -> Shape:
        return self.crown | self.front


def build_hat(rig: Rig, cloth: Cloth, face: Shape) -> Hat | None:
    if rig.plain is not rig and (plain := headwear_of(rig.plain.head)):
        cloth, own = plain, rig.plain.shape_of(plain.area)
    else:
        own = rig.shape_of(cloth.area)
    middle_part = rectangle(rig.middle - 12, right=rig.middle + 12, bottom=0)
    if own.is_empty or own.bounds[1] > ON_HEAD:
        return None
    if not own.intersects(middle_part):
        # The masks have lost its top.
        own |= hull(*rings(own | swollen(face & rectangle(bottom=LOWEST_HEM), 12))) & rectangle(bottom=HIGHEST_HEM)
    if not (on_top := own & middle_part).area:
        return None
    left, _, right, foot = own.bounds
    hem = float(np.clip(on_top.bounds[3], HIGHEST_HEM, LOWEST_HEM))
    top = min(on_top.bounds[1], hem - 38)
    skull = np.array((face & rectangle(top=-30, bottom=-5)).bounds[::2])
    if right - left > BRIMMED:
        is_brimmed = right - left > 1.2 * BRIMMED or _is_waisted(own, face)
        return _brimmed(own, skull, hem, top) if is_brimmed else _wound(own, skull, hem)
    middle, half = skull.mean(), float(np.clip((right - left) / 2 - 4, np.ptp(skull) / 2 + 2, np.ptp(skull) / 2 + 4))
    if not cloth.has_peak or foot > ABOVE_EARS:
        return _pulled_on(middle, half, min(hem, -29), min(top, hem - 42))
    cap = _cap(middle, half - 2, hem, min(top, hem - 38), 22 * rig.turn)
    if not cloth.crown:
        return cap
    # A uniform's cap has a flat top of another colour.
    lid = smooth(
        hull(arc(np.array([middle, top + 13]), half + 9, 14), np.array([(middle - half, hem), (middle + half, hem)])), 2
    )
    return Hat(lid - cap.front, cap.front | (shifted(cap.front, 0, -BAND) & lid))


def _is_waisted(own: Shape, face: Shape) -> bool:
    """Between a crown and its brim."""
    edge = np.concatenate(rings(own))
    upper = (own | face) & rectangle(bottom=edge[[edge[:, 0].argmin(), edge[:, 0].argmax()], 1].mean())
    return bool(upper.area and hull(*rings(upper)).area > WAISTED * upper.area)


def _brimmed(own: Shape, skull: Array, hem: float, top: float) -> Hat:
    """A sun hat's brim droops from a round crown. Any other has a pinched crown, and its brim may curl up."""
    edge = np.concatenate(rings(own))
    middle, half, tips = skull.mean(), np.ptp(skull) / 2 + 3, edge[[edge[:, 0].argmin(), edge[:, 0].argmax()]]
    reach = np.clip(np.ptp(tips[:, 0]) / 2, half + 20, half + 38)
    # Its two sides are alike, and the higher says how it curls.
    level = np.clip(0.75 * tips[:, 1].min() + 0.25 * tips[:, 1].max() - hem, -22, 20)
    is_curled, is_floppy = level < CURLED, level > FLOPPY
    level = min(level, -17) if is_curled else level
    bends = (0, -1, -0.5 + 0.2 * level, level) if is_curled else (0, 0.1 * level, 0.45 * level, level)
    across = (0, 0.6 * half, 0.65 * half + 0.35 * reach, reach)
    front = curve(*_both_sides(np.column_stack([across, bends])) + (middle, hem), count=40)
    swell = np.sin(np.linspace(0, np.pi, len(front)))[:, None].clip(0) ** 0.6
    base = front - swell * (0, 6)
    brim = smooth(swollen(polygon(front, (front - swell * (0, 8))[::-1]), 1.8), 1.2)
    height = float(np.clip(hem - top, 44, 54))
    if is_floppy:
        crown, dents = polygon(arc(np.array([middle, hem + 4]), half + 2, height, 180, 360)), []
    else:
        crown = smooth(polygon(curve(*_both_sides(PINCHED * (half, height)) + (middle, hem), count=60)), 1.5)
        dents = [curve(*DENT * (side * half, height) + (middle, hem)) for side in (-1, 1)]
    crown &= polygon(base, base[::-1] - (0, 200))
    low = max(own.bounds[3] if is_curled else -8, hem + level + 10)
    back = np.linspace(front[-1], front[0], len(front)) + swell * (0, np.clip(low, -8, 4) - hem - level)
    underside = smooth(polygon(front - (0, 2), back), 2)
    band = crown & polygon(base + (0, 5), np.maximum(base, (-np.inf, hem - 8))[::-1] - (0, BAND + 1))
    return Hat(crown, brim - crown, band, underside, dents)


def _both_sides(right: Points) -> Points:
    """From left to right, given the half that begins in the middle."""
    return np.vstack([right[:0:-1] * (-1, 1), right])


def _wound(own: Shape, skull: Array, hem: float) -> Hat:
    """A turban or a wrap, whose folds cross above the forehead."""
    middle, half = skull.mean(), np.ptp(skull) / 2 + 2
    edge = curve(
        (middle - half, -6),
        (middle - 0.7 * half, hem + 9),
        (middle, hem),
        (middle + 0.7 * half, hem + 9),
        (middle + half, -6),
    )
    height = np.clip(hem - own.bounds[1], 40, 56)
    bulk = arc(np.array([middle, hem - 0.3 * height]), half + 7, 0.7 * height)
    whole = smooth(hull(edge, bulk) - polygon(edge, edge[::-1] + (0, 60)), 1)
    folds = [
        curve((middle - half - 12, hem + low), (middle - 10, hem + low - 22), (middle + half + 6, hem + low - 42))
        for low in (7, -13, 32)
    ]
    sash = curve((middle - half - 14, hem - 2), (middle - 14, hem - 24), (middle + half, hem - 44))
    return Hat(whole, whole & polygon(sash, sash[::-1] + (8, 19)), seams=folds)


def _pulled_on(middle: float, half: float, hem: float, top: float) -> Hat:
    edge = curve(
        (middle - half, hem + 19),
        (middle - 0.6 * half, hem + 4),
        (middle, hem),
        (middle + 0.6 * half, hem + 4),
        (middle + half, hem + 19),
        count=17,
    )
    upper = (edge - (middle, CUFF)) * (0.99, 1) + (middle, 0)
    dome = arc(np.array([middle, hem + 6]), half - 2, hem + 6 - top, 180, 360)
    ribs = [np.linspace(low, high, 6) for low, high in zip(edge[1:-1], upper[1:-1], strict=True)]
    rows = [
        curve(
            root - (0, 3),
            (0.22 * middle + 0.78 * root[0], 0.5 * (root[1] + top) - 2),
            (0.7 * middle + 0.3 * root[0], top + 4),
        )
        for root in upper[2:-2:2]
    ]
    cuff = smooth(swollen(polygon(edge, upper[::-1]), 1), 1.5)
    return Hat(polygon(dome, edge[::-1] - (0, 5)), cuff, seams=ribs + rows)


def _cap(middle: float, half: float, hem: float, top: float, aside: float) -> Hat:
    ends = np.array([(middle - half, hem + 10), (middle + half, hem + 10)])
    root = curve(
        ends[0],
        (middle - 0.6 * half + 0.5 * aside, hem - PEAK + 5),
        (middle + 0.5 * aside, hem - PEAK + 1),
        (middle + 0.6 * half + 0.5 * aside, hem - PEAK + 5),
        ends[1],
    )
    corners = ends + np.array([(-3, 3), (3, 3)]) + (aside, 0)
    lip = curve(
        corners[0],
        (middle - 0.55 * half + aside, hem + 4),
        (middle + aside, hem + 1),
        (middle + 0.55 * half + aside, hem + 4),
        corners[1],
    )
    dome = arc(np.array([middle, hem + 2]), half, hem + 2 - top, 180, 360)
    button = polygon(arc(np.array([middle, top]), 4, 2.6))
    panels = [
        curve(root[at], (0.15 * middle + 0.85 * root[at, 0], 0.55 * top + 0.45 * root[at, 1]), (middle, top + 1))
        for at in (6, -7)
    ]
    return Hat(polygon(dome, root[::-1]) | button, smooth(swollen(polygon(root, lip[::-1]), 0.8), 1), seams=panels)
