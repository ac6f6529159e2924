"""A warp of part of a photo that cannot fold.

It is the flow, for unit time, along a smooth field of velocities. Paths of a flow never cross, whatever the speed.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import cv2
import numpy as np

from synthesis.imaging.arrays import Array, Field, Points
from synthesis.imaging.compiling import compiled, inlined
from synthesis.imaging.view import View

HALVINGS = 4  # of the time, before the flow is taken to be straight
MOST_STRETCH = 8  # of any area


@dataclass(frozen=True, eq=False)
class Warp:
    grid: View  # coarse; nothing outside it moves
    velocity: Field  # in the grid's cells

    @classmethod
    def along(cls, grid: View, velocity: Field) -> "Warp":
        """Slowed if need be, since a flow worked out on a grid is only nearly free of folds."""
        warp = cls(grid, velocity.astype(np.float32))
        while least_area(warp.sources) < 1 / MOST_STRETCH:
            warp = warp.part(0.85)
        return warp

    def part(self, share: float) -> "Warp":
        """The flow for a share of the time. A negative share runs it backwards."""
        return Warp(self.grid, self.velocity * np.float32(share))

    @cached_property
    def sources(self) -> Field:
        """From each cell to where its content comes from, by scaling and squaring (Arsigny and others 2006)."""
        offsets = self.velocity * np.float32(-(0.5**HALVINGS))
        for _ in range(HALVINGS):
            offsets = _doubled(offsets)
        return offsets

    def source_of(self, points: Points) -> Points:
        """Where the content at points of the warped photo comes from."""
        flat, grid = np.ascontiguousarray(points, np.float32).reshape(-1, 2), self.grid
        moved: Points = _moved(flat, self.sources, float(grid.left), float(grid.top), float(grid.scale))
        return moved.reshape(points.shape)

    @cached_property
    def inverse(self) -> "Warp":
        return self.part(-1)

    def apply(self, view: View, *pictures: Array) -> None:
        """Warps pictures of a view in place. Only the part under the grid is touched."""
        # A grid of whole cells can stop just short of the photo's edge, and the strip beyond must move with it.
        reach = self.grid.box.reshape(2, 2) + np.array([[0], [1 / self.grid.scale]])
        corners = (reach - view.box[:2]) * view.scale
        (left, top), (right, bottom) = np.clip(np.round(corners), 0, view.shape[::-1]).astype(int).tolist()
        if left == right or top == bottom:
            return
        part = View(view.left + left / view.scale, view.top + top / view.scale, view.scale, right - left, bottom - top)
        # One channel at a time: with two, OpenCV interpolates in steps of 1/32, which show in a large picture.
        x, y = (
            part.take(each, self.grid) for each in cv2.split(self.sources * np.float32(view.scale / self.grid.scale))
        )
        x += np.arange(left, right, dtype=np.float32)
        y += np.arange(top, bottom, dtype=np.float32)[:, None]
        for picture in pictures:
            method = cv2.INTER_CUBIC if picture.ndim == 3 else cv2.INTER_LINEAR
            picture[top:bottom, left:right] = cv2.remap(picture, x, y, method, None, cv2.BORDER_REPLICATE)


@compiled
def least_area(offsets: Field) -> float:
    """The smallest Jacobian at any corner of any cell. Above 0, no cell folds, however finely it is sampled."""
    least = 1.0
    for y in range(len(offsets) - 1):
        for x in range(offsets.shape[1] - 1):
            for row in (y, y + 1):
                along = 1 + offsets[row, x + 1, 0] - offsets[row, x, 0], offsets[row, x + 1, 1] - offsets[row, x, 1]
                for column in (x, x + 1):
                    side_x = offsets[y + 1, column, 0] - offsets[y, column, 0]
                    side_y = 1 + offsets[y + 1, column, 1] - offsets[y, column, 1]
                    least = min(least, along[0] * side_y - along[1] * side_x)
    return least


@compiled
def _doubled(offsets: Field) -> Field:
    """The same flow for twice the time."""
    result = np.empty_like(offsets)
    for y in range(len(offsets)):
        for x in range(offsets.shape[1]):
            across, down = offsets[y, x, 0], offsets[y, x, 1]
            further = _between(offsets, np.float32(x) + across, np.float32(y) + down)
            result[y, x, 0], result[y, x, 1] = across + further[0], down + further[1]
    return result


@compiled
def _moved(points: Points, offsets: Field, left: float, top: float, scale: float) -> Points:
    """By the offsets of a grid with this corner and scale."""
    result = np.empty_like(points)
    for number in range(len(points)):
        x, y = points[number, 0], points[number, 1]
        across, down = _between(offsets, (x + 0.5 - left) * scale - 0.5, (y + 0.5 - top) * scale - 0.5)
        result[number, 0], result[number, 1] = x + across / scale, y + down / scale
    return result


@inlined
def _between(offsets: Field, x: Any, y: Any) -> tuple[float, float]:
    """Bilinear, and as at the edge beyond it."""
    last_x, last_y = offsets.shape[1] - 1, len(offsets) - 1
    x, y = np.float32(min(max(x, 0), last_x)), np.float32(min(max(y, 0), last_y))
    left, top = np.uint32(x), np.uint32(y)
    right, bottom = np.uint32(min(int(left) + 1, last_x)), np.uint32(min(int(top) + 1, last_y))
    x, y = x - np.float32(left), y - np.float32(top)

    def mixed(axis: int) -> float:
        above = offsets[top, left, axis] + x * (offsets[top, right, axis] - offsets[top, left, axis])
        below = offsets[bottom, left, axis] + x * (offsets[bottom, right, axis] - offsets[bottom, left, axis])
        return above + y * (below - above)  # type: ignore[no-any-return]

    return mixed(0), mixed(1)
