"""A drawing in the artist's space: upright, at one size, flat, and with every pixel labelled."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from synthesis.errors import ExampleError
from synthesis.imaging.arrays import Array, Field, Image, Points
from synthesis.imaging.fields import grown
from synthesis.scene.viewport import rotation
from synthesis.shapes.parts.kit import FOOT, HEAD_AREA, HEAD_CENTRE
from synthesis.training.cartoon.flattening import Flat, flatten, is_on_paper, whitened
from synthesis.training.cartoon.labelling import exact_labels
from synthesis.training.cartoon.parsing import Label, Parsed

SCALE = 3.5  # pixels to a unit
CORNER = np.array([-190, -100])
SIZE = (round(-2 * CORNER[0] * SCALE), round((FOOT + 25 - CORNER[1]) * SCALE))
SMALLEST_HEAD = 48  # across, in the drawing's pixels
TILTED, TURNED = 13, 0.08  # in degrees, and in half widths of the head


@dataclass(frozen=True, eq=False)
class Canvas:
    matrix: Array  # 2×3, from the drawing's pixels
    flat: Flat
    labels: Array
    head: Field  # the chance of the bare head, hidden or not
    seen: Array  # boolean: what lies in the drawing
    points: Points  # the key points, in the artist's space
    skin: int  # this and the next are numbers of colours
    ground: int | None
    on_paper: bool

    def where(self, *labels: Label) -> Array:
        return np.isin(self.labels, labels)

    def in_drawing(self, points: Points) -> Points:
        """From the artist's space."""
        return np.asarray(cv2.transform(to_canvas(points)[None], cv2.invertAffineTransform(self.matrix))[0])

    @cached_property
    def turn(self) -> float:
        return _turn(self.points)


def to_canvas(points: Points) -> Points:
    return np.asarray((points - CORNER) * SCALE)


def from_canvas(points: Points) -> Points:
    return np.asarray(points / SCALE + CORNER)


def canvas_of(drawing: Image, parsed: Parsed) -> Canvas:
    """Raises `ExampleError`."""
    matrix = _placement(parsed)
    points = from_canvas(cv2.transform(parsed.points[None].astype(float), matrix)[0])
    if points[0, 0] > points[1, 0]:
        points = points[[1, 0, 2, 3, 4]]
    from_square = matrix @ np.vstack([cv2.invertAffineTransform(parsed.view.matrix), (0, 0, 1)])
    chances = np.stack([_warped(chance, from_square) for chance in np.moveaxis(parsed.chances, 2, 0)])
    seen = cv2.warpAffine(np.ones(drawing.shape[:2], np.uint8), matrix, SIZE, flags=cv2.INTER_NEAREST) > 0
    zoom = float(np.sqrt(abs(np.linalg.det(matrix[:, :2]))))
    picture = _warped(cv2.GaussianBlur(drawing, (0, 0), 0.4 / zoom) if zoom < 0.7 else drawing, matrix)
    bare = (grown((chances[Label.GROUND] > 0.8).view(np.uint8), -8) > 0) & seen
    if on_paper := is_on_paper(picture, bare):
        picture = whitened(picture, bare, 8 * SCALE)
    flat = flatten(picture, max(zoom, 1) + on_paper, on_paper)
    if (skin := flat.commonest(chances[Label.FACE] > 0.5)) is None:
        raise ExampleError("too little of the face shows in the drawing")
    ground = flat.commonest(bare)
    labels = exact_labels(flat, chances, skin, ground, SCALE)
    labels[~seen] = Label.GROUND
    return Canvas(matrix, flat, labels, _warped(parsed.head, from_square), seen, points, skin, ground, on_paper)


def _placement(parsed: Parsed) -> Array:
    moments = cv2.moments((parsed.head > 0.5).view(np.uint8))
    across = np.sqrt(moments["m00"]) / parsed.view.scale
    if across < SMALLEST_HEAD:
        raise ExampleError(f"the drawing's head is {across:.0f} px across; it needs at least {SMALLEST_HEAD}")
    centre = cv2.invertAffineTransform(parsed.view.matrix) @ (moments["m10"], moments["m01"], moments["m00"])
    centre /= moments["m00"]
    left, right, _, mouth, _ = parsed.points
    across_eyes, to_mouth = right - left, mouth - (left + right) / 2
    # A slight slope, or one of the eyes alone, is the artist's way with them, or perspective.
    roll = np.median([0, *np.degrees([np.arctan2(*across_eyes[::-1]), np.arctan2(-to_mouth[0], to_mouth[1])])])
    linear = rotation(-roll * (abs(roll) > TILTED)) * np.sqrt(HEAD_AREA) / across
    if _turn((parsed.points - centre) @ linear.T) < -TURNED:
        linear[0] *= -1
    return np.column_stack([SCALE * linear, to_canvas(HEAD_CENTRE) - SCALE * linear @ centre])


def _turn(points: Points) -> float:
    return float(points[:4, 0].mean() / (np.sqrt(HEAD_AREA) / 2))


def _warped(picture: Array, matrix: Array) -> Array:
    return cv2.warpAffine(np.ascontiguousarray(picture), matrix, SIZE, borderMode=cv2.BORDER_REPLICATE)
