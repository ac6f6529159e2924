"""An artist's mouth, as an expression sets it: their own drawing where one fits, and otherwise in their pen."""

from dataclasses import replace

import numpy as np

from synthesis.imaging.arrays import Array
from synthesis.imaging.polygons import curve, swollen
from synthesis.shapes.constructed.mouths import MIDDLE, Parting, inside_of, parting_of
from synthesis.shapes.expression import NAMED_EXPRESSIONS, Expression
from synthesis.shapes.parts.bending import Feature, placed, refined
from synthesis.shapes.parts.choice import fittest
from synthesis.shapes.parts.contours import profile
from synthesis.shapes.parts.kit import Kit, Mark, Part, Piece, Role
from synthesis.shapes.parts.pen import PALE, Pen

TONGUE, TEETH = np.array([62, 48, 20]), np.array([98.0, 0, 0])
HALF, WIDEST_GAP, SHUT = 13, 19, 0.1
MOST_SQUASH, MOST_GROWTH = 1.45, 1.7  # by which a part's proportions and size may change before its line looks wrong
PUCKER = [curve((-3, -7), (2.2, -6), (3.2, -3), (-1.2, 0)), curve((-1.2, 0), (3.4, 2.6), (2.4, 6), (-3, 7))]


def set_mouth(kit: Kit, place: Array, expression: Expression, width: float) -> Feature:
    """`width` is a factor on the usual one."""
    pen, parting = Pen.of(kit), parting_of(expression, HALF * width, WIDEST_GAP)
    if expression.has_puckered_lips:
        feature = _pucker(kit, pen)
    elif expression.mouth_open < SHUT:
        feature = _shut(kit, pen, parting)
    else:
        feature = _open(kit, pen, parting, expression)
    return Feature(feature.part, [feature.pieces[0].shifted(place)])


def _pucker(kit: Kit, pen: Pen) -> Feature:
    if part := fittest(kit, "mouth", "kiss", lambda part: True):
        (own,) = part.pieces
        return Feature(part, [placed(own, np.array([2, 1]), np.full(2, np.clip(14 / own.size.max(), 1, 1.7)))])
    return Feature(None, [Piece(tuple(pen.line(line + (2, 1), 0.85, is_even=True) for line in PUCKER))])


def _shut(kit: Kit, pen: Pen, parting: Parting) -> Feature:
    drawn = Piece((pen.line(parting.upper),))
    wanted = profile(drawn.shape)

    def is_fit(part: Part) -> bool:
        (own,) = part.pieces
        # A faint line cannot carry an expression.
        is_bold = all(mark.role is Role.OWN and mark.colour[0] < 45 for mark in own.marks)
        shape, scale = profile(own.shape), drawn.size[0] / own.size[0]
        is_bold &= shape.thickness * drawn.size[0] / 2 < 3 * pen.half_width
        return is_bold and shape.wobble < 0.05 and 1 / MOST_SQUASH < scale < MOST_SQUASH

    if not (part := fittest(kit, "mouth", "smile" if wanted.bend > 0 else "sad", is_fit)):
        return Feature(None, [drawn])
    (own,) = part.pieces
    shape, stretch = profile(own.shape), np.full(2, drawn.size[0] / own.size[0])
    return Feature(
        part, [placed(refined(own), drawn.centre, stretch, wanted.slope - shape.slope, wanted.bend - shape.bend)]
    )


def _open(kit: Kit, pen: Pen, parting: Parting, expression: Expression) -> Feature:
    drawn, label = _drawn(pen, parting, expression), _label(expression)
    # The part is chosen for the mouth as wide open as its name has it, so that a moving jaw stays one drawing.
    named = replace(expression, mouth_open=NAMED_EXPRESSIONS.get(expression.name or "", expression).mouth_open or 0.5)
    width, height = _drawn(pen, parting_of(named, HALF, WIDEST_GAP), named).size

    def is_fit(part: Part) -> bool:
        (own,) = part.pieces
        has_white = any(mark.role is Role.OWN and mark.colour[0] > PALE for mark in own.marks)
        # A gasp is a dark hole, and a smile shows teeth. The other way about, each would pass for the other.
        if has_white if label == "surprise" else named.mouth_open < 0.5 and not has_white:
            return False
        squash, scale = own.size[0] / own.size[1] * height / width, np.sqrt(width * height / own.size.prod())
        is_whole = own.shape.area > 0.85 * own.shape.convex_hull.area
        return bool(is_whole and 1 / MOST_SQUASH < squash < MOST_SQUASH and (scale < MOST_GROWTH or not pen.outline))

    if not (part := fittest(kit, "mouth", label, is_fit)):
        return Feature(None, [drawn])
    (own,) = part.pieces
    slope, bend = np.subtract(profile(drawn.shape)[:2], profile(own.shape)[:2])
    piece = placed(refined(own), drawn.centre, drawn.size / own.size, 0.7 * slope, min(bend, 0) * (label == "angry"))
    return Feature(part, [piece])


def _label(expression: Expression) -> str:
    """That of the artist's open mouths which may serve."""
    if expression.has_clenched_teeth:
        return "angry"
    return "laugh" if expression.smile > 0.3 else "cry" if expression.smile < -0.3 else "surprise"


def _drawn(pen: Pen, parting: Parting, expression: Expression) -> Piece:
    shape, (tongue, teeth, bite) = parting.shape, inside_of(parting, expression)
    marks = [*pen.edged(shape, pen.inside, 0.8)]
    inner = swollen(shape, -0.3 * pen.outline)
    marks += [Mark(tongue & inner, Role.OWN, TONGUE), Mark(teeth & inner, Role.OWN, TEETH)]
    if expression.has_clenched_teeth:
        lines = [bite, *(np.linspace(parting.upper[at], parting.lower[at], 4) for at in (11, MIDDLE, 21))]
        marks += Piece(tuple(pen.line(line, 0.4, is_even=True) for line in lines)).within(shape).marks
    return Piece(tuple(mark for mark in marks if mark.shape.area))
