"""The shape of a cartoon's bare head, and the line that the artist draws round it."""

from dataclasses import dataclass

import numpy as np
from scipy.ndimage import gaussian_filter1d, median_filter

from synthesis.imaging.arrays import Array
from synthesis.imaging.fields import sample
from synthesis.shapes.parts.kit import DIRECTIONS, HEAD_CENTRE, RAYS
from synthesis.training.cartoon.canvas import Canvas, to_canvas
from synthesis.training.cartoon.labelling import COVERS, FEATURES
from synthesis.training.cartoon.parsing import Label

STEP = 0.1
ALONG = np.arange(0, 95, STEP)
INSIDE, OUTSIDE = 6, 4  # how far from the network's edge the drawn one is looked for
WIDEST_LINE, DARKER = 6.5, 10  # the second in L*, than what lies on both sides


@dataclass(frozen=True, eq=False)
class Outline:
    """Along each of `DIRECTIONS`."""

    radii: Array
    is_seen: Array
    half_widths: Array  # of the line: 0 where there is none, and NaN where it is hidden or runs into other ink
    ink: Array | None  # CIELAB


def measure_outline(canvas: Canvas) -> Outline:
    places = to_canvas(HEAD_CENTRE + DIRECTIONS[:, None] * ALONG[:, None])
    rough = gaussian_filter1d((sample(canvas.head, places) > 0.5).sum(axis=1) * STEP, 1, mode="wrap")
    x, y = np.moveaxis(places.round().astype(int), 2, 0)
    radii, half_widths, inks = np.full(RAYS, np.nan), np.full(RAYS, np.nan), []
    for ray, (colours, labels) in enumerate(zip(canvas.flat.first[y, x], canvas.labels[y, x], strict=True)):
        start, end = (max(int((rough[ray] + offset) / STEP), 0) for offset in (-INSIDE, OUTSIDE))
        if np.isin(labels[start : end - int(OUTSIDE / STEP) - 20], [*COVERS, *FEATURES, Label.EAR]).mean() > 0.2:
            continue
        if found := _edge(canvas.flat.colours[colours[start:], 0], colours[start:], end - start):
            middle, half_widths[ray], ink = found
            radii[ray] = (start + middle) * STEP
            inks += [] if ink is None else [ink]
        elif not np.isin(labels[start:end], Label.EAR).any():
            half_widths[ray] = 0
    is_seen = ~np.isnan(radii)
    offsets = np.zeros(RAYS)
    if is_seen.any():
        offsets = np.interp(np.arange(RAYS), np.flatnonzero(is_seen), (radii - rough)[is_seen], period=RAYS)
    ink = canvas.flat.colours[np.bincount(inks).argmax()] if inks else None
    return Outline(rough + median_filter(offsets, 5, mode="wrap"), is_seen, half_widths, ink)


def _edge(lightness: Array, colours: Array, reach: int) -> tuple[float, float, int | None] | None:
    """Where it is along a ray, half its line's width, and that line's colour."""
    changes = np.flatnonzero(np.diff(colours)) + 1
    if not len(near := changes[changes < reach]):
        return None
    for start in near:
        if lightness[start] < lightness[start - 1] - DARKER / 2:
            beyond = lightness[start : start + int(WIDEST_LINE / STEP)]
            if len(ends := np.flatnonzero(beyond > np.minimum.accumulate(beyond) + DARKER)):
                ink = int(colours[start + beyond[: ends[0]].argmin()])
                return start + ends[0] / 2, ends[0] * STEP / 2, ink
    edge = near[np.abs(near - INSIDE / STEP).argmin()]
    return float(edge), np.nan if lightness[edge] < lightness[edge - 1] - 3 * DARKER else 0, None
