"""Setting an expression's blush, tears and sunglasses on an artist's head."""

import numpy as np

from synthesis.imaging.polygons import Shape, ellipse, swollen, union
from synthesis.render.marks import Region
from synthesis.shapes.colours import skin_ink
from synthesis.shapes.constructed import accents
from synthesis.shapes.expression import RUNNING, Expression
from synthesis.shapes.parts.head import ArtistHead
from synthesis.shapes.parts.kit import Piece
from synthesis.shapes.parts.pen import Pen
from synthesis.shapes.sheet import Sheet, within

HATCH = np.linspace((1.1, -2), (-1.1, 2), 5)


def draw_blush(sheet: Sheet, head: ArtistHead, eyes: list[Piece], skin: Shape, blush: float) -> None:
    """With a few strokes, which are all that shows of it in one ink."""
    if blush <= 0:
        return
    inner, colour = swollen(skin, -1 - head.kit.pen), accents.blush_colour(head.rig.skin)
    cheeks = [eye.centre + (4.5 * side, 16) for side, eye in zip((-1, 1), eyes, strict=True)]
    sheet.fill(union(ellipse(cheek, 8, 4.6) for cheek in cheeks) & inner, colour, Region.SKIN, opacity=0.7 * blush)
    if Pen.of(head.kit).outline:
        strokes = [sheet.line(cheek + HATCH + (x, 0), 0.55 / sheet.pen) for cheek in cheeks for x in (-3.4, 0, 3.4)]
        sheet.ink(within(strokes, inner), skin_ink(head.rig.skin))


def draw_tears(sheet: Sheet, head: ArtistHead, eyes: list[Piece], skin: Shape, expression: Expression) -> None:
    weight = min(Pen.of(head.kit).outline, 0.7) / sheet.pen
    for side, eye in zip((-1, 1), eyes, strict=True) if expression.tears > RUNNING else ():
        start = eye.centre + (side * 0.15 * eye.size[0], 0)
        length = (head.edge[:, 1].max() - start[1] - 17) * expression.tears
        accents.draw_tears(sheet, start, side, 3.8, length, skin, weight or 0.01)


def draw_sunglasses(sheet: Sheet, head: ArtistHead, eyes: list[Piece], skin: Shape) -> None:
    centres = np.array([eye.centre + (0, 1) for eye in eyes])
    apart = np.ptp(centres[:, 0])
    # On a turned head, the far lens is narrower.
    halves = min(apart / 2 - 2.6, 17.5) * (1 + 0.45 * head.kit.turn * np.array([1, -1]))
    centres[0, 0] -= 0.5 * (halves[0] - halves.mean()) + 1
    level = head.edge[np.abs(head.edge[:, 1] - centres[:, 1].mean()) < 6, 0]
    left, right = max(level.min(), skin.bounds[0]), min(level.max(), skin.bounds[2])
    ears = np.column_stack([(left, right), centres[:, 1] - 5])
    accents.draw_sunglasses(sheet, centres, halves, ears, max(0.88 * halves.mean(), 13))
