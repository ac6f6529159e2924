"""Thick opaque paint, laid on in strokes that follow the form (after Hertzmann 1998)."""

import cv2
import numpy as np

from scripts.starter_styles.easel import Easel, mix, rgb
from synthesis.arrays import Array, Field, Mask
from synthesis.draft.curves import normals
from synthesis.draft.marks import Line, Region, Wash
from synthesis.fields import blur, blur_within, ramp, sample
from synthesis.guided.settings import Settings

SETTINGS = Settings(sigma_photo=14, sigma_overlap=2.5, following=50, mirror=False)
BRISTLES = 6


def draw(easel: Easel) -> Field:
    colours = easel.colours(_mixed)
    backdrop = mix(np.broadcast_to(rgb("#6fa3a0"), colours.shape), rgb("#24505e"), ramp(easel.from_middle, 0.5, 1.4))
    flow = easel.flow(40, easel.figure)
    skin, hair, things = (easel.region(region) for region in (Region.SKIN, Region.HAIR, Region.THINGS))

    picture = mix(backdrop, colours, easel.figure).astype(np.float32)
    relief = np.zeros_like(skin)
    for area, width, length, variety in (
        (1 - easel.figure, 26, 100, 0.07),
        (things, 22, 80, 0.09),
        (skin, 18, 66, 0.028),
        (hair, 11, 120, 0.1),
    ):
        model = blur_within(mix(backdrop, colours, easel.figure).astype(np.float32), area, 6 if area is skin else 2)
        brushed = picture.copy()
        _brush(easel, brushed, relief, model, area, flow, width, length, variety)
        picture = mix(picture, brushed, area)
    light = -sum(np.gradient(blur(relief, 1.0)))
    picture = (blur(picture, 0.7) + 0.1) * (1 + 2 * light)[..., None] - 0.1
    picture = mix(picture, colours * (1 + 0.02 * easel.noise(2))[..., None], easel.region(Region.FEATURE))

    picture = mix(picture, picture * rgb("#d2bcb8"), easel.lines(Line.DETAIL, 1.2))
    return mix(picture, picture * 0.25 + rgb("#140604"), easel.lines(Line.FEATURE, 0.8))


def _mixed(wash: Wash) -> Array:
    return np.asarray(wash.colour * (1, 1.12, 1.12) + (2 * wash.shade, 0, 2 * wash.shade))


def _brush(
    easel: Easel,
    picture: Field,
    relief: Field,
    model: Field,
    area: Mask,
    flow: Field,
    width: int,
    length: float,
    variety: float,
) -> None:
    """Each stroke is one colour, mixed a little off, and its bristles leave ridges that catch the light."""
    starts = easel.scatter(0.42 * np.sqrt(width * length))
    starts = starts[sample(area, starts) > 0.5]
    for whole in easel.paths(starts, flow, length, wobble=0.14):
        # A stroke ends soon after it leaves its area.
        inside = np.flatnonzero(sample(area, whole) > 0.5)
        path = whole[inside.min(initial=4) : inside.max(initial=6) + 1]
        colour = sample(model, whole[len(whole) // 2][None])[0]
        colour = (colour + 0.1) * (1 + variety * (easel.random.normal() + 0.25 * easel.random.normal(size=3))) - 0.1
        across = normals(path) * width * easel.random.uniform(0.25, 0.5)
        for offset in np.linspace(-1, 1, BRISTLES):
            line = [
                ((path + offset * across + easel.random.normal(0, 0.25) * (path[1] - path[0])) * 16).astype(np.int32)
            ]
            load = easel.random.normal()
            thickness = width // BRISTLES + 1
            cv2.polylines(picture, line, False, (colour * (1 + 0.22 * variety * load)).tolist(), thickness, shift=4)
            cv2.polylines(relief, line, False, variety * (0.25 * load - 0.5 * offset**2), thickness, shift=4)
