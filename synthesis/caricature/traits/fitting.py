"""How large an exaggerated head is drawn, and how much of its hair, within its photo and beside other heads."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from synthesis.caricature.traits.outer_moves import OuterMoves
from synthesis.caricature.traits.plan import Plan
from synthesis.caricature.traits.upright import Upright
from synthesis.face.key_points import KEY_POINTS
from synthesis.face.landmarks import CHIN, Face
from synthesis.imaging.arrays import Array, Points
from synthesis.imaging.fields import ramp

GROWTH = ((0, 1, 2), (0, 0.25, 0.4))  # of the head against the body, by strength
SHRINKING = ((0, 1, 2), (0, 0.13, 0.18))  # of a head that would not fit, at most
HEADROOM, COLLAR, BOW_TIE = 0.04, 0.2, 0.5  # in face sizes: above the hair; and below the chin, in a square
RETREAT = 0.5  # A head draws back from an edge by at most this share of the gap, since the background must stretch.
ROOMY = ("high-forehead", "bald-head", "tall-hair", "big-hair", "long-neck")
FACE_BOX = 1.4  # the least side of a portrait, over the height of its face; a larger face would get bars beside it
NEIGHBOUR = 0.65  # the radius of another head
ELBOW_ROOM = (0.15, 1.2)  # gaps to it, from no room to all that is needed
CROWDED = 0.25  # the share of those pushes that a head with no room keeps
SQUEEZES = (1, 0.8, 0.6)  # the shares of their pushes that are tried, until the head fits


@dataclass(frozen=True, eq=False)
class Room:
    box: Array  # of the photo, less any border
    is_square: bool  # whether head and collar should fit a square of it
    is_plain_above: bool = False  # whether its top row can be carried on upwards without streaks


@dataclass(frozen=True, eq=False)
class Fit:
    pushes: dict[str, float]
    outline: Points  # about where that of the head goes, before it is scaled
    head_scale: float  # this and the next are about the chin
    body_scale: float
    freedom: float  # from 0 for a head that touches another to 1
    is_clear_of_top: bool = False  # whether it may draw back from there as far as it likes


def fit_head(face: Face, plan: Plan, movement: Array, room: Room | None, others: Sequence[Face]) -> Fit:
    """`movement` is that of the key points, in the photo's pixels."""
    upright = Upright(face)
    plain = upright.to_pixels(plan.reading.figure.outline)
    apart = [np.linalg.norm(plain - other.centre, axis=1).min() - NEIGHBOUR * other.size for other in others]
    freedom = float(ramp(min(apart, default=np.inf) / face.size, *ELBOW_ROOM))
    grown = 1 + freedom * float(np.interp(plan.strength, *GROWTH))

    def squeezed(share: float) -> tuple[dict[str, float], Points]:
        share *= CROWDED + (1 - CROWDED) * freedom
        pushes = {name: push * (share if name in ROOMY else 1) for name, push in plan.pushes.items()}
        return pushes, _outline(upright, plan, pushes, movement)

    if room is None:
        return Fit(*squeezed(1), grown, 1, freedom)
    # Leftwards, upwards and rightwards from the chin.
    chin, own = face.points[CHIN], _reaches(plain, face)
    space = np.array([*(chin - room.box[:2]), room.box[2] - chin[0]])
    gaps = (space - own).clip(0)
    most, least = space - np.minimum(gaps, HEADROOM * face.size), own - RETREAT * gaps
    smallest, largest = 1 - float(np.interp(plan.strength, *SHRINKING)), grown
    if room.is_square:
        side = room.box[2] - room.box[0]
        collar = BOW_TIE if "big-bow-tie" in plan.wanted else COLLAR
        most[1] = min(most[1], side - min(collar * face.size, room.box[3] - chin[1]))
        largest = min(grown, max(side / (FACE_BOX * np.ptp(face.points[KEY_POINTS] + movement, axis=0)[1]), smallest))
    for share in SQUEEZES:
        pushes, outline = squeezed(share)
        reaches = _reaches(outline, face)
        if (fitting := float(np.min(most / reaches))) >= smallest:
            break
    is_clear = bool(room.is_square and room.is_plain_above and room.box[1] == 0)
    scale = min(max(fitting, smallest, 0 if is_clear else least[1] / reaches[1]), largest)
    return Fit(pushes, outline, scale, scale / grown if room.is_square else min(scale, 1), freedom, is_clear)


def _reaches(outline: Points, face: Face) -> Array:
    from_chin = outline - face.points[CHIN]
    return np.array([*-from_chin.min(axis=0), from_chin[:, 0].max()]).clip(1e-6)


def _outline(upright: Upright, plan: Plan, pushes: dict[str, float], movement: Array) -> Points:
    def velocity(places: Points) -> Array:
        return OuterMoves(plan.reading, upright.points, places).velocity(pushes)

    outline = plan.reading.figure.outline
    outline = upright.to_pixels(outline + velocity(outline + velocity(outline) / 2))
    nearest = np.linalg.norm(outline[:, None] - upright.face.points[KEY_POINTS], axis=2).argmin(axis=1)
    return np.asarray(outline + movement[nearest])
