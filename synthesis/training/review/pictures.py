"""What is noted about a picture when it is imported."""

import cv2
import numpy as np

from synthesis.analysis import Analysis
from synthesis.face.detection import find_faces, find_largest_face
from synthesis.face.landmarks import Face
from synthesis.face.shape_model import mesh_of
from synthesis.imaging.arrays import Array, Image
from synthesis.imaging.view import View
from synthesis.styles.cartoon_file import PICTURE_SIDE
from synthesis.training.cartoon.parsing import parse_cartoon

LONGEST_SIDE = 2048  # more than training looks at
THUMBPRINT_SIDE = 16
COUNTING_SIDE = 340
MINIATURE_SIDE, FEATURES_SIDE = 48, 32
FEATURES_ROOM, FEATURES_BLUR = 1.5, 1.2  # in spans of the eyes and mouth, and in the miniature's pixels


def as_kept(picture: Image) -> Image:
    """On white, and no larger than is of use."""
    picture = Analysis(picture).on_white
    if max(picture.shape) <= LONGEST_SIDE:
        return picture
    size = View.whole(picture).with_longest_side(LONGEST_SIDE)
    return np.asarray(cv2.resize(picture, (size.width, size.height), interpolation=cv2.INTER_AREA))


def thumbprint(picture: Image) -> str:
    """256 bits in hexadecimal: the signs of the broadest waves, which resizing and compression hardly change."""
    grey = cv2.resize(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), (64, 64), interpolation=cv2.INTER_AREA)
    waves = cv2.dct(grey.astype(np.float32))[:THUMBPRINT_SIDE, :THUMBPRINT_SIDE]
    return np.packbits(waves > np.median(waves)).tobytes().hex()


def miniature(picture: Image, side: int = MINIATURE_SIDE) -> str:
    """A square of greys at full contrast, in hexadecimal. Unlike a thumbprint, it changes with one feature."""
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    small = cv2.resize(grey, (side, side), interpolation=cv2.INTER_AREA)
    return cv2.normalize(small, small, 0, 255, cv2.NORM_MINMAX).tobytes().hex()


def cartoon_miniatures(picture: Image) -> list[str]:
    """As it is, mirrored, and as a style's file keeps it."""
    kept = View.whole(picture).with_longest_side(PICTURE_SIDE).take(picture)
    return [miniature(each) for each in (picture, picture[:, ::-1], kept)]


def cartoon_features(picture: Image) -> list[str]:
    """Miniatures of the face and of its mirror image, which cropping hardly changes. Empty if there is no face."""
    if not (parsed := parse_cartoon(picture)):
        return []
    left, right, _, mouth, _ = parsed.points
    centre, reach = (left + right + mouth) / 3, FEATURES_ROOM * np.ptp([left, right, mouth], axis=0).mean() / 2 + 1
    view = View.of_box(np.concatenate([centre - reach, centre + reach]), FEATURES_SIDE / 2 / reach)
    face = np.asarray(cv2.GaussianBlur(view.take(picture), (0, 0), FEATURES_BLUR))
    return [miniature(each, FEATURES_SIDE) for each in (face, face[:, ::-1])]


def largest_mesh(picture: Image) -> Array | None:
    face = find_largest_face(picture)
    return None if face is None else mesh_of(face)


def count_faces(picture: Image) -> int:
    """In a small copy. Faces that it loses are no rivals to a sitter, and would take most of the time to find."""
    whole = View.whole(picture)
    return len(find_faces(whole.with_longest_side(min(COUNTING_SIDE, max(whole.shape))).take(picture)))


def face_of(mesh: Array | list[list[float]]) -> Face:
    rows = np.array(mesh, np.float32)
    return Face(rows[:, :2].copy(), rows[:, 2].copy())
