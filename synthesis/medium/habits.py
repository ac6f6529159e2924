"""What an artist does to every face alike: the marks that they always make, and their slight change of proportion.

Habits are a picture of the mean face: at each point a log ratio, and a movement right and down in face sizes.
"""

import cv2
import numpy as np

from synthesis.face.key_points import WARP_ANCHORS
from synthesis.face.shape_model import shape_model
from synthesis.imaging.arrays import Field, Image, Points
from synthesis.imaging.fields import ramp
from synthesis.imaging.procrustes import similarity_matrix
from synthesis.imaging.spline import pixel_grid, spline_over
from synthesis.imaging.view import View
from synthesis.medium.modelling import REGIONS, memberships
from synthesis.render.marks import Draft, Region

SIDE, SPAN = 384, 3.0  # in pixels, and in face sizes
MEAN_VIEW = View(-SPAN / 2, -SPAN / 2, SIDE / SPAN, SIDE, SIDE)
NO_HABITS = np.zeros((SIDE, SIDE, 3), np.float32)


def mean_face() -> Points:
    return np.asarray(shape_model().mean[:, :2])


def habitual_marks(habits: Field, draft: Draft, canvas: View) -> Field:
    """As log ratios. Hair, glasses and whatever else hides the face get none."""
    members = memberships(draft)
    bare = members[REGIONS.index(Region.SKIN)] + members[REGIONS.index(Region.FEATURE)]
    return canvas.take(_on_faces(habits, draft)[..., 0] * bare, draft.view)


def in_proportion(habits: Field, draft: Draft, canvas: View, *pictures: Image) -> list[Image]:
    movements = _on_faces(habits, draft)[..., 1:] * np.float32(canvas.scale)
    moved, fading = [np.empty_like(picture) for picture in pictures], 0.1 * draft.faces[0].size * canvas.scale
    xs, ys = (np.arange(side, dtype=np.float32) for side in canvas.shape[::-1])
    # Nothing lies beyond the canvas to move into it.
    free_x, free_y = (ramp(np.minimum(each, each[::-1]), 0, fading) for each in (xs, ys))
    for rows, band in canvas.bands():
        across, down = cv2.split(band.take(movements, draft.view))
        places = cv2.merge([xs - across * free_x, ys[rows, None] - down * free_y[rows, None]])
        for picture, result in zip(pictures, moved, strict=True):
            result[rows] = cv2.remap(picture, places, None, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    return moved


def _on_faces(habits: Field, draft: Draft) -> Field:
    """In the draft's view, with the movements in the photo's pixels."""
    total = np.zeros((*draft.view.shape, 3), np.float32)
    for face in draft.faces:
        places = cv2.transform(face_to_face(face.points, mean_face(), draft.view), MEAN_VIEW.matrix)
        turn = np.eye(3)
        turn[1:, 1:] = similarity_matrix(mean_face()[WARP_ANCHORS], face.points[WARP_ANCHORS])[:, :2]
        total += cv2.transform(cv2.remap(habits, places, None, cv2.INTER_LINEAR), turn)
    return total


def face_to_face(start: Points, end: Points, view: View) -> Field:
    """Where each pixel of a view of one face lies on another."""
    plain = similarity_matrix(start[WARP_ANCHORS], end[WARP_ANCHORS])
    bends = spline_over(
        view, start[WARP_ANCHORS], end[WARP_ANCHORS] - cv2.transform(start[None, WARP_ANCHORS], plain)[0]
    )
    to_other = plain @ np.linalg.inv(np.vstack([view.matrix, (0, 0, 1)]))
    return np.asarray(cv2.transform(pixel_grid(view.shape), to_other) + bends)
