"""An exemplar's cuttings, as arrays of its style's file."""

from collections.abc import Callable, Mapping

import numpy as np

from synthesis.face.shape_model import shape_model
from synthesis.guided.bent import likeness
from synthesis.guided.bent.cuttings import Cuttings, Strips
from synthesis.guided.bent.lines import COLUMNS, ROWS
from synthesis.guided.bent.paper import NO_WASHES, WASHES_SIDE
from synthesis.guided.bent.parts import size_of
from synthesis.guided.bent.strips import KNOTS, LOOKS, MOST_STRIPS
from synthesis.guided.detailed.guides import SIDE
from synthesis.imaging.arrays import Array, Image
from synthesis.styles.decoding import decode_jpeg

CUTTINGS_PARTS = ("points", "likeness", "strokes", "lines", "inks", "edges", "mattes", "washes")
LARGEST_NUMBER, SMALLEST_FACE = 8 * SIDE, 4


def pack_cuttings(cuttings: Cuttings, encoded: Callable[[Image], Array]) -> dict[str, Array]:
    """Pictures of one kind lie one below another, and are left out if there are none."""
    arrays: dict[str, Array] = {
        "points": cuttings.points.astype(np.float32),
        "likeness": cuttings.likeness.astype(np.float16),
        "strokes": _rows(cuttings.strokes),
        "lines": _rows(cuttings.lines),
        "edges": _rows(cuttings.edges),
    }
    stacks = {"inks": cuttings.inks, "mattes": cuttings.mattes, "washes": cuttings.washes}
    return arrays | {name: encoded(np.vstack(list(stack))) for name, stack in stacks.items() if len(stack)}


def unpack_cuttings(arrays: Mapping[str, Array]) -> Cuttings:
    points = _numbers(arrays["points"], (len(shape_model().mean), 2))
    if size_of(points) < SMALLEST_FACE:
        raise ValueError("an exemplar's face has no size")
    strokes, lines, edges = (_strips(arrays[name]) for name in ("strokes", "lines", "edges"))
    inks, mattes = _straightened(arrays, "inks", lines), _straightened(arrays, "mattes", edges)
    washes = NO_WASHES
    if "washes" in arrays:
        washes = decode_jpeg(arrays["washes"], (WASHES_SIDE, 2 * WASHES_SIDE)).reshape(2, *NO_WASHES.shape[1:])
    face = _numbers(arrays["likeness"], (*likeness.SHAPE, 3))
    return Cuttings(strokes, lines, inks, edges, mattes, points, face, washes)


def _straightened(arrays: Mapping[str, Array], name: str, strips: Strips) -> Image:
    if not len(strips.paths):
        return np.empty((0, ROWS, COLUMNS), np.uint8)
    stack = decode_jpeg(arrays[name], (COLUMNS, MOST_STRIPS * ROWS), "L").copy()
    return stack.reshape(len(strips.paths), ROWS, COLUMNS)


def _rows(strips: Strips) -> Array:
    return np.hstack([strips.paths.reshape(-1, 2 * KNOTS), strips.looks]).astype(np.float32)


def _strips(rows: Array) -> Strips:
    rows = _numbers(rows, (min(len(rows), 2 * MOST_STRIPS), 2 * KNOTS + LOOKS))
    return Strips(rows[:, : 2 * KNOTS].reshape(-1, KNOTS, 2), rows[:, 2 * KNOTS :])


def _numbers(values: Array, shape: tuple[int, ...]) -> Array:
    if values.shape != shape or values.dtype.kind != "f" or not (np.abs(values) < LARGEST_NUMBER).all():
        raise ValueError("an exemplar's cuttings are malformed")
    return values.astype(np.float32)
