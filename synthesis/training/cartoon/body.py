"""Carrying a cartoon's neck and shoulders on where the drawing hides them or cuts them off."""

import numpy as np
from scipy.ndimage import distance_transform_edt
from skimage.measure import label as numbered
from skimage.morphology import convex_hull_image

from synthesis.imaging.arrays import Array
from synthesis.imaging.curves import runs
from synthesis.imaging.fields import grown
from synthesis.training.cartoon.canvas import SCALE, Canvas
from synthesis.training.cartoon.parsing import Label

# In the canvas's pixels.
CLEAR_OF_EDGE, NECK_BEHIND, SLOPE_OVER = round(1.2 * SCALE), round(40 * SCALE), round(6 * SCALE)
SHOULDERS, STRAIGHT = 100 * SCALE, 20 * SCALE  # their least width, and the most depth of an edge that cuts them off
ROUNDING = 16 * SCALE  # over which a shoulder turns down into an arm
STEEPEST, SAG = 1.2, 0.1
LASTING = 0.7  # A mark goes on below the edge for this share of its height above it.


def between_lines(canvas: Canvas, body: Array, head: Array) -> Array:
    """On bare paper only its lines bound a body. One that is left open below ends in a curve between their tips."""
    marks = (canvas.flat.first != canvas.ground) & (body | canvas.where(Label.GROUND)) & canvas.seen & ~head
    strokes = numbered(marks)
    lines = np.isin(strokes, strokes[marks & body])
    columns = np.flatnonzero(lines.any(axis=0))
    if len(columns) < SLOPE_OVER:
        return body
    level, across, middle = np.arange(len(body))[:, None], np.arange(body.shape[1]), columns[[0, -1]].mean()
    feet = np.where(lines, level, 0).max(axis=0)
    tips = [int((feet * side).argmax()) for side in (across < middle, across >= middle)]
    along = (across - tips[0]) / max(tips[1] - tips[0], 1)
    foot = np.interp(along, (0, 1), feet[tips]) + SAG * np.ptp(tips) * np.maximum(4 * along * (1 - along), 0)
    bounds = lines | (level == foot.round()) & (along >= 0) & (along <= 1)
    between = np.maximum.accumulate(bounds, axis=1) & np.maximum.accumulate(bounds[:, ::-1], axis=1)[:, ::-1]
    is_free = body | (canvas.where(Label.GROUND) & canvas.seen & (level > np.where(head, level, 0).max()))
    inside = (between | (body & (level < feet[tips].min()))) & (level <= foot)
    return np.asarray(lines | (body & head) | (is_free & inside))


def whole_body(canvas: Canvas, body: Array, head: Array, in_front: Array) -> tuple[tuple[Array, Array], Array]:
    """The row and column from which each pixel takes its colour, and whether it is of the body."""
    rows, columns = np.meshgrid(*map(np.arange, body.shape), indexing="ij")
    # Beneath locks that lie on the shoulders, the clothes go on.
    clothes, inner = body & canvas.where(Label.CLOTHES), grown((body & ~head).view(np.uint8), -3) > 0
    if clothes.any() and inner.any() and (covered := in_front & convex_hull_image(clothes)).any():
        nearest = distance_transform_edt(~inner, return_distances=False, return_indices=True)
        rows[covered], columns[covered] = nearest[0][covered], nearest[1][covered]
    level = np.arange(len(body))[:, None]
    chin = np.where(head, level, 0).max(axis=0)
    below_chin = np.maximum(level, np.minimum(chin + 1, len(body) - 1))
    rows, columns = (np.take_along_axis(each, below_chin, axis=0) for each in (rows, columns))
    mask = body[rows, columns]
    last = _cut_off(mask, np.where(canvas.seen, level, 0).max(axis=0)[body.any(axis=0)].min())
    if last > SLOPE_OVER and mask[last].any():
        sources = _onwards(canvas.flat.first[rows, columns][: last + 1], mask[: last + 1], len(body) - last)
        rows[last:], columns[last:] = rows[last, sources], columns[last, sources]
    return (rows, columns), body[rows, columns] & ((level > chin) | (head & (level > chin.max() - NECK_BEHIND)))


def _cut_off(mask: Array, edge: int) -> int:
    """The row at which the picture ends, or at which the artist stopped drawing the shoulders."""
    widths = mask[: edge + 1].sum(axis=1)
    if widths.max() < SHOULDERS or widths[-CLEAR_OF_EDGE] > 0.9 * widths.max():
        return edge - CLEAR_OF_EDGE
    full, foot = np.flatnonzero(widths > 0.97 * widths.max())[-1], np.flatnonzero(widths)[-1]
    return int(full - 3 * CLEAR_OF_EDGE if foot - full < STRAIGHT else edge - CLEAR_OF_EDGE)


def _onwards(colours: Array, mask: Array, count: int) -> Array:
    """For each of so many rows from the last one down, the columns of that row from which it is taken."""
    across, down = np.arange(mask.shape[1]), np.arange(count)[:, None]
    ends = np.flatnonzero(mask[-1])[[0, -1]]
    sources = np.tile(across, (count, 1))
    # A collar or a fold comes to an end, between two stretches of the cloth.
    cloth = np.flatnonzero(mask[-1] & (colours[-1] == np.bincount(colours[-1][mask[-1]]).argmax()))
    for run in runs(~np.isin(across, cloth) & (across > cloth[0]) & (across < cloth[-1]), 1):
        middle, half = (run.start + run.stop - 1) / 2, (run.stop - run.start) / 2
        height = np.cumprod(colours[::-1, round(middle)] == colours[-1, round(middle)]).sum()
        length = LASTING * height if height > 2 * SLOPE_OVER else 0.2 * height + 1
        # A neckline goes on closing as fast as it was.
        higher = np.flatnonzero(colours[-SLOPE_OVER // 2] == colours[-1, cloth[0]])
        if (higher < middle).any() and (higher > middle).any():
            closing = (higher[higher > middle][0] - higher[higher < middle][-1]) / 2 - half
            length = min(length, 0.3 * SLOPE_OVER * half / max(closing, 0.1))
        left = np.maximum(1 - down / length, 1e-6) ** 0.6
        sources[:, run] = np.clip(
            middle + (across[run] - middle + 0.25) / left, middle - half - 2, middle + half + 2
        ).round()
    above = np.flatnonzero(mask[-SLOPE_OVER])
    slopes = np.clip((ends - above[[0, -1]]) * (-1, 1) / SLOPE_OVER, 0, STEEPEST) if len(above) else np.zeros(2)
    spread = ends + (-1, 1) * slopes * ROUNDING * (1 - np.exp(-down / ROUNDING))
    # An outline that slopes is wider along the row than it should be once it runs straight down.
    squeeze = 1 + (np.hypot(1, slopes) - 1) * (1 - np.exp(-2 * down / ROUNDING))
    edge = min(SLOPE_OVER * 2, np.ptp(ends) / 4)
    own = [-1e4, ends[0], ends[0] + edge, ends[1] - edge, ends[1], 1e4]
    for row, (left, right), (near, far) in zip(sources, spread, edge / squeeze, strict=True):
        row[:] = row[
            np.interp(across, [-1e4, left, left + near, right - far, right, 1e4], own)
            .round()
            .astype(int)
            .clip(0, len(row) - 1)
        ]
    return np.asarray(sources.clip(0, mask.shape[1] - 1))
