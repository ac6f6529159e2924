"""Earrings, which are too small for the parser: small things at the ear lobes that outshine all around them.

A false earring is worse than a missing one.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from synthesis.face.landmarks import JAW
from synthesis.imaging.areas import Area, Box, where_positive
from synthesis.imaging.arrays import Array, Field, Points
from synthesis.imaging.fields import blur, grown, percentile_of, sample, typical
from synthesis.sitter.ears import Ear
from synthesis.sitter.head import Head

LOBES = {-1: JAW[-3], 1: JAW[2]}  # the nearest landmark, on the left and on the right
LONGEST_HOOK, WIDEST_GAP = 45, 16  # pixels
TURNED_AWAY = 25  # degrees, from which the head hides an earring
STANDS_OUT, OUTSHINES, BRIGHTER_ALONE = 13, 24, 21  # in CIELAB
SMALLEST = 8  # pixels
AS_RED_AS_SKIN = (0.55, 1.8)  # shares of its a*
LIKE_BACKGROUND, SAME_THING = 12, 11  # in CIELAB


@dataclass(frozen=True, eq=False)
class Earring:
    area: Area
    colour: Array
    hook: Points | None  # from the lobe, for one that hangs clear of the figure
    side: int  # -1 on the left of the picture, 1 on the right
    centre: Array
    radius: float  # half its length: about 3 for a stud


def find_earrings(head: Head, ears: list[Ear]) -> list[Earring]:
    lobes = {side: head.points[lobe] + head.axes.T @ (side * 9, -14) for side, lobe in LOBES.items()}
    lobes |= {ear.side: ear.lobe - 7 * head.axes[1] for ear in ears}
    sides = [side for side in lobes if side * head.sitter.face.yaw < TURNED_AWAY]
    found = [earring for side in sides if (earring := _earring(head, side, lobes[side]))]
    # A pair vouch for each other.
    return found if len(found) != 1 or _is_bright(head, found[0]) else []


def _is_bright(head: Head, earring: Earring) -> bool:
    rows, columns = np.nonzero(earring.area.distance > -0.5)
    if not len(rows):
        return False
    inside = np.stack([columns, rows], axis=1) + earring.area.origin
    around = inside + 5 * np.array([(1, 0), (-1, 0), (0, 1), (0, -1)])[:, None]
    own, near = (sample(head.maps.lab, places).reshape(-1, 3) for places in (inside, around))
    lighter = percentile_of(own[:, 0], 92) - np.median(near[:, 0])
    more_vivid = percentile_of(np.hypot(*own[:, 1:].T), 80) - np.hypot(*head.seen_skin[1:])
    return bool(max(lighter, more_vivid) > BRIGHTER_ALONE)


def _earring(head: Head, side: int, lobe: Array) -> Earring | None:
    zone = lobe + np.array([(-12, -18), (20, -18), (24, 94), (-16, 94)]) * (side, 1) @ head.axes
    box = Box(zone)
    lab = sample(head.maps.lab, box.grid)
    shine = lab[..., 0] + 0.6 * np.abs(lab[..., 2] - 1.1 * lab[..., 1])
    glint = blur(cv2.morphologyEx(shine, cv2.MORPH_TOPHAT, np.ones((11, 11), np.uint8)), 1)
    # Strands of hair glint too, but they run on.
    glint -= cv2.morphologyEx(glint, cv2.MORPH_OPEN, np.ones((21, 1), np.uint8)) * sample(head.sitter.hair, box.grid)
    free = (box.polygon(zone) > 0) & (sample(head.oval, box.grid) == 0)
    bar = max(STANDS_OUT, 3 * float(typical(glint, free, 60)), 1.5 * float(typical(glint, free, 88)))
    _, spots = cv2.connectedComponents(((glint > bar) & free).view(np.uint8))
    found, beyond_skin = np.zeros_like(free), sample(head.skin, box.grid) < 0
    for spot in np.unique(spots[(glint > 1.6 * bar) & free]):
        part = spots == spot
        # Spots are numbered from the top, and each part of an earring hangs from the one above.
        is_joined = not found.any() or (box.grid[part][0] - box.grid[found][-1])[1] < WIDEST_GAP
        if is_joined and _outshines(shine, part) and not _runs_on(lab, part, beyond_skin):
            found |= part
    if found.sum() < SMALLEST:
        return None
    # A lit ear stands out as well, but it is as red as skin.
    if AS_RED_AS_SKIN[0] < typical(lab, found)[1] / max(head.seen_skin[1], 4) < AS_RED_AS_SKIN[1]:
        return None
    # So does a chink of background.
    behind = sample(head.figure, box.grid) < -3
    unlike = np.linalg.norm((typical(lab, found) - typical(lab, behind, 60)) * (0.4, 1, 1))
    if behind.sum() > 50 and unlike < LIKE_BACKGROUND:
        return None
    if sample(head.sitter.hair, box.grid[found]).mean() > 0.5 and typical(lab[..., 0], found, 75) < 50:
        return None
    hook = np.array([lobe, box.grid[found][0]])
    if np.linalg.norm(hook[1] - hook[0]) > LONGEST_HOOK:
        return None
    area = box.area(where_positive(blur(found.astype(np.float32), 1.3) - 0.3))
    centre, radius = cv2.minEnclosingCircle(box.grid[found])
    hangs_clear = sample(head.figure, hook)[1] < 0
    return Earring(area, typical(lab, found, 75), hook if hangs_clear else None, side, np.array(centre), radius + 1)


def _outshines(shine: Field, spot: Array) -> bool:
    """Metal and pearls do, by more than the lit edge of an ear or a cheek."""
    around = grown(spot.view(np.uint8), 5) > grown(spot.view(np.uint8), 2)
    return bool(typical(shine, spot, 90) - typical(shine, around) > OUTSHINES)


def _runs_on(lab: Field, spot: Array, beyond_skin: Array) -> bool:
    """Whether a spot's colour goes on out of the box, as that of the tip of a collar or a corner of the wall does."""
    colour = typical(lab, spot & (lab[..., 0] >= typical(lab[..., 0], spot)))
    lightness, a, b = (plane - own for plane, own in zip(cv2.split(lab), colour, strict=True))
    alike = ((0.7 * lightness) ** 2 + a * a + b * b < SAME_THING**2) & beyond_skin
    _, pieces = cv2.connectedComponents((alike | spot).view(np.uint8), connectivity=4)
    whole = np.isin(pieces, pieces[spot])
    return bool(whole[[0, -1]].any() or whole[:, [0, -1]].any())
