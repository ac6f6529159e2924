"""Likenesses: small pictures on the mean face, by which faces are compared."""

import cv2
import numpy as np

from synthesis.face.shape_model import shape_model
from synthesis.guided.bent.parts import KNOTS, size_of
from synthesis.imaging.arrays import Field, Points
from synthesis.imaging.fields import blur, sample
from synthesis.imaging.spline import pixel_grid, thin_plate

# The channels of an example's: the detail of its photo and of its drawing, and how far each pixel suits other sitters.
PHOTO, DRAWING, USABLE = range(3)
SIDE, FACE_SIZE = 64, 53  # pixels
SHAPE = (SIDE, SIDE)
STIFFNESS = 0.5


def mean_points() -> Points:
    """In a likeness."""
    return np.asarray(shape_model().mean[:, :2] * FACE_SIZE + (SIDE - 1) / 2)


def on_mean_face(field: Field, points: Points) -> Field:
    """`points` are in the field's pixels."""
    places = thin_plate(mean_points()[KNOTS], points[KNOTS], pixel_grid((SIDE // 2,) * 2) * 2 + 0.5, STIFFNESS)
    return sample(blur(field, max(0.4 * size_of(points) / FACE_SIZE, 0.3)), cv2.resize(places, SHAPE))


def detail_of(picture: Field, points: Points) -> Field:
    """Its lights and darks, as strong in any light or medium."""
    placed = on_mean_face(picture, points)
    detail = placed - blur(placed, 3)
    middle = detail[SIDE // 4 : -SIDE // 8, SIDE // 4 : -SIDE // 4]
    return np.asarray(np.clip(detail / (middle.std() + 1e-4), -3, 3))
