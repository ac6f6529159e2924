"""Attention Mesh (Grishchenko and others, 2020): the 478 points of the face in a square.

A trunk places 468 points. Three heads then look again at the trunk's features round the lips and each eye.
"""

import functools
import json
from typing import NamedTuple

import cv2
import numpy as np

from synthesis.face import networks
from synthesis.face.detection.squares import Pyramid, Square
from synthesis.face.landmarks import LEFT_EYE, RIGHT_EYE, Face
from synthesis.imaging.arrays import Array, Field, Points

PIXELS = 192
MARGIN = 1.5  # The trunk and the heads were trained on squares this much larger than their subject.
FEATURE_STRIDE, HEAD_CELLS = 4, 16
TRUNK_POINTS, ALL_POINTS = 468, 478


class Fit(NamedTuple):
    face: Face
    presence: float  # log odds that the square holds a face


def fit_mesh(pyramid: Pyramid, square: Square) -> Fit:
    view = pyramid.view(square, PIXELS) / np.float32(255)
    trunk, presence, features = networks.run("mesh", view, "points", "presence", "features")
    rough = trunk.reshape(TRUNK_POINTS, 3)
    mesh = np.vstack([rough, np.zeros((ALL_POINTS - TRUNK_POINTS, 3), np.float32)])

    (lips,) = _attend("lips", rough[:, :2], features, "points")
    mesh[_heads()["lips"]["points"], :2] = lips
    for name, eye in (("left_eye", LEFT_EYE), ("right_eye", RIGHT_EYE)):
        iris = [eye.iris_centre, *eye.iris_rim]
        mesh[_heads()[name]["points"], :2], mesh[iris, :2] = _attend(name, rough[:, :2], features, "points", "iris")
        mesh[iris, 2] = mesh[eye.upper_lid + eye.lower_lid, 2].mean()

    # The network counts from the view's corner, not from the centre of its first pixel.
    face = Face(mesh[:, :2] - 0.5, mesh[:, 2]).moved(square.to_photo(PIXELS))
    return Fit(face, float(presence.item()))


def square_round(face: Face) -> Square:
    """The square in which the mesh sees this face best."""
    roll = face.roll
    centre, extent = _bounds(face.points, _rotation(np.radians(roll)))
    return Square(float(centre[0]), float(centre[1]), MARGIN * float(extent.max()), roll)


def _attend(name: str, rough: Points, features: Field, *outputs: str) -> list[Points]:
    head = _heads()[name]
    left, right = rough[head["corners"]]
    rotation = _rotation(np.arctan2(*(right - left)[::-1]))
    centre, extent = _bounds(rough[head["points"]], rotation)
    linear = rotation * extent * MARGIN / (HEAD_CELLS * FEATURE_STRIDE)
    origin = centre - rotation @ extent * MARGIN / 2
    matrix = np.column_stack([linear, origin / FEATURE_STRIDE])
    crop = cv2.warpAffine(features, matrix, (HEAD_CELLS, HEAD_CELLS), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    return [points.reshape(-1, 2) @ linear.T + origin for points in networks.run(f"mesh_{name}", crop, *outputs)]


def _bounds(points: Points, rotation: Array) -> tuple[Array, Array]:
    """The centre, and the width and height, of the turned box that holds the points."""
    level = points @ rotation
    low, high = level.min(axis=0), level.max(axis=0)
    return rotation @ (low + high) / 2, high - low


def _rotation(angle: float) -> Array:
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


@functools.cache
def _heads() -> dict[str, dict[str, Array]]:
    heads = json.loads((networks.MODELS / "mesh_heads.json").read_text())
    return {name: {part: np.array(numbers) for part, numbers in head.items()} for name, head in heads.items()}
