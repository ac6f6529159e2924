"""Standing people side by side on one ground line, each with room for a small body under their head.

The largest face stays where it is in the photo. The others are moved beside it, and made as large.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from synthesis.errors import OptionError
from synthesis.face.landmarks import CHIN, LEFT_SIDE, RIGHT_SIDE, Face
from synthesis.imaging.arrays import Array
from synthesis.imaging.fields import NOISE_SIDE, grown, ramp
from synthesis.imaging.spline import pixel_grid
from synthesis.imaging.view import View
from synthesis.scene.completion.grids import widened
from synthesis.scene.framing import MOUTH_LEVEL, head_outline
from synthesis.sitter.crop import HAIR, PERSON, REACH, Sitter

MOST_PEOPLE = 8
MOST_TILT, TURNED = 9, 8  # in degrees
STATURE = ((5, 15), (0.68, 1))  # by apparent age: the size of a body, against an adult's
# In face sizes.
BODY_HEIGHT = 1.36
HEADROOM, FOOTROOM, MARGIN, GAP = 0.15, 0.17, 0.14, 0.04
NECK_DEPTH = 0.14
LONGEST_HAIR = 0.5  # below the chin
# How far each pose reaches from the neck, behind its gesture and on that side.
REACHES = {
    "standing": (0.56, 0.53),
    "waving": (0.51, 0.88),
    "thumbs-up": (0.56, 0.87),
    "arms-folded": (0.53, 0.53),
    "cup": (0.47, 0.8),
    "trophy": (0.73, 1.13),
    "wheelchair": (0.56, 0.69),
}


@dataclass(frozen=True)
class Stand:
    """Where a body goes, in the photo's pixels."""

    pose: str
    middle: float  # of the neck
    ground: float
    facing: int  # the side that it turns or gestures to: 1 for the right, and -1 for the left


def posed(sitter: Sitter) -> Sitter:
    """Ready for a small body."""
    return _with_shorter_hair(_straightened(sitter))


def line_up(sitters: Sequence[Sitter], pose: str, shape: float | None) -> tuple[list[Sitter], list[Stand], Array]:
    """The `posed` sitters in their new places, their stands, and the box of the picture.

    `shape` is its width over its height. Without one it is square, or as wide as a row of three or more needs.
    """
    if len(sitters) > MOST_PEOPLE:
        raise OptionError(f"at most {MOST_PEOPLE} people can have bodies, not {len(sitters)}; choose one face")
    order = np.argsort([face_in_photo(sitter).centre[0] for sitter in sitters])
    faces = [face_in_photo(sitter) for sitter in sitters]
    middles, facings, width, top = np.zeros(len(faces)), [1] * len(faces), -GAP, 0.0
    drops = [BODY_HEIGHT * (1 - np.interp(sitter.appearance.age, *STATURE)) for sitter in sitters]
    for place, number in enumerate(order):
        face = faces[number]
        head = (head_outline(sitters[number]) - _neck(face)) / face.size
        facings[number] = _facing(face, pose, place - (len(faces) - 1) / 2)
        left, right = REACHES[pose][:: facings[number]]
        middles[number] = width + GAP + max(left, -head[:, 0].min())
        width, top = middles[number] + max(right, head[:, 0].max()), min(top, drops[number] + head[:, 1].min())

    size = faces[0].size
    origin = _neck(faces[0]) - size * np.array([middles[0], drops[0]])
    necks, ground = origin + size * np.column_stack([middles, drops]), origin[1] + BODY_HEIGHT * size
    stands = [Stand(pose, x, ground, facing) for x, facing in zip(necks[:, 0], facings, strict=True)]
    moved = [_moved(sitter, neck, size) for sitter, neck in zip(sitters, necks, strict=True)]
    # A lone figure is centred nearer to its head than to its outstretched arm.
    middle = width / 2 if len(faces) > 1 else (width / 2 + middles[0]) / 2
    box = _box(middle, 2 * (max(middle, width - middle) + MARGIN), top - HEADROOM, shape or (len(faces) < 3) or None)
    return moved, stands, box * size + np.tile(origin, 2)


def face_in_photo(sitter: Sitter) -> Face:
    return sitter.face.moved(cv2.invertAffineTransform(sitter.view.matrix))


def _box(middle: float, width: float, top: float, shape: float | None) -> Array:
    needed = BODY_HEIGHT + FOOTROOM - top
    height = max(needed, width / shape) if shape else needed
    width = height * shape if shape else max(width, height)
    top -= 0.6 * (height - needed)
    return np.array([middle - width / 2, top, middle + width / 2, top + height])


def _facing(face: Face, pose: str, from_middle: float) -> int:
    """People in a row gesture outwards, and wheelchairs turn inwards. Anyone else follows their head."""
    if from_middle:
        return int(np.sign(-from_middle if pose == "wheelchair" else from_middle))
    return -1 if face.yaw < -TURNED else 1


def _neck(face: Face) -> Array:
    """Level with the chin. It lies behind the features of a turned head."""
    chin = face.points[CHIN]
    behind = NECK_DEPTH * face.size * np.sin(np.radians(face.yaw))
    return np.array([0.6 * face.points[[LEFT_SIDE, RIGHT_SIDE], 0].mean() + 0.4 * chin[0] - behind, chin[1]], float)


def _moved(sitter: Sitter, neck: Array, size: float) -> Sitter:
    scale = sitter.face.size / size
    left, top = neck + 0.5 - (_neck(sitter.face) + 0.5) / scale
    return replace(sitter, view=View(left, top, scale, sitter.view.width, sitter.view.height))


def _straightened(sitter: Sitter) -> Sitter:
    """A slight tilt is lively, and a steep one looks like a broken neck."""
    centre = np.tile(face_in_photo(sitter).centre, 2)
    if excess := sitter.face.roll - float(np.clip(sitter.face.roll, -MOST_TILT, MOST_TILT)):
        sitter = widened(sitter, centre + REACH * sitter.face.size / sitter.view.scale)
        turn, size = cv2.getRotationMatrix2D(sitter.face.centre.tolist(), excess, 1), sitter.view.shape[::-1]
        image = cv2.warpAffine(sitter.image, turn, size, None, cv2.INTER_CUBIC, cv2.BORDER_REFLECT)
        masks = np.array([cv2.warpAffine(mask, turn, size) for mask in sitter.masks])
        sitter = replace(sitter, image=image, masks=masks, face=sitter.face.moved(turn))
    # No more than this can be measured.
    return sitter.within(centre + np.array([-1, -1, 1, 1]) * (NOISE_SIDE / 2 - 1) / sitter.view.scale)


def _with_shorter_hair(sitter: Sitter) -> Sitter:
    """Long hair ends in a curve above the small body's waist, and does not spread over shoulders that have gone."""
    face = sitter.face
    level = int(np.clip(face.centre[1] + MOUTH_LEVEL * face.size, 1, sitter.view.height - 1))
    columns = np.flatnonzero((sitter.masks[HAIR, max(level - 60, 0) : level] > 127).any(axis=0))
    if not len(columns):
        return sitter
    middle = _neck(face)[0]
    across, down = cv2.split(pixel_grid(sitter.masks[HAIR, level:].shape) - np.array([middle, 0], np.float32))
    halves = np.maximum([middle - columns[0], columns[-1] - middle], 0.5 * face.size) + 0.06 * face.size
    length = max(min(face.points[CHIN, 1] + LONGEST_HAIR * face.size, sitter.view.height - 6) - level, 1)
    reach = np.abs(across / np.where(across < 0, *halves)) ** 3 + (down / length) ** 3
    masks = sitter.masks.copy()
    gone = ramp(reach, 0.95, 1.05) * (grown(masks[HAIR, level:], 10) > 60)
    for mask in (HAIR, PERSON):
        masks[mask, level:] = masks[mask, level:] * (1 - gone)
    return replace(sitter, masks=masks)
