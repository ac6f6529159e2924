"""Setting a bust from the artist's space into the room that the picture has for the sitter."""

from collections.abc import Callable
from dataclasses import replace
from typing import cast

import numpy as np

from synthesis.imaging.arrays import Points
from synthesis.imaging.polygons import Shape, rectangle, rings
from synthesis.render.marks import Fill, Polygons, Stroke
from synthesis.scene.viewport import rotation
from synthesis.shapes.constructed.placing import Below, Placing
from synthesis.shapes.parts.head import ArtistHead
from synthesis.shapes.parts.kit import FOOT

LEAN = 0.3  # the share of the sitter's tilt that is kept
USUAL_SHARE, SIZES = 0.55, (0.58, 1.05)  # of a portrait's height that a head of 100 takes, and the factors on that
HALF_ROOM, ROOM_ABOVE, MARGIN = 80, -66, 3  # that a portrait has round any head
HEADROOM, FAR = 9, 1500


def fitting(head: ArtistHead, own: Shape, placing: Placing) -> Callable[[list[Fill]], list[Fill]]:
    """Takes marks to the sitter's pixels. `own` is the head, hair and hat that were framed, in the rig's space."""
    rig, outline = head.rig, np.concatenate(rings(own & rectangle(bottom=50)))
    carried = np.concatenate([head.carry(outline), head.edge]) * (head.side, 1)
    (left, top), (right, _) = outline.min(axis=0), outline.max(axis=0)
    (new_left, new_top), (new_right, _) = carried.min(axis=0), carried.max(axis=0)
    chin, new_chin = head.face.bounds[3], head.edge[:, 1].max()
    if placing.below is Below.SHOULDERS:
        top = min(top, ROOM_ABOVE) + MARGIN
        across = max(right - left, 2 * HALF_ROOM) / (new_right - new_left)
        size = min(np.clip(head.kit.head_share / USUAL_SHARE, *SIZES), across, (chin + 8 - top) / (new_chin - new_top))
        # A smaller head goes up the picture, if there is a body to leave the room to.
        drop = (25 if head.kit.has_shoulders else 65) * max(1 - size, 0)
        down = min(chin - size * new_chin, top + drop + 6 - size * new_top)
        offset = np.array([(left + right) / 2 - size * (new_left + new_right) / 2, max(down, top - size * new_top)])
        tilt = placing.tilt - placing.turned_by_hand
        turn = rotation(-(1 - LEAN) * tilt).T
        if placing.portrait is not None:
            # A head that is set upright can rise out of the frame that was chosen for it.
            level = rotation(-tilt)[:, 1]
            crown, edge = ((size * carried + offset) @ turn @ level).min(), rig.upright(placing.portrait[0]) @ level
            offset[1] += max(edge + HEADROOM - crown, 0)
    else:
        size = min(1, (chin - top + MARGIN) / (new_chin - new_top))
        offset, turn = np.array([rig.middle, chin - size * new_chin]), np.eye(2)

    def move(points: Points) -> Points:
        points = np.column_stack([head.side * points[:, 0], np.where(points[:, 1] > FOOT, FAR, points[:, 1])])
        return rig.to_pixels((size * points + offset) @ turn)

    return lambda fills: moved(fills, move, size * rig.unit)


def moved(fills: list[Fill], move: Callable[[Points], Points], scale: float) -> list[Fill]:
    """`scale` is the factor on widths. Bumps are left behind, since the artist's marks are flat."""
    areas = [each for fill in fills for each in (fill.area if isinstance(fill.area, list) else [fill.area])]
    points = [area.points for area in areas if isinstance(area, Stroke | Polygons)]
    if not points:
        return []
    places = iter(np.split(move(np.concatenate(points)), np.cumsum([len(each) for each in points])))
    return [
        replace(
            fill,
            area=Polygons(next(places), fill.area.ends)
            if isinstance(fill.area, Polygons)
            else [Stroke(next(places), stroke.radii * scale) for stroke in cast(list[Stroke], fill.area)],
            softness=fill.softness * scale,
            form=fill.form
            and replace(fill.form, roundness=fill.form.roundness * scale, lift=fill.form.lift * scale, bumps=()),
        )
        for fill in fills
    ]
