"""A gentle smile for a traced face. All that was measured is warped, so lips, folds, whiskers and shade move as one."""

from dataclasses import replace

import numpy as np

from synthesis.caricature.carrying import Carried, Carrier
from synthesis.caricature.exaggeration import Exaggeration
from synthesis.caricature.warp import Warp
from synthesis.face.landmarks import EYES
from synthesis.face.shape_model import frontal, shape_model
from synthesis.imaging.arrays import Array, Field, Points
from synthesis.imaging.fields import ramp
from synthesis.imaging.spline import pixel_grid
from synthesis.imaging.view import View
from synthesis.sitter.description import Description
from synthesis.sitter.head import Head
from synthesis.sitter.mouth import Mouth

CORNERS, PARTING, CHEEKS = [61, 291], [13, 14], [205, 425]
WANTED, MOST = 0.29, 0.4  # the corners' height over half the mouth's width, and the most that is added to it
GRIN = (0.35, 0.39)  # the width of a mouth that smiles already, in faces
CELL, REACH = 3, 170  # of the warp's grid, in pixels


def smiling(sitter: Description, strength: float) -> Description:
    """A face that smiles already is left nearly alone, and one whose mouth is hidden is left quite alone."""
    head = sitter.head
    if (
        not (sitter.features and sitter.features.mouth)
        or (lift := strength * _lacking(head, sitter.features.mouth)) < 0.01
    ):
        return sitter
    view, middle = head.sitter.view, head.points[1]
    box = view.box[[0, 1, 0, 1]] + np.concatenate([middle - REACH, middle + REACH]) / view.scale
    grid = View.of_box(box, view.scale / CELL)
    places = pixel_grid(grid.shape) * CELL + grid.to(view)[:, 2]
    warp = Warp.along(grid, _movement(places, head.points, head.axes, lift) / CELL)
    carrier = Carrier(Exaggeration((warp,)), view, view)
    carried = Carried(carrier, head.sitter, replace(head.sitter.face, points=carrier.points(head.points)))
    # What a caricature keeps of the plain sitter lies in another view.
    moved: Description = carried.carried(replace(sitter, head=replace(head, unexaggerated=None), unexaggerated=None))
    return replace(
        moved, head=replace(moved.head, unexaggerated=head.unexaggerated), unexaggerated=sitter.unexaggerated
    )


def _lacking(head: Head, mouth: Mouth) -> float:
    points = frontal((head.unexaggerated or head).sitter.face, shape_model().mean)
    width = np.ptp(points[CORNERS, 0])
    own = (points[PARTING, 1].mean() - points[CORNERS, 1].mean()) / (width / 2)
    # The mesh understates corners that turn down, which the drawn line shows.
    across, down = ((mouth.upper + mouth.lower) / 2 @ head.axes.T).T
    seen = (down[len(down) // 2] - down[[0, -1]].mean()) / (np.ptp(across) / 2 + 1e-3)
    return float(np.clip(WANTED - min(own + 0.05, seen), 0, MOST) * ramp(width, *GRIN[::-1]))


def _movement(places: Field, points: Points, axes: Array, lift: float) -> Field:
    """The corners of the mouth go up and out, and the cheeks and lower lids rise with them."""
    half, middle = np.linalg.norm(np.subtract(*points[CORNERS])) / 2, points[PARTING].mean(axis=0)

    def near(centre: Array, across: float, down: float) -> Array:
        return np.asarray(np.exp(-np.square((places - centre) @ axes.T / (across * half, down * half)).sum(axis=2) / 2))

    moves = near(middle, 0.5, 0.45)[..., None] * (0, 0.22)
    for side, corner, cheek, eye in zip((-1, 1), points[CORNERS], points[CHEEKS], EYES, strict=True):
        # The far side of a turned face has less room.
        room = min(float(np.linalg.norm(corner - middle)) / half, 1) ** 2
        moves += near(corner + 0.18 * half * side * axes[0], 0.4, 0.5)[..., None] * (0.42 * side * room, -0.9)
        moves += near(cheek - 0.15 * half * axes[1], 0.55, 0.45)[..., None] * (0.12 * side * room, -0.2)
        moves += near(points[eye.lower_lid[4]] + 0.12 * half * axes[1], 0.35, 0.15)[..., None] * (0, -0.12)
    return np.asarray(lift * half * moves @ axes)
