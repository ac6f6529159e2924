"""How much of each pixel a polygon or a stroke covers, worked out only in the box that holds it."""

from typing import NamedTuple

import cv2
import numpy as np

from synthesis.imaging.arrays import Array, Image, Points
from synthesis.imaging.compiling import compiled, inlined
from synthesis.imaging.fields import blur, enlarged
from synthesis.imaging.view import View
from synthesis.render.marks import Polygons, Stroke

LEAST_BLUR = 1.4  # in the coarse pixels of a soft patch. With less, they would show.


class Patch(NamedTuple):
    coverage: Image  # 0 to 255
    left: int  # in the canvas
    top: int

    @property
    def place(self) -> tuple[slice, slice]:
        height, width = self.coverage.shape
        return np.s_[self.top : self.top + height, self.left : self.left + width]


def patch_of(area: Polygons | list[Stroke], view: View, canvas: View, weight: float = 1) -> Patch:
    """`weight` multiplies the widths of strokes."""
    matrix = view.to(canvas)
    if isinstance(area, Polygons):
        return Patch(*_cover_polygons(np.ascontiguousarray(area.points, float), area.ends, matrix, *canvas.shape))
    if not area:
        return Patch(np.zeros((0, 0), np.uint8), 0, 0)
    points = np.ascontiguousarray(np.concatenate([stroke.points for stroke in area]), float)
    radii = np.concatenate([stroke.radii for stroke in area], dtype=float) * (matrix[0, 0] * weight)
    counts = np.array([len(stroke.points) for stroke in area])
    return Patch(*_cover_strokes(points, radii, counts, matrix, *canvas.shape))


def coverage_of(area: Polygons | list[Stroke], view: View, canvas: View) -> Image:
    """Over the whole canvas."""
    coverage, patch = np.zeros(canvas.shape, np.uint8), patch_of(area, view, canvas)
    coverage[patch.place] = patch.coverage
    return coverage


def soft_patch_of(area: Polygons | list[Stroke], view: View, canvas: View, softness: float) -> Patch:
    """With its edge blurred by `softness`, in the view's pixels. A broad blur is worked out on coarser pixels."""
    sigma = softness * canvas.scale / view.scale
    if sigma < 0.5:
        return patch_of(area, view, canvas)
    factor = max(int(sigma / LEAST_BLUR), 1)
    grid = View(canvas.left, canvas.top, canvas.scale / factor, -(-canvas.width // factor), -(-canvas.height // factor))
    coverage, left, top = patch = patch_of(area, view, grid)
    if not coverage.size:
        return patch
    (height, width), reach = coverage.shape, int(2.5 * sigma / factor + 0.5)
    above, before = min(reach, top), min(reach, left)
    below, after = min(reach, grid.height - top - height), min(reach, grid.width - left - width)
    wider = cv2.copyMakeBorder(coverage, above, below, before, after, cv2.BORDER_CONSTANT)
    # Coarse pixels and their enlarging do some of the blurring.
    soft = blur(wider, ((sigma / factor) ** 2 - 0.15 * (factor > 1)) ** 0.5)
    left, top = factor * (left - before), factor * (top - above)
    return Patch(np.ascontiguousarray(enlarged(soft, factor, (canvas.height - top, canvas.width - left))), left, top)


@compiled
def _boxed(points: Points, matrix: Array, margin: float, height: int, width: int) -> tuple[Points, Image, int, int]:
    """The points in the pixels of a blank patch that holds them, the patch, and its left and top."""
    placed = np.empty_like(points)
    low_x = low_y = 1e9
    high_x = high_y = -1e9
    for i in range(len(points)):
        x, y = points[i, 0] * matrix[0, 0] + matrix[0, 2], points[i, 1] * matrix[0, 0] + matrix[1, 2]
        placed[i, 0], placed[i, 1] = x, y
        low_x, low_y, high_x, high_y = min(low_x, x), min(low_y, y), max(high_x, x), max(high_y, y)
    left, top = int(min(max(low_x - margin, 0), width)), int(min(max(low_y - margin, 0), height))
    right, bottom = min(max(int(high_x + margin + 1), left), width), min(max(int(high_y + margin + 1), top), height)
    for i in range(len(points)):
        placed[i, 0] -= left
        placed[i, 1] -= top
    return placed, np.zeros((bottom - top, right - left), np.uint8), left, top


@compiled
def _cover_polygons(points: Points, ends: Array, matrix: Array, rows: int, columns: int) -> tuple[Image, int, int]:
    """Each edge leaves the area that it sweeps in the cells that it crosses. A row's running sum is the coverage."""
    points, coverage, left, top = _boxed(points, matrix, 1.0, rows, columns)
    height, width = coverage.shape
    starts, crossings = _crossings(points, ends, height)
    swept, touched = np.zeros(width + 1, np.float32), np.zeros(width // 8 + 1, np.uint8)
    for y in range(height):
        for i in range(starts[y], starts[y + 1]):
            first, last, rise = crossings[i, 0], crossings[i, 1], crossings[i, 2]
            if first < 0:  # What lies left of the box covers the whole row.
                swept[0] += rise * min(-first / (last - first), 1.0)
                touched[0] = 1
            for x in range(int(max(first, 0.0)), min(int(np.floor(last)) + 1, width)):
                enters, leaves = max(first, x), min(last, x + 1)
                share, beyond = rise * (leaves - enters) / (last - first), (enters + leaves) / 2 - x
                swept[x] += share * (1 - beyond)
                swept[x + 1] += share * beyond
                touched[x >> 3] = touched[(x + 1) >> 3] = 1
        _sum_up(coverage, y, swept, touched)
    return coverage, left, top


@compiled
def _crossings(points: Points, ends: Array, height: int) -> tuple[Array, Array]:
    """The edges cut at each row of pixels: where each row's pieces start, and each piece's left, right and rise."""
    starts, crossings = np.zeros(height + 1, np.int64), np.empty((0, 3))
    # They are counted first, and then each row is filled from its end.
    for is_counted in (False, True):
        start = 0
        for end in ends:
            for i in range(start, end - 1):
                x0, y0, x1, y1 = points[i, 0] + 0.5, points[i, 1] + 0.5, points[i + 1, 0] + 0.5, points[i + 1, 1] + 0.5
                high, low = max(min(y0, y1), 0.0), min(max(y0, y1), height)
                if high >= low:
                    continue
                way, slope = 1 if y1 > y0 else -1, (x1 - x0) / (y1 - y0)
                for y in range(int(high), int(np.ceil(low))):
                    starts[y] += -1 if is_counted else 1
                    if is_counted:
                        above, below, at = max(high, y), min(low, y + 1), starts[y]
                        a, b = x0 + slope * (above - y0), x0 + slope * (below - y0)
                        crossings[at, 0], crossings[at, 1] = min(a, b), max(a, b) + 1e-6
                        crossings[at, 2] = way * (below - above)
            start = end
        if not is_counted:
            for y in range(height):
                starts[y + 1] += starts[y]
            crossings = np.empty((starts[height], 3))
    return starts, crossings


@inlined
def _sum_up(coverage: Image, y: int, swept: Array, touched: Array) -> None:
    """Fills a row, and clears the other two. Only in the `touched` groups of eight cells does the sum change."""
    width, total, value, done = coverage.shape[1], np.float32(0), np.uint8(0), 0
    for group in range(len(touched)):
        if touched[group]:
            _set(coverage, y, done, 8 * group, value)
            touched[group], done = 0, min(8 * group + 8, width)
            for x in range(np.uint64(8 * group), np.uint64(done)):
                total += swept[x]
                # Folded, so that a hole is a hole whichever way it runs.
                folded = abs(total - np.float32(2) * np.rint(total * np.float32(0.5)))
                swept[x], value = 0, np.uint8(np.float32(255) * folded + np.float32(0.5))
                coverage[y, x] = value
    _set(coverage, y, done, width, value)


@inlined
def _set(coverage: Image, y: int, start: int, end: int, value: int) -> None:
    if value:
        for x in range(np.uint64(start), np.uint64(end)):
            coverage[y, x] = value


@compiled
def _cover_strokes(
    points: Points, radii: Array, counts: Array, matrix: Array, rows: int, columns: int
) -> tuple[Image, int, int]:
    points, coverage, left, top = _boxed(points, matrix, radii.max() + 1, rows, columns)
    end = 0
    for count in counts:
        start, end = end, end + count
        for i in range(start, max(end - 1, min(start + 1, end))):
            j = min(i + 1, end - 1)
            _cover_segment(coverage, points[i, 0], points[i, 1], radii[i], points[j, 0], points[j, 1], radii[j])
    return coverage, left, top


@inlined
def _cover_segment(coverage: Image, ax: float, ay: float, first: float, bx: float, by: float, last: float) -> None:
    """`first` and `last` are the radii at its ends."""
    (height, width), reach, single = coverage.shape, max(first, last) + 0.5, np.float32
    left, right = max(0, int(min(ax, bx) - reach + 1)), min(width, int(max(ax, bx) + reach) + 1)
    if left >= right:
        return
    # Whole groups of eight pixels are worked out at once, so a few more cost less than none.
    count = min((right - left + 7) // 8 * 8, width)
    left = min(left, width - count)
    dx, dy, start, growth = single(bx - ax), single(by - ay), single(first), single(last - first)
    inverse, offset = single(1 / (dx * dx + dy * dy + 1e-9)), single(left - ax)
    for y in range(max(0, int(min(ay, by) - reach + 1)), min(height, int(max(ay, by) + reach) + 1)):
        down = single(y - ay)
        for step in range(count):
            across, x = offset + single(np.int32(step)), np.uint64(left + step)
            along = min(max((across * dx + down * dy) * inverse, single(0)), single(1))
            radius, aside, below = start + growth * along, across - along * dx, down - along * dy
            away = np.sqrt(aside * aside + below * below)
            # A line thinner than a pixel fades instead of breaking up.
            amount = max(min(radius + single(0.5) - away, radius + radius, single(1)), single(0))
            coverage[y, x] = max(coverage[y, x], np.uint8(single(255) * amount))
