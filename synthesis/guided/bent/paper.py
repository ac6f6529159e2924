"""Where the figure meets the paper: the washes that run beside a head, and shoulders that are left unpainted.

Lengths are in face sizes, and pictures are in the view of the guides.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from synthesis.face.landmarks import CHIN, OVAL, Face
from synthesis.guided.bent.parts import size_of
from synthesis.guided.detailed.guides import FIGURE, HAIR, SKIN
from synthesis.imaging.arrays import Array, Image, Mask, Points
from synthesis.imaging.fields import noise, ramp, sample
from synthesis.imaging.spline import pixel_grid
from synthesis.imaging.view import View

WASHES_SIDE, WASHES_SPAN = 320, 1.3  # of the square on each side of a head: in pixels, and in face sizes
NO_WASHES = np.empty((0, WASHES_SIDE, WASHES_SIDE, 3), np.uint8)
EAR_LEVELS, WIDEST_HEAD = np.linspace(-0.1, 0.25, 8), 0.9
LOOSE_EDGE, WAVER, MARGIN = 0.045, 0.042, 0.075
CORNERS = 0.45  # as a share of the room below the chin


def washes_views(figure: Array, face: Face, view: View) -> list[View]:
    """The squares that are centred on the left and right edges of a head. `figure` is boolean; all are in `view`."""
    views = []
    for side in (-1, 1):
        reaches = np.linspace(0, WIDEST_HEAD, 60)
        rays = np.dstack(np.meshgrid(side * reaches, EAR_LEVELS)) * face.size + face.centre
        edge = side * np.median((sample(figure.astype(np.float32), rays) * reaches).max(axis=1))
        left, top = (face.centre + (np.array([edge, 0.1]) - WASHES_SPAN / 2) * face.size) / view.scale + view.box[:2]
        views.append(View(left, top, view.scale * WASHES_SIDE / WASHES_SPAN / face.size, WASHES_SIDE, WASHES_SIDE))
    return views


def beside_head(points: Points, side: int) -> Points:
    """The corners of the place where washes run, on the left (0) or the right (1) of a mesh."""
    corners = np.array([(0.3, -0.4), (1, 0.6)]) * (2 * side - 1, 1)
    return np.asarray(points[OVAL].mean(axis=0) + corners * size_of(points))


def painted_part(pixels: Image, faces: Sequence[Face], reach: float) -> Mask | None:
    """With a soft edge: all but what lies further from every chin than the artist paints, or at the frame's foot."""
    if np.isinf(reach) or (pixels[..., FIGURE] > 127).mean() > 0.97:  # Scenery goes on to the frame.
        return None
    grid = pixel_grid(pixels.shape)
    places = [(grid - face.points[CHIN]) / np.float32(face.size) for face in faces]
    apart = np.min([np.hypot(each[..., 0], each[..., 1]) * ramp(each[..., 1], -0.5, -0.2) for each in places], axis=0)
    size, (height, width) = max(face.size for face in faces), apart.shape
    room = (height - max(face.points[CHIN, 1] for face in faces)) / size
    # The foot curves up at its corners. Where a chin is near it, the painting runs off the sheet instead.
    margin = min(MARGIN, room / 2 - MARGIN) + CORNERS * min(room, 0.4) * (2 * grid[..., 0] / width - 1) ** 4
    hair = (pixels[..., HAIR] > 127) & (pixels[..., SKIN] < 128)
    beyond = np.maximum(np.where(hair, -1, apart - reach), margin - (height - grid[..., 1]) / size)
    # The last strokes of cloth run across the sheet, and those of hair run down it.
    across, down = (
        cv2.resize(noise(shape, 3.6), (width, height), interpolation=cv2.INTER_CUBIC)
        for shape in ((height, width // 4), (height // 12, width))
    )
    return ramp(beyond + WAVER * np.tanh(np.where(hair, down, across)), LOOSE_EDGE, -LOOSE_EDGE).astype(np.float32)
