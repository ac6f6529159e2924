"""Which of a photo's faces are drawn."""

import numpy as np

from synthesis.arrays import Image
from synthesis.errors import NoFaceError, OptionError, ProfileError
from synthesis.face.detection import faces_near, find_faces, find_largest_face, is_profile
from synthesis.face.landmarks import Face
from synthesis.options import Options


def choose_faces(photo: Image, options: Options) -> tuple[list[Face], list[Face]]:
    """Those to draw, largest first, and the others."""
    only_largest = options.face is None and options.frame == "portrait"
    if only_largest and (largest := find_largest_face(photo)) and not is_profile(largest):
        return [largest], faces_near(photo, largest)
    found = find_faces(photo)
    if not found:
        raise NoFaceError
    wanted = found if options.face is None or options.face == "all" else [_numbered(found, options.face)]
    if options.frame == "original" and options.backdrop == "photo":
        wanted = found  # whoever stays in the scene needs a face
    faces = [face for face in wanted if not is_profile(face)][: 1 if only_largest else None]
    if not faces:
        raise ProfileError
    return faces, [face for face in found if face not in faces]


def _numbered(faces: list[Face], number: int) -> Face:
    """Counted from the left of the photo once it is upright."""
    if number > len(faces):
        raise OptionError(f"there is no face {number}: the photo has {len(faces)}, counted from 1 on the left")
    roll = np.radians(90 * quarter_turns(faces[0]))
    return sorted(faces, key=lambda face: face.centre @ (np.cos(roll), np.sin(roll)))[number - 1]


def quarter_turns(face: Face) -> int:
    """Anticlockwise, to set the photo upright. A head may lean a long way before its photo counts as sideways."""
    return round(face.roll / 90) if abs(face.roll) > 58 else 0
