"""Hands, raised in front of a bust on forearms that come up from below."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from synthesis.imaging.curves import affine
from synthesis.imaging.polygons import NOTHING, Shape, curve, ellipse, ribbon, transformed, union
from synthesis.render.marks import Layer
from synthesis.shapes.bodies import hands
from synthesis.shapes.bodies.easel import Easel
from synthesis.shapes.bodies.paths import Move, area, lines, placed
from synthesis.shapes.colours import darker
from synthesis.shapes.sheet import Sheet
from synthesis.stickers.layout import Layout, nudge

SIZE_BY_FACE = ((70, 125), (1.85, 2.35))  # a hand's, by half the face's width
# In a hand's space, with the arm below the wrist.
SLEEVE = "-11,7! 0,8.5 11,7! 14,30 16,90! -16,90! -14,30"
CUFF = "-10.8,3! 0,4.3 10.8,3! 11.8,10.5! 0,12 -11.8,10.5!"
FOLDS = "12.3,19 6,21 0,25"
STUMP = 9  # of bare arm, where the artist draws no clothes


@dataclass(frozen=True)
class Hand:
    gesture: hands.Gesture
    wrist: tuple[float, float]  # from the chin: across in halves of the face's width, and down in the hand's units
    turn: float  # in degrees clockwise
    arm: float  # the forearm's lean, in the same way
    is_mirrored: bool = False
    size: float = 1
    aside: float = 0  # further across, in the hand's units, so that a pair meets on any face

    def twin(self, wrist: tuple[float, float]) -> "Hand":
        return Hand(self.gesture, wrist, -self.turn, -self.arm, not self.is_mirrored, self.size, -self.aside)


RAISED_FIST = Hand(hands.FIST, (1.55, -10), 12, 16, True)
PRESSED_PALM = Hand(hands.SIDEWAYS, (-1.38, 12), 0, -24, aside=8.6)
GESTURES = {
    "wave": [Hand(hands.OPEN, (1.55, 5), 16, 14, True)],
    "thumb": [Hand(hands.THUMB_UP, (-1.02, 15), 16, -46, True, 1.05)],
    "peace": [Hand(hands.PEACE, (1.42, 12), 12, 8, True)],
    "chin": [Hand(hands.PONDERING, (-0.78, 22), -8, 58, size=0.94)],
    "cheer": [RAISED_FIST.twin((-1.55, -10)), RAISED_FIST],
    "palms": [PRESSED_PALM.twin(PRESSED_PALM.wrist), PRESSED_PALM],
}


def draw_hands(gesture: Sequence[Hand], layout: Layout, swing: float = 0) -> tuple[Layer, Shape]:
    """Their marks, and what they cover of the sticker above the wrists. `swing` turns them, in degrees."""
    size = float(np.interp(layout.half_width, *SIZE_BY_FACE))
    # The easel's shadows and creases are sized for a hand's own units.
    sheet = Sheet([], affine(lambda points: layout.to_layer(size * points)), size * layout.unit, layout.pen / size)
    easel, covered = Easel(sheet), []
    for hand in gesture:
        wrist = layout.chin / size + (hand.wrist[0] * layout.half_width / size + hand.aside, hand.wrist[1])
        wrist += nudge(_outline(hand, placed(size * wrist, hand.turn, size * hand.size, hand.is_mirrored))) / size
        move = placed(wrist, hand.turn + swing, hand.size, hand.is_mirrored)
        covered.append(_draw_arm(easel, hand, move, placed(wrist, hand.arm, hand.size), layout))
    return Layer(layout.view, True, sheet.fills), transformed(union(covered), lambda points: size * points)


def _outline(hand: Hand, move: Move) -> Shape:
    return union(area(piece.outline, move) for piece in hand.gesture.pieces)


def _draw_arm(easel: Easel, hand: Hand, move: Move, along: Move, layout: Layout) -> Shape:
    spine = along(curve((0, 0), (0, STUMP / 2), (0, STUMP), count=4))
    bare = ribbon(spine, 8.2 * hand.size) | ellipse(spine[0], 8.2 * hand.size)
    if layout.sleeve is None:
        bare |= ellipse(spine[-1], 8.2 * hand.size)
    hands.draw_pieces(easel, hand.gesture.pieces, layout.skin, move, bare)
    if layout.sleeve is not None:
        easel.part(area(SLEEVE, along), layout.sleeve, 10, lines(FOLDS, along))
        easel.part(area(CUFF, along), darker(layout.sleeve, 0.45), 3)
    return _outline(hand, move) | (bare if layout.sleeve is None else NOTHING)
