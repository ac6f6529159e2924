"""Beards, drawn as hair, and stubble, drawn as a tint with whiskers."""

import numpy as np

from synthesis.arrays import Array, Field
from synthesis.draft.flow import comb
from synthesis.draft.hair import draw_locks
from synthesis.draft.head import Head
from synthesis.draft.marks import Layer, Line, Region, Shape, Stroke, Wash
from synthesis.draft.shapes import scatter, where_positive
from synthesis.face.landmarks import NOSE_ROOT
from synthesis.fields import blur, noise, ramp, sample, typical

STUBBLE, FULL = 0.2, 0.72  # of the parser's beard mask
HIDES_SKIN = 15  # in CIELAB
SMALLEST = 900  # pixels; less is shadow


def draw_beard(layer: Layer, head: Head) -> None:
    growth = blur(head.sitter.beard, 3)
    grown = growth > STUBBLE
    if grown.sum() < SMALLEST or typical(growth, grown, 80) < 0.33:
        return
    flow = _lie(head)
    streaks = comb(noise(growth.shape, 1.0), flow, ramp(growth, 0.02, 0.1), 7)
    ragged = growth * (1 + 0.22 * streaks)
    unlike_skin = np.linalg.norm(typical(head.reading.lab, growth > 0.5) - head.seen_skin)
    hangs = (growth * (1 - head.oval) > 0.5).sum() > 0.4 * (growth > 0.5).sum()
    if typical(growth, grown, 80) > FULL and (unlike_skin > HIDES_SKIN or hangs):
        draw_locks(layer, head, np.minimum(where_positive(ragged - 0.5, 200), head.skin), flow, 11)
        whiskers = grown & (growth < 0.6)
    else:
        _tint(layer, head, np.minimum(where_positive(ragged - 0.3, 300), head.skin))
        whiskers = grown
    layer.lines[Line.DETAIL] += _whiskers(whiskers & (head.skin > 2), growth, flow)


def _lie(head: Head) -> Field:
    """Whiskers grow down and away from the nose."""
    height, width = head.oval.shape
    away = np.dstack(np.meshgrid(np.arange(width), np.arange(height))) - head.points[NOSE_ROOT] + 20 * head.axes[1]
    return np.asarray(away / (np.linalg.norm(away, axis=2, keepdims=True) + 1e-3), np.float32)


def _tint(layer: Layer, head: Head, area: Field) -> None:
    """Part of the way to the colour that the photo shows there, under the same shadows as the rest of the skin."""
    seen = typical(head.reading.lab, area > 0) - head.seen_skin
    lightness, a, b = head.drawn_skin
    change = np.clip(0.55 * seen, (-0.15 * lightness, -0.4 * a, -0.3 * b), (-0.06 * lightness, -0.1 * a, 0.1 * b))
    for wash in layer.washes[:]:
        if isinstance(wash.area, Shape) and wash.shade <= 0:
            colour = head.drawn_skin + change + 0.5 * (wash.colour - head.drawn_skin)
            layer.washes.append(
                Wash(Shape(np.minimum(area, wash.area.distance)), colour, Region.SKIN, wash.shade / 2 - 0.25)
            )


def _whiskers(where: Array, growth: Field, flow: Field) -> list[Stroke]:
    roots = scatter(where, 4)
    if not len(roots):
        return []
    random = np.random.default_rng(0)
    density = sample(growth, roots)
    tips = roots + (sample(flow, roots) + random.normal(0, 0.22, roots.shape)) * (1.5 + 5 * density[:, None])
    kept = random.random(len(roots)) < 1.7 * density
    return [Stroke(ends, np.array([0.42, 0.12])) for ends in np.stack([roots, tips], axis=1)[kept]]
