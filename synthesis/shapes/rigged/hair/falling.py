"""The locks of hair that falls from a parting, or is drawn back from one. Those at the back come first."""

from typing import NamedTuple

import numpy as np

from synthesis.imaging.arrays import Array
from synthesis.imaging.curves import smoothed
from synthesis.imaging.fields import ramp
from synthesis.imaging.spline import eased
from synthesis.shapes.rigged.hair.cut import Cut
from synthesis.shapes.rigged.hair.locks import Lock
from synthesis.shapes.rigged.hair.outline import SIDEBURN, Outline
from synthesis.shapes.rigged.rig import Rig


class Layer(NamedTuple):
    inner: float  # this and the next two are in `out`
    outer: float
    tip: float
    shorter: float = 0  # than the longest, as a share of what hangs below the ear


# From the silhouette inwards.
LONG = (Layer(0.35, 1, 0.72, 0.08), Layer(0.1, 0.7, 0.18, -0.04), Layer(0, 0.36, -0.16, 0.36))
BOB = (Layer(0.2, 1, -0.05, 0), Layer(0, 0.66, -0.05, 0.04), Layer(0, 0.36, -0.2, 0.4))
RINGLETS = tuple(
    Layer(out, out + 0.3, out + 0.2, short) for out, short in ((0.7, 0.25), (0.47, 0.05), (0.23, -0.03), (0, 0.12))
)
DRAWN_BACK = (Layer(0.55, 1, 0.6), Layer(0.22, 0.7, 0.4), Layer(0, 0.36, 0.3))
LONGEST_BOB = 2.25  # how far around
# The height and length of each texture's waves, and how far each lock is out of step with the last.
WAVES = {"straight": (0.5, 0.22, 0.3), "wavy": (3, 0.135, 0.35), "curly": (3, 0.08, 0.6)}
PLAIT, ROW = 7.5, 0.066  # the width of one, and half that of a cornrow in `around`
POINT = 0.5  # how far around a lock takes to narrow to its tip


def falling_locks(rig: Rig, cut: Cut, outline: Outline, texture: str) -> list[Lock]:
    locks = []
    for side in (-cut.way, cut.way):
        end = outline.ends[side]
        for number, layer in enumerate(_layers(end, texture)):
            reach = end + 0.08 - layer.shorter * (0.2 + 0.6 * (end - 1)) * (1 if side == cut.way else 0.75)
            height, length, lag = WAVES[texture]
            gone = np.linspace(0, reach - side * cut.parting, int(12 + reach * (24 if texture == "curly" else 18)))
            around = np.abs(cut.parting + side * gone)
            wave = (
                height
                * eased(ramp(around, 0.1 + 2 * length, 0.3 + 6 * length))
                * np.sin(around / length + lag * number + side)
            )
            locks.append(_lock(rig, cut, outline, side, layer, gone, wave))
    return locks


def _layers(end: float, texture: str) -> tuple[Layer, ...]:
    if end <= SIDEBURN:
        return DRAWN_BACK
    return RINGLETS if texture == "curly" else LONG if end > LONGEST_BOB else BOB


def plaits(cut: Cut, outline: Outline) -> list[Lock]:
    """Long ones fall from a parting. Short ones are cornrows, and run back from the hairline."""
    if not cut.is_long:
        outs, roots = np.linspace(-0.05, 1.04, 8), np.linspace(-0.9, 0.9, 15)
        narrowing = 1 - 0.12 * outs
        return [
            Lock(outline.at((root - ROW) * narrowing, outs), outline.at((root + ROW) * narrowing, outs))
            for root in sorted(roots, key=abs, reverse=True)
        ]
    locks = []
    for side in (-cut.way, cut.way):
        end = outline.ends[side]
        count = int(np.clip(round(outline.thickness(side * np.array([0.2, end - 0.5])).max() / PLAIT), 2, 5))
        for number in reversed(range(count)):
            around = np.linspace(cut.parting, side * (end - 0.2 * (number * 1.618 % 1) * (end > SIDEBURN)), 40)
            half = 0.54 * np.minimum(np.linspace(16, 0.4, 40), 1)
            first, second = (outline.at(around, (number + 0.5 + way * half) / count) for way in (-1, 1))
            locks.append(Lock(first, second))
    return locks


def _lock(rig: Rig, cut: Cut, outline: Outline, side: int, layer: Layer, gone: Array, wave: Array) -> Lock:
    """`gone` is how far around from the parting each of its points is."""
    length = gone[-1]
    rising = 1 - 0.75 * np.exp(-gone / 0.15)
    narrowing = ramp(gone, length - min(POINT * rig.design.lock_taper, 0.6 * length), length)
    # A bob curls under.
    narrowing = 1 - np.sqrt(1 - narrowing**2) if layer in BOB else narrowing**2.2

    def edge(out: float) -> Array:
        outs = out * (rising if out < 1 else 1)
        around = cut.parting * (1 - 0.25 * outs * np.exp(-gone / 0.3)) + side * gone
        outs = outs + narrowing * (layer.tip - outs)
        return smoothed(
            outline.at(around, outs, wave * np.minimum(ramp(np.abs(around), 1.3, 2) * 0.7 + 1.3 * outs, 1)), 0.7
        )

    # The shine crosses the locks, where they turn over the side of the head.
    middle = max(0.3, 0.36 - side * cut.parting) / length
    return Lock(edge(layer.inner), edge(layer.outer), (middle - 0.2 / length, middle + 0.22 / length))
