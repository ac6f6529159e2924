"""Arms, in long or short sleeves, with their hands and what those hold."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from synthesis.imaging.arrays import Array, Points
from synthesis.imaging.polygons import NOTHING, Shape, curve, ellipse, opened, ribbon, swollen, union
from synthesis.shapes.bodies.easel import Easel
from synthesis.shapes.bodies.hands import Gesture, draw_pieces
from synthesis.shapes.bodies.paths import Move, area, lines, placed
from synthesis.shapes.bodies.torso import Torso
from synthesis.shapes.bodies.wardrobe import Wardrobe
from synthesis.shapes.colours import darker

SHOULDER = np.array([22, 21])
HAND_SIZE = 0.62
# Half widths, at even steps from the shoulder to the elbow, and from there to the wrist.
SLEEVE = np.array([(8.3, 8.6, 8.1, 7.7), (7.7, 8, 7.4, 6.7)])
BARE = np.array([(7, 7, 6.6, 5.9), (5.9, 6.7, 5.8, 5.1)])
SHORT_SLEEVE, SHORT_SHARE = np.array([8.3, 8.7, 8.8]), 0.62
CUFF = "-5,-6! -1,-5.9! -0.2,0 -1,5.9! -5,6!"
LIFT = 2.5
BOW = 0.035  # how far a bone curves, as a share of its length


@dataclass(frozen=True)
class Arm:
    side: int  # -1 on the left
    elbow: tuple[float, float]
    wrist: tuple[float, float]
    gesture: Gesture | None = None  # none if the hand is tucked away
    turn: float = 0  # the hand's, in degrees clockwise
    is_mirrored: bool = False  # the hand
    draw_held: Callable[[Easel, Move], None] | None = None
    size: float = 1  # A hand that is held out is nearer.


def draw_arm(easel: Easel, arm: Arm, wardrobe: Wardrobe, bend: Move, torso: Torso) -> None:
    shoulder, elbow, wrist = bend(SHOULDER[None] * (arm.side, 1))[0], np.array(arm.elbow), np.array(arm.wrist)
    upper, fore = elbow - shoulder, wrist - elbow
    crook = np.sign(upper[0] * fore[1] - upper[1] * fore[0])  # 1 if the arm bends clockwise
    joins = swollen(torso.shape, -0.3) & ellipse(shoulder - (4 * arm.side, 2), 11.5, 14)
    if wardrobe.has_short_sleeves:
        widths = wardrobe.build * BARE
        widths[1, -1] = BARE[1, -1] * arm.size
        bare = _limb(shoulder, elbow, wrist, widths, crook)
        easel.cast(bare, LIFT, joins)
        _draw_hand(easel, arm, wardrobe.skin, bare - ellipse(shoulder, 10))
        hem, widths = shoulder + SHORT_SHARE * upper, wardrobe.build * SHORT_SLEEVE
        sleeve = _bone(shoulder, hem, widths, crook) | ellipse(shoulder, widths[0])
        seam = lines("-3,-7.6 -2.4,0 -3,7.6", _along(hem, upper))
        easel.part(_set_into(sleeve, torso, shoulder), wardrobe.top, 8, seam, joins=joins, lift=1.5)
        return
    sleeve = _limb(shoulder, elbow, wrist - 4 * fore / np.linalg.norm(fore), wardrobe.build * SLEEVE, crook)
    folds = [*_elbow_folds(elbow, upper, fore, wardrobe.build), *lines("-8,6.2 -7,2 -9,-3", _along(wrist, fore))]
    easel.cast(sleeve, LIFT, joins)
    _draw_hand(easel, arm, wardrobe.skin, NOTHING)
    cuff = darker(wardrobe.top, 0.45) if wardrobe.jacket is None else wardrobe.top
    easel.part(area(CUFF, _along(wrist, fore, arm.size**0.6)), cuff, 3, weight=0.85)
    easel.part(_set_into(sleeve, torso, shoulder), wardrobe.sleeves, 8, folds, joins=joins)


def _set_into(sleeve: Shape, torso: Torso, shoulder: Array) -> Shape:
    """The shoulder runs into the sleeve in one line, and the sleeve keeps clear of the collar and lapels."""
    cap = ellipse(shoulder - (0, 7), 12, 8)
    rounded = opened(sleeve | (torso.shape & swollen(cap, 6)), -14) - swollen(torso.shape, -0.2)
    return (sleeve | (rounded & cap)) - (swollen(torso.neckwear, 0.7) & ellipse(shoulder, 11))


def _draw_hand(easel: Easel, arm: Arm, skin: Array, bare: Shape) -> None:
    if not arm.gesture:
        easel.part(bare, skin, 5, is_skin=True)
        return
    move = placed(arm.wrist, arm.turn, HAND_SIZE * arm.size, arm.is_mirrored)
    draw_pieces(easel, arm.gesture.pieces, skin, move, bare)
    if arm.draw_held:
        arm.draw_held(easel, move)
    draw_pieces(easel, arm.gesture.over_held, skin, move)


def _limb(shoulder: Array, elbow: Array, wrist: Array, widths: Array, crook: float) -> Shape:
    upper, fore = widths
    joints = [ellipse(shoulder, upper[0]), ellipse(elbow, fore[0])]
    return opened(union([_bone(shoulder, elbow, upper, crook), _bone(elbow, wrist, fore, crook), *joints]), -0.8)


def _bone(start: Array, end: Array, widths: Array, crook: float) -> Shape:
    """It bows outwards, so that the whole arm makes one sweep."""
    spine = curve(start, (start + end) / 2 + BOW * crook * (end - start)[::-1] * (1, -1), end, count=14)
    return ribbon(spine, curve(*((10 * step, width) for step, width in enumerate(widths)), count=14)[:, 1])


def _elbow_folds(elbow: Array, upper: Array, fore: Array, build: float) -> list[Points]:
    """They fan out from the crook."""
    back, on = -upper / np.linalg.norm(upper), fore / np.linalg.norm(fore)
    inwards = back + on
    depth = build * SLEEVE[1, 0] / max(np.sqrt(1 - np.square(inwards).sum() / 4), 0.5)
    return lines(
        "0,0 -3.5,1.8 -8,2 | 0,0 -2.5,-2.5 -6,-4", _along(elbow + depth * inwards / np.linalg.norm(inwards), inwards)
    )


def _along(origin: Array, way: Array, size: float = 1) -> Move:
    return placed(origin, np.degrees(np.arctan2(way[1], way[0])), size)
