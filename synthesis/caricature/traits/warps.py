"""From pushes to two warps of a head: one for what lies beyond the landmarks, and then one for the face."""

from collections.abc import Mapping, Sequence

import numpy as np

from synthesis.caricature.head_warp import along_edges, clear_of
from synthesis.caricature.restraint import restrained
from synthesis.caricature.traits.choosing import SHAPES
from synthesis.caricature.traits.face_moves import face_moves, reshaping
from synthesis.caricature.traits.measures import Reading
from synthesis.caricature.traits.norms import rarities
from synthesis.caricature.traits.outer_moves import OuterMoves
from synthesis.caricature.traits.upright import Upright
from synthesis.caricature.warp import Warp
from synthesis.face.key_points import KEY_POINTS, rows
from synthesis.face.landmarks import CHIN, OVAL, Face
from synthesis.face.shape_model import shape_model
from synthesis.imaging.arrays import Array, Field, Points
from synthesis.imaging.fields import ramp
from synthesis.imaging.spline import eased, pixel_grid, thin_plate
from synthesis.imaging.view import View, overlap

# Lengths are in face sizes.
FINE_CELLS, CELLS, STIFFNESS = 56, 28, 0.001
FADE = 0.7  # beyond the exaggerated head, over which movement dies away
RING, HAIR = rows(*OVAL[::2]), 1.6  # points of the face's outline, and how many times further out the hair is
NECK = np.array([(-0.3, 0.22), (0, 0.3), (0.3, 0.22), (-0.9, 0.45), (0, 0.7), (0.9, 0.45)])  # from the chin; these stay
GROWTH, SHRINKING = 0.1, 0.1  # of the whole head at strength 1: if there is room, and at most if there is not
HEADROOM, COLLAR = 0.04, 0.5  # that a square of the photo should hold above the hair and below the chin
OWN = 0.6  # the share of the sitter's whole difference from the mean face that goes with a push of its shape
PLAYED_DOWN, ORDINARY = 0.3, (0.4, -0.2)  # in pushes; and the rarities between which a large feature becomes ordinary
# A push at a strength. The second doubling does less, so that nobody becomes a monster.
EASING = ((0, 1, 2, 4), (0, 1, 1.75, 2.2))
MOST = {"big-eyes": 1.3, "arched-brows": 1.3, "wide-mouth": 1.3, "round-face": 1.5, "pointed-chin": 1.5}


def trait_warps(
    face: Face, reading: Reading, pushes: Mapping[str, float], strength: float, room: Array | None, others: Sequence[Face]
) -> list[Warp]:
    """`room` is the box of the photo that the head must stay in, if any. The `others` stay still."""
    upright = Upright(face)
    pushes = {name: min(float(np.interp(strength * push, *EASING)), MOST.get(name, np.inf)) for name, push in pushes.items()}
    outline = reading.figure.outline
    outline = upright.to_pixels(outline + 1.2 * OuterMoves(reading, upright.points, outline).velocity(pushes))
    reach = np.linalg.norm(outline - face.centre, axis=1).max() / face.size * (1.1 + GROWTH * strength)

    def warp(grid: View, velocity: Field, places: Field) -> Warp:
        free = eased(ramp(np.linalg.norm(places, axis=2), reach + FADE, reach)) * clear_of(others, places, face, reach + FADE)
        return Warp.along(grid, grid.scale * velocity * free[..., None] * along_edges(places))

    box = np.tile(face.centre, 2) + (reach + FADE) * face.size * np.array([-1, -1, 1, 1])
    box[3] = min(box[3], face.centre[1] + 1.9 * face.size)
    box = box if room is None else overlap(box, room)
    fine, coarse = (View.of_box(box, cells / face.size) for cells in (FINE_CELLS, CELLS))
    places = _places(fine, face)
    outer = OuterMoves(reading, upright.points, upright.of(places * face.size + face.centre)).velocity(pushes)
    first = warp(fine, outer @ upright.axes, places)

    points = first.inverse.source_of(face.points[KEY_POINTS])
    movement = face_movement(reading, pushes, strength) @ shape_model().projection(face)
    starts, shifts = _knots(face, points, movement, outline, strength, room)
    places = _places(coarse, face)
    # A point's mean velocity is that half-way along its path.
    velocity = thin_plate((starts + shifts / 2 - face.centre) / face.size, shifts, places, STIFFNESS)
    body = eased(ramp(places[..., 1] - (points[:, 1].max() - face.centre[1]) / face.size, 0.7, 0.25))
    return [first, warp(coarse, velocity * body[..., None], places)]


def face_movement(reading: Reading, pushes: Mapping[str, float], strength: float) -> Array:
    """(100, 2), as on the mean face."""
    moves, rarity = face_moves(), rarities(reading.amounts)
    shape = max(pushes.get(name, 0) for name in SHAPES)
    movement = OWN * shape * reading.difference + sum(push * moves[name] for name, push in pushes.items() if name in moves)
    # An ordinary nose or mouth is made smaller, which sets off the rest.
    for large, small in (("strong-nose", "button-nose"), ("wide-mouth", "small-mouth")):
        if large in rarity and not {large, small} & pushes.keys():
            movement += PLAYED_DOWN * shape * ramp(rarity[large], *ORDINARY) * moves[small]
    return strength * restrained(reshaping(movement) / strength, reading.traits)


def _places(grid: View, face: Face) -> Field:
    """Each cell, from the middle of the face."""
    return np.asarray((pixel_grid(grid.shape) - face.moved(grid.matrix).centre) / (grid.scale * face.size), np.float32)


def _knots(
    face: Face, points: Points, movement: Array, outline: Points, strength: float, room: Array | None
) -> tuple[Points, Array]:
    """The key points, a ring beyond them that takes hair and hats along, and the neck; and how far each shifts."""
    ring = [row for row in RING if shape_model().key_points[row, 1] < 0.25]
    starts = np.vstack([points, face.centre + HAIR * (points[ring] - face.centre)])
    shifts, [chin] = np.vstack([movement, movement[ring]]), rows(CHIN)
    # The head grows up from the chin, so that a collar or a tie keeps its shape.
    shifts -= movement[chin]
    nearest = np.linalg.norm(outline[:, None] - starts, axis=2).argmin(axis=1)
    growth = strength * GROWTH
    if room is not None:
        fit = _fit(outline + shifts[nearest], points[chin], room, face.size)
        growth = float(np.clip(fit - 1, -strength * SHRINKING, growth))
    shifts += growth * (starts + shifts - points[chin])
    neck = points[chin] + NECK * face.size
    return np.vstack([starts, neck]), np.vstack([shifts, 0 * neck])


def _fit(after: Points, chin: Array, room: Array, size: float) -> float:
    """How many times larger a head could be, about its chin, and still lie in the room and in a square of it."""
    left, top, right = chin[0] - room[0], chin[1] - room[1], room[2] - chin[0]
    top = min(top, room[2] - room[0] - min(COLLAR * size, room[3] - chin[1]))
    needed = np.array([chin[0] - after[:, 0].min(), chin[1] - after[:, 1].min(), after[:, 0].max() - chin[0]])
    return float(np.min((np.array([left, top, right]) - HEADROOM * size) / np.maximum(needed, 1e-6)))
