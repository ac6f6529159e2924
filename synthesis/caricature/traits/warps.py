"""From pushes to three warps: of what lies beyond the landmarks, of the face, and of the size of the whole head."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np

from synthesis.caricature.head_warp import clear_of
from synthesis.caricature.traits.face_moves import BROWS, EYES, reshaping
from synthesis.caricature.traits.fitting import Room, fit_head
from synthesis.caricature.traits.kindness import features_kept
from synthesis.caricature.traits.outer_moves import OuterMoves
from synthesis.caricature.traits.plan import Plan
from synthesis.caricature.traits.upright import Upright
from synthesis.caricature.warp import Warp
from synthesis.face.key_points import KEY_POINTS, NOSE_BRIDGE, PARTS, rows
from synthesis.face.landmarks import CHIN, NOSE_ROOT, OVAL, Face
from synthesis.face.shape_model import shape_model
from synthesis.imaging.arrays import Array, Field, Points
from synthesis.imaging.fields import ramp
from synthesis.imaging.procrustes import similarity
from synthesis.imaging.spline import eased, pixel_grid, thin_plate
from synthesis.imaging.view import View, overlap

# Lengths are in face sizes.
CELLS, COARSE_CELLS, STIFFNESS = 56, 16, 0.00003
FADE = (0.35, 0.7)  # beyond the exaggerated head, over which movement dies away: in a crowd, and alone
AT_EDGES = 1  # the greatest speed towards an edge or away, over the distance from it
ABOVE = 0.6  # how far the background is taken to run on above a photo
FACE_REACH = 0.7  # from its middle, with room for a chin that has been pushed
RIM_KNOTS = 16
BEHIND_GLASSES = rows(*(point for part in EYES + BROWS for point in PARTS[part]), NOSE_ROOT, NOSE_BRIDGE)
STILL_EYES = rows(*(point for part in EYES for point in PARTS[part]))
HAIR = 1.6  # how many times further out than the face's outline the hair is
HALF_BODY = np.array([(0.3, 0.2), (0.9, 0.45), (1.4, 0.7)])  # from the chin
BODY = np.vstack([HALF_BODY, HALF_BODY * (-1, 1), [(0, 0.25), (0, 0.75)]])
FOLLOWED_BY_YAW = ((8, 26), (1, 0.45))  # On a turned head, a wider face is a swollen cheek.


def trait_warps(face: Face, plan: Plan, room: Room | None = None, others: Sequence[Face] = ()) -> list[Warp]:
    """Without a `room`, the head may outgrow the photo. The `others` stay still."""
    upright, movement = Upright(face), plan.movement
    movement[: len(OVAL)] *= np.interp(abs(face.yaw), *FOLLOWED_BY_YAW)
    fit = fit_head(face, plan, _on(face, movement, rows(CHIN)), room, others)
    reach = max(fit.head_scale, 1) * np.linalg.norm(fit.outline - face.centre, axis=1).max() / face.size + 0.2
    end = reach + float(np.interp(fit.freedom, (0, 1), FADE))
    box = np.tile(face.centre, 2) + end * face.size * np.array([-1, -1, 1, 1])
    if room:
        # Hair may rise out of the photo, though not into a border, before the whole head is made smaller.
        rise = upright.to_pixels(plan.reading.figure.outline)[:, 1].min() - fit.outline[:, 1].min()
        box = overlap(
            box, room.box - (0, max(rise, ABOVE * face.size * fit.is_clear_of_top) * (room.box[1] == 0), 0, 0)
        )

    def warp(cells: int, velocity_at: Callable[[Field], Field]) -> Warp:
        grid = View.of_box(box, cells / face.size)
        places = cv2.transform(
            pixel_grid(grid.shape), np.column_stack([np.eye(2), -face.moved(grid.matrix).centre]) / cells
        )
        free = eased(ramp(cv2.magnitude(*cv2.split(places)), end, reach))
        velocity = velocity_at(places) * (free * clear_of(others, places, face, end))[..., None] / face.size
        # Nothing crosses the grid's edges, and what lies along them is not stretched without limit.
        across, down = (np.minimum(line - line[0], line[-1] - line) for line in (places[0, :, 0], places[:, 0, 1]))
        most = cv2.merge(np.meshgrid(AT_EDGES * across + 1e-6, AT_EDGES * down + 1e-6))
        return Warp.along(grid, cells * velocity / np.sqrt(np.sqrt(1 + np.square(np.square(velocity / most)))))

    def outer(places: Field) -> Field:
        places = upright.of(places * face.size + face.centre)
        return OuterMoves(plan.reading, upright.points, places).velocity(fit.pushes) @ upright.axes

    def through(starts: Points, ends: Points) -> Callable[[Field], Field]:
        def velocity_at(places: Field) -> Field:
            # A point's mean velocity is that half-way along its path.
            velocity = thin_plate(((starts + ends) / 2 - face.centre) / face.size, ends - starts, places, STIFFNESS)
            below_chin = places[..., 1] - (face.points[CHIN, 1] - face.centre[1]) / face.size
            return np.asarray(velocity * eased(ramp(below_chin, 1.4, 0.75))[..., None])

        return velocity_at

    first = warp(CELLS, outer)
    head, reshaped = _head_knots(face, plan, movement, first)
    chin = head[rows(CHIN)]
    body, new_chin = chin + BODY * face.size, reshaped[rows(CHIN)]
    starts, halfway = np.vstack([head, body]), np.vstack([reshaped, body + new_chin - chin])
    # The chin ends where it began, so that a collar or a tie keeps its shape.
    ends = chin + np.vstack([fit.head_scale * (reshaped - new_chin), fit.body_scale * (body - chin)])
    return [first, warp(CELLS, _coarse_off_face(through(starts, halfway))), warp(COARSE_CELLS, through(halfway, ends))]


def _coarse_off_face(velocity_at: Callable[[Field], Field]) -> Callable[[Field], Field]:
    """A spline is smooth where its knots are few, and most of a grid lies there."""

    def quicker(places: Field) -> Field:
        size = np.array(places.shape[1::-1])
        coarse = cv2.resize(places, np.ceil(size * COARSE_CELLS / CELLS).astype(int).tolist())
        velocity = cv2.resize(velocity_at(coarse), size.tolist(), interpolation=cv2.INTER_CUBIC)
        on_face = np.ix_(np.abs(places[:, 0, 1]) < FACE_REACH, np.abs(places[0, :, 0]) < FACE_REACH)
        velocity[on_face] = velocity_at(places[on_face])
        return velocity

    return quicker


def _head_knots(face: Face, plan: Plan, movement: Array, first: Warp) -> tuple[Points, Points]:
    """The key points, any rims, and a ring that takes hair and hats along: after the first warp, and the second."""
    points = first.inverse.source_of(face.points[KEY_POINTS])
    # The eyes move least. A flow cannot keep the shape of something so small on a long journey.
    moves = _on(face, _within_limits(face, plan, movement, points), STILL_EYES)
    if (rims := plan.reading.figure.rims) is not None:
        rims = first.inverse.source_of(Upright(face).to_pixels(rims[:: len(rims) // RIM_KNOTS]))
        points, moves = _with_glasses(points, moves, rims)
    ring = [row for row in rows(*OVAL[::2]) if shape_model().key_points[row, 1] < 0.25]
    head = np.vstack([points, face.centre + HAIR * (points[ring] - face.centre)])
    return head, head + np.vstack([moves, moves[ring]])


def _on(face: Face, movement: Array, still: list[int]) -> Array:
    """From the mean face to this one, with some of its rows kept in place."""
    return np.asarray((movement - movement[still].mean(axis=0)) @ shape_model().projection(face))


def _within_limits(face: Face, plan: Plan, movement: Array, moved: Points) -> Array:
    """The limits hold for the first two warps together. `moved` are the key points after the first."""
    model = shape_model()
    already = (moved - face.points[KEY_POINTS]) @ np.linalg.inv(model.projection(face))
    already = reshaping(model.symmetrical(already))
    kept = features_kept((movement + already) / plan.leeway, plan.reading, plan.wanted)
    return np.asarray(plan.leeway * kept - already)


def _with_glasses(points: Points, movement: Array, rims: Points) -> tuple[Points, Array]:
    """The rims as more knots. They and all that is behind them move as one, and so stay straight."""
    whole = similarity(points[BEHIND_GLASSES], (points + movement)[BEHIND_GLASSES])
    points, movement = np.vstack([points, rims]), np.vstack([movement, rims])
    rigid = [*BEHIND_GLASSES, *range(len(KEY_POINTS), len(points))]
    movement[rigid] = whole(points[rigid]) - points[rigid]
    return points, movement
