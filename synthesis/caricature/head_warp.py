"""From the movement of a face's key points to a warp of the whole head, which fades out into the photo."""

from collections.abc import Sequence

import cv2
import numpy as np

from synthesis.caricature.warp import Warp
from synthesis.face.key_points import KEY_POINTS, rows
from synthesis.face.landmarks import NOSE_BASE, OVAL, Face
from synthesis.face.shape_model import shape_model
from synthesis.imaging.arrays import Array, Field
from synthesis.imaging.fields import ramp
from synthesis.imaging.spline import eased, pixel_grid, thin_plate
from synthesis.imaging.view import View, overlap

# Lengths are in face sizes.
CELLS = 32
CARRIED, STILL = 0.85, 1.45  # from the middle of the face: all that is nearer moves fully, all that is further stays
RING, HAIR = rows(*OVAL[::2]), 1.55  # points of the face's outline, and how many times further out the hair is
EDGE = 0.3  # within this of the photo's edge, movement turns to run along it
STIFFNESS = 0.001
GROWTH = 0.08  # of the whole head at strength 1, since a caricature has a large head on a small body
MARGINS = 0.35  # above the hair and below the chin of a portrait, together
STEP = 0.06  # the furthest that the head steps back from an edge, at strength 1
SPARE = 0.25  # the share of the room round a face that it may grow into


def head_warp(
    face: Face, movement: Array, strength: float, photo_box: Array, others: Sequence[Face] = (), crown: float = np.inf
) -> Warp:
    """`movement` is as on the mean face, and `crown` is the y of the top of hair or hat. The `others` stay still."""
    reach = np.tile(face.centre, 2) + STILL * face.size * np.array([-1, -1, 1, 1])
    grid = View.of_box(overlap(reach, photo_box), CELLS / face.size)
    places = (pixel_grid(grid.shape) - face.moved(grid.matrix).centre) / CELLS
    room = (grid.box.reshape(2, 2) - face.centre) / face.size
    starts, shifts = _knots(face, strength * movement, _growth(face, strength, photo_box, crown))
    shifts += _stepping_back(starts, shifts, room, (crown - grid.top) / face.size).clip(
        -strength * STEP, strength * STEP
    )
    # The foot of the ring is on the neck, and stays.
    shifts[len(KEY_POINTS) :] *= ramp(shape_model().key_points[RING, 1], 0.5, 0.15)[:, None]
    # A point's mean velocity is that half-way along its path.
    velocity = thin_plate(starts + shifts / 2, shifts, places, STIFFNESS)
    return Warp.along(grid, CELLS * velocity * _freedom(places, face, others))


def _growth(face: Face, strength: float, photo_box: Array, crown: float) -> float:
    """None in a close-up, which has no body to outgrow; and no more than lets the head fit a square of the photo."""
    top, chin = np.sort(face.points[:, 1])[[0, -1]]
    body = ramp((photo_box[3] - chin) / face.size, 0.15, 0.55)
    spare = min(photo_box[2:] - photo_box[:2]) / (chin - min(crown, top) + MARGINS * face.size) - 1
    return float(np.clip(spare, 0, strength * GROWTH * body))


def _knots(face: Face, movement: Array, growth: float) -> tuple[Array, Array]:
    """The key points and a ring beyond them, which takes hair, ears and hats along; and how far each shifts."""
    starts = (face.points[KEY_POINTS] - face.centre) / face.size
    shifts = movement @ shape_model().projection(face) / face.size
    starts, shifts = np.vstack([starts, HAIR * starts[RING]]), np.vstack([shifts, shifts[RING]])
    return starts, shifts + growth * (starts - starts[rows(NOSE_BASE)])


def _stepping_back(starts: Array, shifts: Array, room: Array, headroom: float) -> Array:
    """A shift of the whole head away from edges that would flatten it. The face comes before the hair."""
    points, moves = starts[: len(KEY_POINTS)], shifts[: len(KEY_POINTS)]
    least = np.max(-SPARE * np.maximum(points - room[0], 0) - moves, axis=0)
    most = np.min(SPARE * np.maximum(room[1] - points, 0) - moves, axis=0)
    wanted = (0, max(0, -shifts[:, 1].min() - headroom / 2))
    return np.asarray(np.where(least < most, np.clip(wanted, least, most), (least + most) / 2))


def _freedom(places: Field, face: Face, others: Sequence[Face]) -> Field:
    """How freely each cell moves across and down, from 0 to 1."""
    free = eased(ramp(np.linalg.norm(places, axis=2), STILL - 1 / CELLS, CARRIED))
    free = free * clear_of(others, places, face, STILL)
    # Nothing crosses the grid's edges, so nothing leaves the photo and no gap opens.
    from_edges = np.minimum(places - places[0, 0], places[-1, -1] - places)
    return np.asarray(free[..., None] * (1 - ramp(from_edges, EDGE, 0) ** 2))


def clear_of(others: Sequence[Face], places: Field, face: Face, reach: float) -> Field:
    """0 on other faces, and 1 away from them. `places` are from the middle of this one, and go as far as `reach`."""
    distance, free = cv2.magnitude(*cv2.split(places)), np.ones(places.shape[:2], np.float32)
    for other in others:
        if np.linalg.norm(other.centre - face.centre) < reach * face.size + other.size:
            from_other = np.linalg.norm(places * face.size + face.centre - other.centre, axis=2) / other.size
            free = free * eased(np.maximum(ramp(from_other, 0.55, 0.95), ramp(from_other - distance, -0.1, 0.4)))
    return free
