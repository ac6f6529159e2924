"""From pushes to two warps of a head: one for what lies beyond the landmarks, and then one for the face."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from synthesis.caricature.head_warp import clear_of
from synthesis.caricature.traits.choosing import SHAPES
from synthesis.caricature.traits.face_moves import BROWS, EYES, face_moves, reshaping
from synthesis.caricature.traits.kindness import kind
from synthesis.caricature.traits.measures import Reading
from synthesis.caricature.traits.norms import rarities
from synthesis.caricature.traits.outer_moves import OuterMoves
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
FINE_CELLS, CELLS, STIFFNESS = 56, 24, 0.001
FADE = 0.7  # beyond the exaggerated head, over which movement dies away
AT_EDGES = 1  # the greatest speed towards an edge or away, over the distance from it
RIM_KNOTS = 16
BEHIND_GLASSES = rows(*(point for part in EYES + BROWS for point in PARTS[part]), NOSE_ROOT, NOSE_BRIDGE)
HAIR = 1.6  # how many times further out than the face's outline the hair is
BODY = np.array([(-0.3, 0.2), (0, 0.25), (0.3, 0.2), (-0.9, 0.45), (0, 0.75), (0.9, 0.45)])  # from the chin
GROWTH = ((0, 1, 2), (0, 0.25, 0.4))  # of the head against the body, by strength
SHRINKING = ((0, 1, 2), (0, 0.13, 0.2))  # of a head that would not fit the photo, at most
HEADROOM, COLLAR = 0.04, 0.5  # that a square of the photo should hold above the hair and below the chin
TALL = ("high-forehead", "bald-head", "tall-hair", "big-hair", "long-neck")  # These take room.
SQUEEZES = (1, 0.8, 0.6, 0.45)  # the shares of their pushes that are tried, until the head fits
OWN = 0.8  # the share of the sitter's whole difference from the mean face that goes with a push of its shape
BRIGHTER, BRIGHTEST = 0.55, 1.6  # the share of the hardest push that the eyes get, and the most that counts
PLAYED_DOWN, ORDINARY = 0.25, (0, 0.6)  # in pushes; and the rarities between which a nose becomes nothing to remark on
FOLLOWED_BY_YAW = ((12, 30), (1, 0.55))  # On a turned head, a wider face is a swollen cheek.
# A push at a strength. The second doubling does less, so that nobody becomes a monster.
EASING = ((0, 1, 2, 4), (0, 1, 1.85, 2.4))
LENGTHENING = ("long-face", "strong-chin", "high-forehead", "bald-head", "big-beard")
MOST = {"big-eyes": 1.6, "arched-brows": 1.3, "wide-mouth": 1.3, "round-face": 1.5, "pointed-chin": 1.4}


@dataclass(frozen=True)
class Plan:
    reading: Reading
    pushes: Mapping[str, float]  # at strength 1
    strength: float

    @property
    def eased(self) -> dict[str, float]:
        pushes = {name: self.strength * push for name, push in self.pushes.items()}
        # Several traits that each lengthen the head share the room, or it would be a tower.
        sharing = max(sum(min(self.pushes.get(name, 0), 1) for name in LENGTHENING), 1) ** 0.5
        pushes |= {name: pushes[name] / sharing for name in LENGTHENING if name in pushes}
        return {name: min(float(np.interp(push, *EASING)), MOST.get(name, np.inf)) for name, push in pushes.items()}


def face_movement(plan: Plan) -> Array:
    """(100, 2), as on the mean face."""
    moves, reading, pushes = face_moves(), plan.reading, plan.eased
    shape, rarity = max(pushes.get(name, 0) for name in SHAPES), rarities(reading)
    movement = OWN * shape * reading.difference + sum(pushes.get(name, 0) * move for name, move in moves.items())
    # Eyes keep up with a head that grows round them, or they would look mean. An ordinary nose is played down.
    movement += (
        BRIGHTER
        * max(min(max(pushes.values(), default=0), BRIGHTEST) - pushes.get("big-eyes", 0), 0)
        * moves["big-eyes"]
    )
    if "button-nose" in rarity and not {"strong-nose", "button-nose"} & pushes.keys():
        movement += PLAYED_DOWN * shape * ramp(rarity["button-nose"], *ORDINARY) * moves["button-nose"]
    return plan.strength * kind(reshaping(movement) / plan.strength, reading)


def trait_warps(
    face: Face, plan: Plan, room: Array | None = None, others: Sequence[Face] = (), is_square: bool = False
) -> list[Warp]:
    """`room` is the box of the photo that holds the head, as must a square of it if `is_square`."""
    upright, movement = Upright(face), face_movement(plan) @ shape_model().projection(face)
    movement[: len(OVAL)] *= np.interp(abs(face.yaw), *FOLLOWED_BY_YAW)
    # The head grows up from the chin, so that a collar or a tie keeps its shape.
    movement -= movement[rows(CHIN)]
    grown, least = 1 + np.interp(plan.strength, *GROWTH), 1 - np.interp(plan.strength, *SHRINKING)
    for share in SQUEEZES:
        pushes = {name: push * (share if name in TALL else 1) for name, push in plan.eased.items()}
        outline = _outline(upright, plan.reading, pushes, movement)
        fit = np.inf if room is None else _fit(outline, face, room, is_square)
        if fit >= least:
            break
    scale = float(np.clip(fit, least, grown))
    reach = grown * np.linalg.norm(outline - face.centre, axis=1).max() / face.size + 0.1

    def warp(cells: int, velocity_at: Callable[[Field], Field]) -> Warp:
        box = np.tile(face.centre, 2) + (reach + FADE) * face.size * np.array([-1, -1, 1, 1])
        grid = View.of_box(box if room is None else overlap(box, room), cells / face.size)
        places = np.asarray((pixel_grid(grid.shape) - face.moved(grid.matrix).centre) / cells, np.float32)
        free = eased(ramp(np.linalg.norm(places, axis=2), reach + FADE, reach))
        free = free * clear_of(others, places, face, reach + FADE)
        velocity = velocity_at(places) * free[..., None] / face.size
        # Nothing crosses the grid's edges, and what lies along them is not stretched without limit.
        most = AT_EDGES * np.minimum(places - places[0, 0], places[-1, -1] - places) + 1e-6
        return Warp.along(grid, cells * most * np.tanh(velocity / most))

    def outer(places: Field) -> Field:
        places = upright.of(places * face.size + face.centre)
        return OuterMoves(plan.reading, upright.points, places).velocity(pushes) @ upright.axes

    def inner(places: Field) -> Field:
        points, moves = face.points[KEY_POINTS], movement
        if (rims := plan.reading.figure.rims) is not None:
            points, moves = _with_glasses(points, moves, upright.to_pixels(rims[:: len(rims) // RIM_KNOTS]))
        starts, shifts = _knots(face, first.inverse.source_of(points), moves, scale, scale / grown)
        # A point's mean velocity is that half-way along its path.
        velocity = thin_plate((starts + shifts / 2 - face.centre) / face.size, shifts, places, STIFFNESS)
        below_chin = places[..., 1] - (face.points[CHIN, 1] - face.centre[1]) / face.size
        return np.asarray(velocity * eased(ramp(below_chin, 1.4, 0.75))[..., None])

    first = warp(FINE_CELLS, outer)
    return [first, warp(CELLS, inner)]


def _with_glasses(points: Points, movement: Array, rims: Points) -> tuple[Points, Array]:
    """The rims as more knots. They and all that is behind them move as one, and so stay straight."""
    whole = similarity(points[BEHIND_GLASSES], (points + movement)[BEHIND_GLASSES])
    points, movement = np.vstack([points, rims]), np.vstack([movement, rims])
    rigid = [*BEHIND_GLASSES, *range(len(KEY_POINTS), len(points))]
    movement[rigid] = whole(points[rigid]) - points[rigid]
    return points, movement


def _outline(upright: Upright, reading: Reading, pushes: Mapping[str, float], movement: Array) -> Points:
    """About where that of the head goes, in the photo, before the whole head grows."""
    outline, moves = reading.figure.outline, OuterMoves(reading, upright.points, reading.figure.outline)
    halfway = outline + moves.velocity(pushes) / 2
    outline = upright.to_pixels(outline + OuterMoves(reading, upright.points, halfway).velocity(pushes))
    nearest = np.linalg.norm(outline[:, None] - upright.face.points[KEY_POINTS], axis=2).argmin(axis=1)
    return np.asarray(outline + movement[nearest])


def _fit(outline: Points, face: Face, room: Array, is_square: bool) -> float:
    """How many times larger a head could be, about its chin, and still lie in the room."""
    x, y = face.points[CHIN]
    above = min(y - room[1], room[2] - room[0] - min(COLLAR * face.size, room[3] - y) if is_square else np.inf)
    needed = np.array([x - outline[:, 0].min(), y - outline[:, 1].min(), outline[:, 0].max() - x])
    return float(np.min((np.array([x - room[0], above, room[2] - x]) - HEADROOM * face.size) / needed.clip(1e-6)))


def _knots(face: Face, points: Points, movement: Array, scale: float, body_scale: float) -> tuple[Points, Array]:
    """The key points, a ring beyond them that takes hair and hats along, and the body; and how far each shifts."""
    ring, chin = [row for row in rows(*OVAL[::2]) if shape_model().key_points[row, 1] < 0.25], points[rows(CHIN)]
    head = np.vstack([points, face.centre + HAIR * (points[ring] - face.centre)])
    body = chin + BODY * face.size
    ends = [scale * (head + np.vstack([movement, movement[ring]]) - chin), body_scale * (body - chin)]
    starts = np.vstack([head, body])
    return starts, chin + np.vstack(ends) - starts
