"""Thin-plate splines (Bookstein 1989), on grids."""

import cv2
import numpy as np

from synthesis.imaging.arrays import Array, Field, Points
from synthesis.imaging.compiling import compiled, inlined
from synthesis.imaging.view import View

ROOT_HALF = np.float32(0.5**0.5).view(np.int32)


def thin_plate(knots: Points, values: Array, places: Array, stiffness: float) -> Array:
    """The spline at `places`, shaped (..., 2). Any `stiffness` above 0 lets knots coincide.

    SciPy's takes several times as long, in double precision, and this is most of the cost of a caricature.
    """
    count, flat = len(knots), places.reshape(-1, 2).astype(np.float32)
    plane, knots = np.column_stack([np.ones(count), knots]), np.array(knots.T, np.float32, order="C")
    system = np.block([[_bending(knots, knots) + stiffness * np.eye(count), plane], [plane.T, np.zeros((3, 3))]])
    weights = np.linalg.solve(system, np.vstack([values, np.zeros((3, values.shape[1]))])).astype(np.float32)
    # In blocks that stay in the processor's cache.
    blocks = (np.ascontiguousarray(flat[start : start + 512].T) for start in range(0, len(flat), 512))
    bends = np.hstack([weights[:count].T @ _bending(knots, block) for block in blocks]).T
    result = bends + weights[count] + flat @ weights[count + 1 :]
    return np.asarray(result.reshape(*places.shape[:-1], -1))


def pixel_grid(shape: tuple[int, ...]) -> Field:
    """Each pixel's own x and y."""
    grid = np.empty((*shape[:2], 2), np.float32)
    grid[..., 0], grid[..., 1] = np.arange(shape[1], dtype=np.float32), np.arange(shape[0], dtype=np.float32)[:, None]
    return grid


def eased(share: Array) -> Array:
    """From 0 to 1, starting and ending gently."""
    return np.asarray(share * share * (3 - 2 * share))


@compiled
def _bending(knots: Array, places: Array) -> Array:
    """r² log r, for each knot and place. Both are a row of x and a row of y."""
    result, xs, ys = np.empty((knots.shape[1], places.shape[1]), np.float32), places[0], places[1]
    for knot in range(knots.shape[1]):
        row, x, y = result[knot], knots[0, knot], knots[1, knot]
        for place in range(len(row)):
            square = (xs[place] - x) * (xs[place] - x) + (ys[place] - y) * (ys[place] - y)
            row[place] = square * _half_log(square)
    return result


@inlined
def _half_log(value: float) -> float:
    """To single precision, in steps that can be vectorised, as the library's logarithm cannot."""
    bits = np.float32(value).view(np.int32)
    power = np.int32(np.int32(bits - ROOT_HALF) >> 23)
    rest = np.int32(bits - (power << 23)).view(np.float32)  # from √½ to √2
    ratio = (rest - np.float32(1)) / (rest + np.float32(1))
    square = ratio * ratio
    series = np.float32(1) + square * (np.float32(1 / 3) + square * (np.float32(1 / 5) + square * np.float32(1 / 7)))
    return ratio * series + np.float32(power) * np.float32(np.log(2) / 2)  # type: ignore[return-value]


def spline_over(view: View, anchors: Points, moves: Points) -> Field:
    """The movements of a face's landmarks, spread over a view, and dying away beyond the head."""
    centre, size = anchors.mean(axis=0), np.ptp(anchors, axis=0).max()
    angles = np.linspace(0, 2 * np.pi, 12, endpoint=False)
    ring = np.column_stack([np.cos(angles), np.sin(angles)])
    still = np.vstack([1.3 * ring, 2.2 * ring])
    knots, values = np.vstack([(anchors - centre) / size, still]), np.vstack([moves, 0 * still])
    coarse = View.of_box(view.box, min(view.scale, 24 / size, 80 * view.scale / max(view.shape)))
    points = cv2.transform(pixel_grid(coarse.shape), cv2.invertAffineTransform(coarse.matrix))
    return view.take(thin_plate(knots, values, ((points - centre) / size).clip(-2.2, 2.2), stiffness=2e-4), coarse)
