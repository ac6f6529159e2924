"""Eyebrows. The landmarks give every face much the same brow, so the photo's pixels set its place and thickness."""

import numpy as np

from synthesis.arrays import Array, Points
from synthesis.draft.curves import smoothed
from synthesis.draft.head import Head
from synthesis.draft.marks import Layer, Region, Shape, Wash
from synthesis.draft.shapes import Box
from synthesis.face.landmarks import EyePoints
from synthesis.fields import sample

STATIONS = 24
ACROSS = np.arange(-13, 14, dtype=np.float32)


def draw_brow(layer: Layer, head: Head, eye: EyePoints) -> None:
    top, bottom = head.curve(eye.brow_top, STATIONS), head.curve(eye.brow_bottom, STATIONS)
    middle = (top + bottom) / 2
    if head.hidden(middle).mean() > 0.65:
        return
    right, down = head.axes
    shift, half_width = _measure(head, middle)
    middle = smoothed(middle + shift[:, None] * down, 1.5)
    half_width = half_width * np.interp(np.linspace(0, 1, STATIONS), (0, 0.3, 0.65, 0.93, 1), (0.12, 0.8, 1, 1, 0.72))
    inwards = right * np.sign((middle[-1] - middle[0]) @ right)
    offsets = half_width[:, None] * down
    outline = np.concatenate([middle - offsets, [middle[-1] + inwards * 2.2 + down * 0.8], (middle + offsets)[::-1]])

    box = Box(outline)
    clear = (0.5 - head.hidden(box.grid)) * 8
    shape: Shape = box.shape(box.polygon(outline), clear, sample(head.skin, box.grid))
    layer.washes.append(Wash(shape, _colour(head, middle[5:-2]), Region.FEATURE, -0.7))


def _measure(head: Head, middle: Points) -> tuple[Array, Array]:
    """At each station, how far down the dark band lies, and half its thickness."""
    profiles = sample(head.reading.tone, middle[:, None] + ACROSS[:, None] * head.axes[1])
    profiles = smoothed(profiles, 2)
    above, below = profiles[:, :8].max(axis=1), profiles[:, -8:].max(axis=1)
    darkness = np.linspace(above, below, len(ACROSS), axis=1) - profiles
    depth = darkness[:, 6:-6].max(axis=1)
    band = np.clip((darkness / (depth[:, None] + 1e-3) - 0.3) / 0.4, 0, 1) * np.exp(-((ACROSS / 12) ** 4))
    trust = np.clip(depth / 0.25, 0, 1)
    shift = band @ ACROSS / (band.sum(axis=1) + 1) * trust
    half_width = np.clip(band.sum(axis=1) / 2, 2, 7) * trust + 2.8 * (1 - trust)
    along = np.linspace(-1, 1, STATIONS)
    fitted = [np.polyval(np.polyfit(along, values, 3), along) for values in (shift, half_width * 1.1)]
    return fitted[0], np.maximum(fitted[1], 1.5)


def _colour(head: Head, along: Points) -> Array:
    seen = sample(head.reading.lab, along[:, None] + np.arange(-2, 3)[:, None] * head.axes[1]).reshape(-1, 3)
    lightness, a, b = np.percentile(seen, (25, 50), axis=0)[(0, 1, 1), (0, 1, 2)]
    darker = np.clip(0.85 * lightness / max(head.seen_skin[0], 1), 0.18, 0.7)
    kept = np.clip(np.hypot(a, b) / (np.hypot(*head.seen_skin[1:]) + 1), 0.2, 1.15)
    return np.asarray(head.drawn_skin * (darker, kept * 0.8, kept))
