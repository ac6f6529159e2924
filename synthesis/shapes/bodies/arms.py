"""Arms, in long or short sleeves, with their hands and what those hold."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from synthesis.imaging.arrays import Array, Points
from synthesis.imaging.polygons import NOTHING, Shape, curve, ellipse, opened, ribbon, shifted, union
from synthesis.shapes.bodies.easel import Easel
from synthesis.shapes.bodies.hands import Gesture, draw_pieces
from synthesis.shapes.bodies.paths import Move, area, lines, placed
from synthesis.shapes.bodies.wardrobe import Wardrobe
from synthesis.shapes.rigged.colours import darker

SHOULDER = np.array([22.5, 20])
HAND_SIZE = 0.62
# Half widths, at even steps from the shoulder to the elbow, and from there to the wrist.
SLEEVE = ((8.3, 8.6, 8.1, 7.7), (7.7, 8, 7.3, 6.5))
BARE = ((7, 7, 6.5, 5.9), (5.9, 6.5, 5.6, 4.9))
SHORT_SLEEVE, SHORT_SHARE = (8.3, 8.7, 8.8), 0.62
CUFF = "-5,-6! -1,-5.9! -0.2,0 -1,5.9! -5,6!"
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


def draw_arm(easel: Easel, arm: Arm, wardrobe: Wardrobe, bend: Move, torso: Shape) -> None:
    shoulder, elbow, wrist = bend(SHOULDER[None] * (arm.side, 1))[0], np.array(arm.elbow), np.array(arm.wrist)
    upper, fore = elbow - shoulder, wrist - elbow
    crook = np.sign(upper[0] * fore[1] - upper[1] * fore[0])  # 1 if the arm bends clockwise
    joins = torso & ellipse(shoulder - (4 * arm.side, 1), 11.5, 14)
    if wardrobe.has_short_sleeves:
        bare = _limb(shoulder, elbow, wrist, BARE, crook)
        easel.cast(_dropped(bare, easel) - joins)
        _draw_hand(easel, arm, wardrobe.skin, bare)
        hem = shoulder + SHORT_SHARE * upper
        sleeve = _bone(shoulder, hem, SHORT_SLEEVE, crook) | ellipse(shoulder, SHORT_SLEEVE[0])
        easel.part(sleeve, wardrobe.top, 7, lines("-3,-8.3 -2.4,0 -3,8.3", _along(hem, upper)), joins=joins, lift=1.5)
        return
    along = fore / np.linalg.norm(fore)
    sleeve = _limb(shoulder, elbow, wrist - 4 * along, SLEEVE, crook)
    folds = [*_elbow_folds(elbow, upper, fore), *lines("-8,6.6 -7,2 -9,-3", _along(wrist, fore))]
    easel.cast(_dropped(sleeve, easel) - joins)
    _draw_hand(easel, arm, wardrobe.skin, NOTHING)
    cuff = darker(wardrobe.top, 0.45) if wardrobe.jacket is None else wardrobe.top
    easel.part(area(CUFF, _along(wrist, fore)), cuff, 3, weight=0.85)
    easel.part(sleeve, wardrobe.sleeves, 7.5, folds, joins=joins)


def _dropped(shape: Shape, easel: Easel) -> Shape:
    return shifted(shape, 1.2 * easel.facing, 2.5)


def _draw_hand(easel: Easel, arm: Arm, skin: Array, bare: Shape) -> None:
    if not arm.gesture:
        easel.part(bare, skin, 5, is_skin=True)
        return
    move = placed(arm.wrist, arm.turn, HAND_SIZE * arm.size, arm.is_mirrored)
    draw_pieces(easel, arm.gesture.pieces, skin, move, bare)
    if arm.draw_held:
        arm.draw_held(easel, move)
    draw_pieces(easel, arm.gesture.over_held, skin, move)


def _limb(shoulder: Array, elbow: Array, wrist: Array, widths: tuple[tuple[float, ...], ...], crook: float) -> Shape:
    upper, fore = widths
    joints = [ellipse(shoulder, upper[0]), ellipse(elbow, fore[0])]
    return opened(union([_bone(shoulder, elbow, upper, crook), _bone(elbow, wrist, fore, crook), *joints]), -0.8)


def _bone(start: Array, end: Array, widths: tuple[float, ...], crook: float) -> Shape:
    """It bows outwards, so that the whole arm makes one sweep."""
    spine = curve(start, (start + end) / 2 + BOW * crook * (end - start)[::-1] * (1, -1), end, count=14)
    return ribbon(spine, curve(*((10 * step, width) for step, width in enumerate(widths)), count=14)[:, 1])


def _elbow_folds(elbow: Array, upper: Array, fore: Array) -> list[Points]:
    """They fan out from the crook."""
    back, on = -upper / np.linalg.norm(upper), fore / np.linalg.norm(fore)
    inwards = back + on
    depth = SLEEVE[1][0] / max(np.sqrt(1 - np.square(inwards).sum() / 4), 0.5)
    return lines(
        "0,0 -3.5,1.8 -8,2 | 0,0 -2.5,-2.5 -6,-4", _along(elbow + depth * inwards / np.linalg.norm(inwards), inwards)
    )


def _along(origin: Array, way: Array) -> Move:
    return placed(origin, np.degrees(np.arctan2(way[1], way[0])))
