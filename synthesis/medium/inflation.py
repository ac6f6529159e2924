"""The normals of a form: its outline, blown up like a cushion, with its bumps added."""

from typing import NamedTuple

import cv2
import numpy as np

from synthesis.imaging.arrays import Field, Mask
from synthesis.imaging.compiling import compiled
from synthesis.imaging.fields import blur
from synthesis.imaging.view import View
from synthesis.render.coverage import patch_of
from synthesis.render.marks import Form, Polygons, Stroke

NEAR, FAR = 0.15, 0.3  # the blurs of the distance to the edge, as shares of the roundness
STEEPEST = 0.94  # the sine of the slope at the edge
HOLLOW_REACH = 6  # in the layer's pixels


class Surface(NamedTuple):
    mask: Mask
    normals: Field  # (height, width, 3): right, down, and towards the viewer
    lean: Field  # (height, width, 2): the same without the bumps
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
    normals, lean = _normals(near, far, relief * np.float32(zoom), radius)
    return Surface(mask, normals, lean, blur(relief, HOLLOW_REACH * zoom) - relief if form.bumps else relief)


def _covered(area: Polygons | list[Stroke], view: View, grid: View) -> Mask:
    mask, patch = np.zeros(grid.shape, np.float32), patch_of(area, view, grid)
    mask[patch.place] = patch.coverage * np.float32(1 / 255)
    return mask


@compiled
def _normals(near: Field, far: Field, relief: Field, radius: float) -> tuple[Field, Field]:
    height, width = near.shape
    normals, lean = np.empty((height, width, 3), np.float32), np.empty((height, width, 2), np.float32)
    for y in range(height):
        above, below = max(y - 1, 0), min(y + 1, height - 1)
        for x in range(width):
            left, right = max(x - 1, 0), min(x + 1, width - 1)
            steep = min(max(1 - near[y, x] / radius, 0.0), 1.0)
            # Away from the edge, only the broad shape gives the slope's direction, or there would be creases.
            close, slope = steep**3, -STEEPEST * steep * (0.45 + 0.55 * steep) / 2
            across = slope * (close * (near[y, right] - near[y, left]) + (1 - close) * (far[y, right] - far[y, left]))
            down = slope * (close * (near[below, x] - near[above, x]) + (1 - close) * (far[below, x] - far[above, x]))
            lean[y, x, 0], lean[y, x, 1] = across, down
            out = np.sqrt(max(1 - across * across - down * down, 0.02))
            across -= out * (relief[y, right] - relief[y, left]) / 2
            down -= out * (relief[below, x] - relief[above, x]) / 2
            length = np.sqrt(across * across + down * down + out * out)
            normals[y, x, 0], normals[y, x, 1], normals[y, x, 2] = across / length, down / length, out / length
    return normals, lean
