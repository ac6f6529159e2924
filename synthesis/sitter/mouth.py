"""Measuring the mouth: the edges and colours of the lips, and what shows between them."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from synthesis.face.landmarks import LOWER_LIP_BOTTOM, LOWER_LIP_TOP, UPPER_LIP_BOTTOM, UPPER_LIP_TOP
from synthesis.imaging.areas import Area, Box, where_positive
from synthesis.imaging.arrays import Array, Field, Points
from synthesis.imaging.curves import runs, smoothed, snapped
from synthesis.imaging.fields import blur, blur_within, ramp, sample, typical
from synthesis.sitter.head import Head
from synthesis.sitter.tongue import Tongue, tongue_inside, tongue_out

OPEN, AJAR = 3.5, 9  # pixels between the lips
COUNT = 48  # of the points on an edge
DARKEST_GUMS, DULLEST_TEETH = 0.45, 0.33  # against the skin's lightness
DARKEST_LIPS = 0.72  # against the lightest
# Flat colour looks stronger than the same colour in a photo, so bare lips keep only a share of what sets them apart.
BARE_SHARE, MOST_BARE_REDNESS, LEAST_REDDER = 0.65, 10, 3  # The last two are in a*.
LEAST_YELLOW = 0.7  # b* against a*: bluer lips look cold
SURE_OF_LIPSTICK, LIPSTICK_BY_REDNESS = (0.2, 0.6), (20, 28)
REDNESS_BY_SKIN = ((20, 45, 75, 92), (0.4, 1, 1, 1.5))
LIPS_BY_SKIN = ((18, 35, 60), (1.2, 1, 0.86))  # the lightest that bare lips are, against the skin
ROUND_A_TONGUE, LIP_UNDER_TONGUE = 7, 9  # pixels: how far the mouth opens past its root, and the lip's thickness
TOOTH_EDGES = np.array([0, 11.5, 20, 27])  # pixels from the middle
FAINTEST_BITE = 0.02  # as in `ImageMaps.valleys`


@dataclass(frozen=True, eq=False)
class OpenMouth:
    opening: Area
    gums: Area  # and whatever else is lit
    teeth: Area | None
    tongue: Tongue | None = None
    tooth_edges: list[Points] = field(default_factory=list)  # between the upper teeth, each from the gum down
    bite: Points | None = None  # the foot of the upper teeth, if the lower ones show below it


@dataclass(frozen=True, eq=False)
class Mouth:
    # The edges of the lips, from left to right. On a closed mouth the middle two are the same.
    top: Points
    upper: Points
    lower: Points
    bottom: Points
    corners: list[Points]  # their creases, from the inside out
    lips: Area  # this and the next lack whatever is hidden
    upper_lip: Area
    fullness: float  # half the thickness of the lower lip
    upper_colour: Array
    lower_colour: Array
    inside: OpenMouth | None
    lipstick: float = 0  # from 0 for bare lips to 1


def measure_mouth(head: Head) -> Mouth | None:
    """None if it is hidden."""
    top, bottom = head.curve(UPPER_LIP_TOP, COUNT), head.curve(LOWER_LIP_BOTTOM, COUNT)
    if head.hidden(np.concatenate([top, bottom])).mean() > 0.5:
        return None
    upper, lower = (
        smoothed(head.curve([UPPER_LIP_TOP[0], *edge[1:-1], UPPER_LIP_TOP[-1]], COUNT), 1.2)
        for edge in (UPPER_LIP_BOTTOM, LOWER_LIP_TOP)
    )
    if tongue := tongue_out(head, upper):
        bow = np.sin(np.linspace(0, np.pi, COUNT)).clip(0)[:, None] * head.axes[1]
        lower = upper + bow * (float((tongue.outline[0] - upper[COUNT // 2]) @ head.axes[1]) + ROUND_A_TONGUE)
        bottom = lower + bow * LIP_UNDER_TONGUE
    elif ((lower - upper) @ head.axes[1])[16:32].mean() < AJAR:
        upper, lower = _round_teeth(head, upper, lower)
    is_open = ((lower - upper) @ head.axes[1])[16:32].mean() > OPEN
    if not is_open:
        upper = lower = snapped((upper + lower) / 2, head.maps.valleys, 4, 2, faint=0.02)
    around = Box(np.concatenate([top, bottom]), 12)
    redness = blur(cv2.transform(sample(head.maps.lab, around.grid), np.array([[-0.3, 1, -0.5]])), 1)
    corner = around.grid[0, 0]
    moved = np.sin(np.linspace(0, np.pi, COUNT))[:, None] ** 0.7
    top, bottom = (
        edge
        + (snapped(edge - corner, redness, 4, 2.5, faint=0.8, to_edge=True) + corner - edge) * moved
        + (line - edge) * (1 - moved) ** 4
        for edge, line in ((top, upper), (bottom, lower))
    )

    box = Box(np.concatenate([top, bottom]))
    lab = sample(head.maps.lab, box.grid)
    clear = (0.5 - head.hidden(box.grid)) * 8
    upper_lip, lower_lip = (box.polygon(np.concatenate(lip)) for lip in ((top, upper[::-1]), (lower, bottom[::-1])))
    seen_upper = typical(lab, upper_lip > 1)
    seen = seen_upper * (1.1, 1, 1) if tongue else typical(lab, lower_lip > 1.5)
    lipstick = _lipstick(head, (seen + seen_upper) / 2)
    colour = _lip_colour(head, seen, lipstick)
    upper_colour = 0.5 * _lip_colour(head, seen_upper, lipstick) + 0.5 * colour * (0.84, 1.05, 1)
    opening = np.minimum(box.polygon(np.concatenate([upper, lower[::-1]])), clear)
    return Mouth(
        top,
        upper,
        lower,
        bottom,
        corners=[_corner(head, upper[0], upper[5]), _corner(head, upper[-1], upper[-6])],
        lips=box.area(box.polygon(np.concatenate([top, bottom[::-1]])), clear),
        upper_lip=box.area(upper_lip, clear),
        fullness=lower_lip.max(),
        upper_colour=upper_colour,
        lower_colour=colour,
        inside=_inside(head, box, opening, lab, upper, lower, tongue) if is_open else None,
        lipstick=lipstick,
    )


def _round_teeth(head: Head, upper: Points, lower: Points) -> tuple[Points, Points]:
    """The mesh closes full lips over a narrow row of teeth, so the lips are parted again where one shows."""
    line, offsets = (upper + lower) / 2, np.arange(-7, 8)
    lab = sample(head.maps.lab, line[15:33, None] + offsets[:, None] * head.axes[1])
    # The gloss on a lip is as white, but does not run so far.
    is_white = (lab[..., 0] > 0.85 * head.seen_skin[0]) & (lab[..., 1] < 0.8 * head.seen_skin[1])
    rows = [run for run in runs(is_white.mean(axis=0) > 0.5, 2) if run.start > 0 and run.stop < len(offsets)]
    if not rows or (lab[:, [0, -1], 1].mean(axis=0) < head.seen_skin[1]).any():
        return upper, lower
    bow = np.sin(np.linspace(0, np.pi, COUNT)).clip(0)[:, None] ** 0.9 * head.axes[1]
    half_gap = float((lower - line)[COUNT // 2] @ head.axes[1])
    above, below = -offsets[rows[0].start] + 1.5, offsets[rows[0].stop] + 0.8
    return upper - bow * max(above - half_gap, 0), lower + bow * max(below - half_gap, 0)


def _corner(head: Head, end: Array, before: Array) -> Points:
    """The crease at a corner of the mouth, which runs on past the landmarks and holds much of the expression."""
    turns = np.arctan2(*(end - before)[::-1]) + np.linspace(-0.8, 0.8, 9)
    rays = end + np.stack([np.cos(turns), np.sin(turns)], axis=1)[:, None] * np.arange(6)[:, None]
    darkness = sample(head.maps.valleys, rays)
    best = int(darkness[:, 2:6].sum(axis=1).argmax())
    length = 2 + int(np.cumprod(darkness[best, 2:] > 0.016).sum())
    return np.vstack([(end + before) / 2, rays[best, :length]])


def _lipstick(head: Head, seen: Array) -> float:
    """Bare lips can be red, but not scarlet."""
    judged = ramp(head.sitter.appearance.lipstick, *SURE_OF_LIPSTICK)
    return float(max(judged, ramp(seen[1] - head.seen_skin[1], *LIPSTICK_BY_REDNESS)))


def _lip_colour(head: Head, seen: Array, lipstick: float) -> Array:
    """Bare lips are a darker, redder shade of the skin, whatever skin that is. Lipstick keeps its own colour."""
    skin, ratio = head.daylight_skin, seen[0] / max(head.seen_skin[0], 1)
    a, b = seen[1:] - head.seen_skin[1:]
    palest = np.interp(skin[0], *LIPS_BY_SKIN)
    redder = np.clip(a * BARE_SHARE, LEAST_REDDER, MOST_BARE_REDNESS) * np.interp(skin[0], *REDNESS_BY_SKIN)
    bare = np.array(
        [
            skin[0] * np.clip(ratio, DARKEST_LIPS * palest, palest),
            skin[1] + redder,
            max(skin[2] + np.clip(b * BARE_SHARE, -3.5, 2), min(LEAST_YELLOW * (skin[1] + redder), skin[2] + 1)),
        ]
    )
    painted = np.array(
        [
            np.clip(ratio * (skin[0] + head.seen_skin[0]) / 2, 20, max(min(70, skin[0] + 4), 20)),
            max(seen[1], skin[1] + a) * 1.08,
            max(seen[2], skin[2] + b, 4),
        ]
    )
    return head.colour(*bare + (painted - bare) * lipstick)


def _inside(
    head: Head, box: Box, opening: Field, lab: Field, upper: Points, lower: Points, tongue: Tongue | None
) -> OpenMouth:
    inside = (opening > 0.8).astype(np.float32)
    whiteness = (lab[..., 0] - 0.9 * lab[..., 1]) / max(head.seen_skin[0], 20)
    # Gaps between teeth are closed and their edges evened out, along the line of the mouth.
    whiteness = blur_within(cv2.morphologyEx(whiteness * inside, cv2.MORPH_CLOSE, np.ones((1, 9))), inside, 0.8)
    whiteness = cv2.GaussianBlur(whiteness, (0, 0), 4.5, sigmaY=0.7)
    lightness = blur_within(lab[..., 0] / max(head.seen_skin[0], 20), inside, 1.6)
    gums = box.area(opening, where_positive(lightness - DARKEST_GUMS, 20))
    brightest = float(typical(whiteness, inside > 0, 92))
    teeth = box.area(opening, where_positive(whiteness - 0.4 * brightest, 14)) if brightest > DULLEST_TEETH else None
    tongue = tongue or tongue_inside(head, upper, lower)
    if teeth is None:
        return OpenMouth(box.area(opening), gums, None, tongue)
    bite = _bite(head, upper, lower, teeth)
    return OpenMouth(box.area(opening), gums, teeth, tongue, _tooth_edges(head, upper, teeth, bite), bite)


def _bite(head: Head, upper: Points, lower: Points, teeth: Area) -> Points | None:
    """A dark line that runs along the teeth, with teeth below it as well."""
    middle, shares = slice(14, 34), np.linspace(0.4, 0.85, 10)
    gap = float(((lower - upper) @ head.axes[1])[middle].mean())
    lines = upper + shares[:, None, None] * (lower - upper)
    below = sample(teeth.distance, lines[:, middle] + 2.5 * head.axes[1] - teeth.origin).mean(axis=1) > 0
    depths = sample(head.maps.valleys, lines[:, middle]).mean(axis=1) * below * (shares * gap > 6)
    return lines[np.argmax(depths)] if depths.max() > FAINTEST_BITE else None


def _tooth_edges(head: Head, upper: Points, teeth: Area, bite: Points | None) -> list[Points]:
    """Few photos show them all, so they are spaced as is usual, about the middle of the upper lip."""
    right, down = head.axes
    centre, across = head.points[UPPER_LIP_BOTTOM[5]] @ right, upper @ right
    found, span = [], np.ptp(across) + 1e-3
    for offset in np.concatenate([-TOOTH_EDGES[:0:-1], TOOTH_EDGES]):
        # On a turned head, those of the far side are closer together.
        place = centre + offset * 2 * abs(across[-1 if offset > 0 else 0] - centre) / span
        nearest = np.abs(across - place).argmin()
        top = upper[nearest]
        depth = 30 if bite is None else (bite[nearest] - top) @ down
        line = top + (place - top @ right) * right + np.arange(0, max(depth, 1), 0.5)[:, None] * down
        found += [line[run][[0, -1]] for run in runs(sample(teeth.distance, line - teeth.origin) > 0, 7)[:1]]
    return found
