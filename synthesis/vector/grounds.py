"""Backdrops as gradients and tints."""

from collections.abc import Iterator

import cv2
import numpy as np
from scipy.ndimage import distance_transform_edt

from synthesis.corrections import rgb_of
from synthesis.imaging.arrays import Array, Field, Image
from synthesis.imaging.fields import blur
from synthesis.imaging.polygons import Shape, rectangle, transformed
from synthesis.imaging.spline import pixel_grid
from synthesis.render import backdrops
from synthesis.render.marks import Part
from synthesis.vector.artwork import WHITE, Gradient, Patch, colour_of, stacked_opacities
from synthesis.vector.outlines import above

STOPS = 9
CELLS = 256  # along a learned backdrop, as it is fitted
MOST_TINTS, TINT_STEPS = 4, 8
CLOSE = 1.5  # the mean error, in levels, at which a learned backdrop needs no more tints
MARGIN = 24  # Tints run on past the picture, so that their blur does not fade at its edge.


def designed(backdrop: backdrops.Backdrop, size: Array) -> Iterator[Patch]:
    """`size` is the artwork's width and height."""

    def placed(points: Array) -> Array:
        return np.asarray((points + 0.5) * size.max() / backdrops.SIDE + (size - size.max()) / 2)

    paint: Gradient | tuple[int, ...] = rgb_of(backdrop.near) or WHITE
    if backdrop.near != backdrop.far:
        centre = backdrops.CENTRE
        ends = [centre, centre + np.array([backdrops.REACH, 0])] if backdrop.is_round else [(0, backdrops.SIDE), (0, 0)]
        colours = [colour_of(rgb) for rgb in backdrop.colours(np.linspace(0, 1, STOPS))]
        start, end = placed(np.array(ends, float))
        paint = Gradient(start, end, colours, backdrop.is_round)
    yield Patch(rectangle(0, 0, *size), paint, Part.BACKGROUND)
    yield Patch(transformed(backdrop.pattern(), placed), WHITE, Part.BACKGROUND, backdrop.strength)


def learned(picture: Image, figure: Image, size: Array) -> Iterator[Patch]:
    """A gradient, and soft tints over it, that match a picture wherever the `figure` does not cover it."""
    cells = tuple(np.maximum(size * CELLS / size.max(), 2).round().astype(int))
    wanted = cv2.resize(picture, cells, interpolation=cv2.INTER_AREA).astype(np.float32)
    seen = cv2.resize(figure, cells, interpolation=cv2.INTER_AREA) == 0
    if not seen.any():
        return
    places = (pixel_grid(seen.shape) + 0.5) * size / cells
    gradient, got = _gradient(wanted, seen, places, size)
    is_plain = np.ptp(gradient.colours, axis=0).max() <= 2
    yield Patch(rectangle(0, 0, *size), gradient.colours[STOPS // 2] if is_plain else gradient, Part.BACKGROUND)
    nearest = tuple(distance_transform_edt(~seen, return_distances=False, return_indices=True))
    for _ in range(MOST_TINTS):
        if np.abs(wanted - got)[seen].mean() < CLOSE:
            return
        colour, opacity = _tint(wanted, got, seen)
        opacity = blur(opacity[nearest], 1)
        got += (colour - got) * opacity[..., None]
        yield from _steps(colour, opacity, size)


def _gradient(wanted: Field, seen: Array, places: Field, size: Array) -> tuple[Gradient, Field]:
    """Of one that runs down, one across and a round one, the best, and its picture."""
    fits = []
    for start, end, is_round in ((0, (0, 1), False), (0, (1, 0), False), (0.5, (1, 1), True)):
        first, last = size * start, size * end
        away, span = places - first, last - first
        along = np.linalg.norm(away, axis=2) / np.linalg.norm(span) if is_round else away @ span / (span @ span)
        weights = np.maximum(1 - np.abs(along[..., None] * (STOPS - 1) - np.arange(STOPS)), 0)
        # A stop that the figure hides follows its neighbours.
        stiffness = 3 * np.diff(np.eye(STOPS), axis=0)
        trust = np.ones(seen.sum())
        for _ in range(6):  # Least absolute errors, so that a glow round the figure does not sway it.
            rows = np.vstack([weights[seen] * trust[:, None], stiffness])
            colours = np.linalg.lstsq(rows, np.vstack([wanted[seen] * trust[:, None], np.zeros((STOPS - 1, 3))]))[0]
            errors = np.abs(weights[seen] @ colours - wanted[seen]).mean(axis=1)
            trust = np.sqrt(2 / np.maximum(errors, 0.5))
        gradient = Gradient(first, last, [colour_of(rgb) for rgb in colours], is_round)
        fits.append((errors.mean(), gradient, (weights @ colours).astype(np.float32)))
    return min(fits, key=lambda fit: fit[0])[1:]


def _tint(wanted: Field, got: Field, seen: Array) -> tuple[Array, Field]:
    """Of white, black and the colours that are missed, the paint that mends the most, and its opacity at each cell."""
    missed = wanted - got
    worst = np.argsort(-np.abs(missed[seen]).sum(axis=1))[: max(seen.sum() // 20, 1)]
    fits = []
    for colour in (np.full(3, 255.0), np.zeros(3), *wanted[seen][worst[:: max(len(worst) // 4, 1)]]):
        way = colour - got
        opacity = np.clip((missed * way).sum(axis=2) / ((way * way).sum(axis=2) + 30), 0, 1).astype(np.float32)
        fits.append((np.abs(missed - way * opacity[..., None])[seen].sum(), colour, opacity))
    return min(fits, key=lambda fit: fit[0])[1:]


def _steps(colour: Array, opacity: Field, size: Array) -> Iterator[Patch]:
    """Each is blurred as far as the next one lies from it."""
    cell, whole = size / opacity.shape[::-1], float(opacity.max())
    pad = round(MARGIN / cell.min())
    wider = np.pad(opacity, 3 * pad, "edge")

    def outline(step: float) -> Shape:
        return transformed(above(wider, whole * step / TINT_STEPS), lambda points: (points + 0.5 - 3 * pad) * cell)

    for step, tint in enumerate(stacked_opacities(whole, TINT_STEPS)):
        if (shape := outline(step + 0.5)).area:
            width = 2 * (outline(step + 0.25).area - outline(step + 0.75).area) / shape.length
            yield Patch(shape, colour_of(colour), Part.BACKGROUND, tint, float(np.clip(width, cell.min() / 2, MARGIN)))
