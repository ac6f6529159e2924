"""The normals of a form: its outline, blown up like a cushion, with its bumps added."""

from typing import NamedTuple

import cv2
import numpy as np

from synthesis.imaging.arrays import Array, Field, Mask
from synthesis.imaging.compiling import compiled
from synthesis.imaging.fields import blur
from synthesis.imaging.view import View
from synthesis.render.coverage import coverage_of
from synthesis.render.marks import Form, Polygons, Stroke

NEAR, FAR = 0.15, 0.3  # the blurs of the distance to the edge, as shares of the roundness
STEEPEST = 0.94  # the sine of the slope at the edge
HOLLOW_REACH = 6  # in the layer's pixels

Slopes = tuple[Array, Array]


class Surface(NamedTuple):
    mask: Mask
    normals: Field  # (3, height, width): right, down, and towards the viewer
    lean: Field  # (2, height, width): the same without the bumps
    hollow: Field  # how far below its surroundings each point lies, in the layer's pixels


def inflate(area: Polygons, form: Form, view: View, grid: View) -> Surface:
    zoom = grid.scale / view.scale
    mask, relief = _covered(area, view, grid), np.zeros(grid.shape, np.float32)
    for bump in form.bumps:
        relief += blur(_covered(bump.area, view, grid), max(bump.softness * zoom, 0.6)) * np.float32(bump.height)
    inside = (mask > 0.5).view(np.uint8)
    distance = cv2.distanceTransform(inside, cv2.DIST_L2, cv2.DIST_MASK_PRECISE) + mask - inside
    distance -= cv2.distanceTransform(1 - inside, cv2.DIST_L2, 3)
    radius = form.roundness * zoom
    near, far = (blur(distance, max(radius * share, 0.8)) for share in (NEAR, FAR))
    slopes = _slopes(near), _slopes(far), _slopes(relief * np.float32(zoom))
    normals, lean = (each.reshape(-1, *grid.shape) for each in _normals(near.ravel(), *slopes, np.float32(radius)))
    return Surface(mask, normals, lean, blur(relief, HOLLOW_REACH * zoom) - relief if form.bumps else relief)


def _covered(area: Polygons | list[Stroke], view: View, grid: View) -> Mask:
    return coverage_of(area, view, grid) * np.float32(1 / 255)


def _slopes(field: Field) -> Slopes:
    """Across and down, for each pixel in turn."""
    across, down = (
        cv2.Sobel(field, -1, x, y, ksize=1, scale=0.5, borderType=cv2.BORDER_REPLICATE) for x, y in ((1, 0), (0, 1))
    )
    return across.ravel(), down.ravel()


@compiled
def _normals(depth: Array, near: Slopes, far: Slopes, relief: Slopes, radius: float) -> tuple[Array, Array]:
    """All in single precision, so that eight pixels are worked out at once."""
    single, one = np.float32, np.float32(1)
    normals, lean = np.empty((3, len(depth)), single), np.empty((2, len(depth)), single)
    for at in range(len(depth)):
        steep = min(max(one - depth[at] / radius, single(0)), one)
        # Away from the edge, only the broad shape gives the slope's direction, or there would be creases.
        close, slope = steep * steep * steep, single(-STEEPEST) * steep * (single(0.45) + single(0.55) * steep)
        lean[0, at] = slope * (close * near[0][at] + (one - close) * far[0][at])
        lean[1, at] = slope * (close * near[1][at] + (one - close) * far[1][at])
    for at in range(len(depth)):
        out = np.sqrt(max(one - lean[0, at] * lean[0, at] - lean[1, at] * lean[1, at], single(0.02)))
        across, down = lean[0, at] - out * relief[0][at], lean[1, at] - out * relief[1][at]
        shorter = one / np.sqrt(across * across + down * down + out * out)
        normals[0, at], normals[1, at], normals[2, at] = across * shorter, down * shorter, out * shorter
    return normals, lean
