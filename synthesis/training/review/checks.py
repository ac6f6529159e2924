"""Looking an example over before a curator does."""

from typing import Any, NamedTuple

import numpy as np

from synthesis.face.key_points import KEY_POINTS
from synthesis.face.shape_model import mesh_of
from synthesis.imaging.arrays import Array, Image
from synthesis.imaging.view import View
from synthesis.training.artist.landmark_transfer import transferred_points
from synthesis.training.examples import Example
from synthesis.training.review.flags import LEAST_FACE, MOST_YAW
from synthesis.training.review.handles import with_handles_at
from synthesis.training.style.registration import POOR_FIT, register


class Findings(NamedTuple):
    flags: list[str]
    fit: float | None = None
    aligned: Image | None = None  # the drawing in the photo's pixels, white where it does not reach
    cartoon: dict[str, Any] | None = None  # its key `points`, and the `kind` and `expression` of its `parts`
    parts: Image | None = None  # a strip of squares, one for each of those


def check_example(example: Example, kind: str) -> Findings:
    """`kind` is style or artist. Faces that the example lacks are not looked for."""
    faces = [example.drawing_face] if example.photo is None else [example.drawing_face, example.photo_face]
    wrong = {
        "no_face": None in faces,
        "turned_head": any(face and abs(face.yaw) > MOST_YAW for face in faces),
        "low_resolution": any(face and face.size < LEAST_FACE[kind] for face in faces),
    }
    flags = [flag for flag, applies in wrong.items() if applies]
    if example.photo is None or wrong["no_face"]:
        return Findings(flags)
    registration = register(example)
    drawing, seen = registration.onto(View.whole(example.photo))
    aligned = np.where(seen[..., None], drawing, np.uint8(255))
    return Findings([*flags, "poor_fit"] if registration.fit < POOR_FIT else flags, registration.fit, aligned)


def carried_mesh(example: Example) -> Array | None:
    """The drawing's landmarks as an artist's training finds them, if it is a warp of its photo."""
    photo, face, guess = example.photo, example.photo_face, example.drawing_face
    if photo is None or face is None or guess is None:
        return None
    points = transferred_points(photo, face, example.drawing, guess)
    return None if points is None else with_handles_at(mesh_of(face), points, KEY_POINTS)
