"""Cubic resampling of bytes, one axis after the other. Without a turn, that is several times as quick as a warp."""

import numpy as np

from synthesis.imaging.arrays import Array, Image
from synthesis.imaging.compiling import compiled, inlined

SHARPNESS = -0.75  # of Keys's kernel, as in OpenCV


def zoomed(picture: Image, matrix: Array, shape: tuple[int, int], outside: float | None) -> Image:
    """As `cv2.warpAffine`, for a matrix that only zooms and shifts. With no `outside`, the picture's edge repeats."""
    rows, columns = (
        _taps(shape[axis], picture.shape[axis], matrix[0, 0], matrix[1 - axis, 2], outside is None) for axis in (0, 1)
    )
    result = np.empty(shape + picture.shape[2:], np.uint8)
    # The length of a tuple is part of its type, so the loop over the channels is unrolled.
    channels = tuple(range(picture[0, 0].size))
    source = np.ascontiguousarray(picture).reshape(len(picture), -1)
    _resample(source, *rows, *columns, channels, np.float32(outside or 0), result.reshape(shape[0], -1))
    return result


@compiled
def _taps(count: int, length: int, zoom: float, shift: float, repeats_edge: bool) -> tuple[Array, Array]:
    """For each place along an axis, the four pixels that it draws on, and their weights."""
    places, weights = np.empty((count, 4), np.uint32), np.zeros((count, 4), np.float32)
    for number in range(count):
        centre = (number - shift) / zoom
        for tap in range(4):
            place = int(np.floor(centre)) - 1 + tap
            places[number, tap] = min(max(place, 0), length - 1)
            if repeats_edge or 0 <= place < length:
                weights[number, tap] = _kernel(abs(centre - place))
    return places, weights


@inlined
def _kernel(distance: float) -> float:
    if distance <= 1:
        return ((SHARPNESS + 2) * distance - SHARPNESS - 3) * distance**2 + 1
    return SHARPNESS * (((distance - 5) * distance + 8) * distance - 4)


@compiled
def _resample(
    source: Array,
    rows: Array,
    row_weights: Array,
    columns: Array,
    column_weights: Array,
    channels: tuple[int, ...],
    outside: float,
    result: Array,
) -> None:
    depth = np.uint64(len(channels))
    start, end = columns[0, 0] * depth, (columns[-1, 3] + np.uint64(1)) * depth
    line, sums = np.zeros(source.shape[1], np.float32), np.empty(result.shape[1], np.float32)
    for y in range(len(result)):
        a, b, c, d = source[rows[y, 0]], source[rows[y, 1]], source[rows[y, 2]], source[rows[y, 3]]
        wa, wb, wc, wd = row_weights[y, 0], row_weights[y, 1], row_weights[y, 2], row_weights[y, 3]
        for x in range(start, end):
            line[x] = wa * a[x] + wb * b[x] + wc * c[x] + wd * d[x] - outside * (wa + wb + wc + wd)
        for x in range(np.uint64(len(columns))):
            i, j, k, m = columns[x, 0] * depth, columns[x, 1] * depth, columns[x, 2] * depth, columns[x, 3] * depth
            wa, wb, wc, wd = column_weights[x, 0], column_weights[x, 1], column_weights[x, 2], column_weights[x, 3]
            for n in range(depth):
                sums[x * depth + n] = wa * line[i + n] + wb * line[j + n] + wc * line[k + n] + wd * line[m + n]
        row = result[y]
        for x in range(len(sums)):
            row[x] = min(max(np.int32(sums[x] + outside + np.float32(0.5)), 0), 255)
