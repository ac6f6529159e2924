"""The skin of the head, its outline, and the few lines and spots on it that are the sitter's and not the artist's."""

import numpy as np

from synthesis.imaging.polygons import Shape, contains, curve, ellipse, opened, pieces, swollen, transformed, union
from synthesis.render.marks import Line, Region, Stroke
from synthesis.shapes.colours import skin_ink, skin_shadow
from synthesis.shapes.parts.bending import Feature
from synthesis.shapes.parts.head import ArtistHead
from synthesis.shapes.sheet import Sheet, cut, within

LINE_WEIGHTS = (0.35, 0.75)  # as half widths
CHEEK_LINES, EYE_LINES, BROW_LINES = 0.3, 0.5, 0.65  # the oldness at which each begins
FRECKLES = np.array([(-4, 0), (0, 2.5), (4, -0.5)])


def draw_head(sheet: Sheet, head: ArtistHead, hair: Shape) -> Shape:
    """Gives the skin that `hair`, in the rig's space, leaves bare."""
    covered = swollen(transformed(hair & swollen(head.face, 12), head.carry), sheet.pen * bool(head.kit.pen) - 0.1)
    skin = max(pieces(opened(head.shape - covered, 0.5)), key=lambda piece: piece.area, default=head.shape)
    sheet.fill(skin, head.rig.skin, Region.SKIN, sheet.form(44, 7))
    # From the crown, where the join is least likely to show.
    order = np.roll(np.arange(len(head.edge)), len(head.edge) // 4)[[*range(len(head.edge)), 0]]
    edge, widths = head.edge[order], head.kit.outline[order]
    is_drawn = (widths > 0) & contains(swollen(skin, 1.5 + sheet.pen), edge)
    sheet.ink(cut(Stroke(edge, widths), is_drawn), skin_ink(head.rig.skin), Line.OUTLINE)
    return skin


def draw_marks(sheet: Sheet, head: ArtistHead, features: dict[str, Feature], skin: Shape, has_whiskers: bool) -> None:
    rig, eyes, (mouth,) = head.rig, features["eyes"].pieces, features["mouth"].pieces
    weight, lines, spots = float(np.clip(0.5 * head.kit.pen, *LINE_WEIGHTS)) / sheet.pen, [], []
    for side, eye, corner in zip((-1, 1), eyes, mouth.corners[:, 0], strict=True):
        below = np.array([eye.centre[0] + side, eye.corners[1, 1] + 3])
        if rig.oldness > CHEEK_LINES and not has_whiskers:
            lines.append((corner, mouth.corners[0, 1]) + curve((0.5, -6), (4.2, -1.5), (5, 4)) * (side, 1))
        if rig.oldness > EYE_LINES:
            lines.append(below + curve((-4.5, -0.6), (0, 0.8), (4.5, -0.8)))
        if rig.features.marks.freckles > 0.4:
            spots += [ellipse(below + (2 * side, 5) + spot, 0.7) for spot in FRECKLES]
    if rig.oldness > BROW_LINES:
        top = min(piece.corners[0, 1] for piece in features.get("brows", features["eyes"]).pieces)
        middle = np.array([np.mean([eye.centre[0] for eye in eyes]), top - 4])
        lines += [middle + curve((-half, 0.6), (0, -0.6), (half, 0.6)) - (0, up) for up, half in ((0, 13), (4, 8))]
    inner, colour = swollen(skin, -2 - head.kit.pen), skin_shadow(rig.skin, 2.4)
    sheet.ink(within([sheet.line(line, weight) for line in lines], inner), colour)
    sheet.fill(union(spots) & inner, colour, Region.FEATURE)
