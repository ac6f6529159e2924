"""Turns a clean drawing into one in crayon, wash or coarse pixels, or takes its colour away and leaves its edges."""

import functools
from dataclasses import replace

import cv2
import numpy as np

from scripts.train_cartoons.chance import about, between, noise, weighted
from scripts.train_cartoons.example import SIDE, Example
from synthesis.imaging.arrays import Field, Image

TEXTURES = 24


def in_some_medium(example: Example) -> Example:
    kind, picture = weighted(clean=78, crayon=8, wash=6, traced=4, pixels=2, rough=2), example.picture
    if kind == "crayon":
        tooth = 1 - between(0.2, 0.6) * (_texture(int(between(0, TEXTURES))) + between(0, 1)).clip(0, 1.5)
        picture = (255 - (255 - picture) * tooth[..., None]).astype(np.uint8)
    elif kind == "wash":
        pools = cv2.resize(noise(*[int(about(4, 24))] * 2), (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)
        picture = (255 * (picture / np.float32(255)) ** np.exp(between(0.15, 0.4) * pools)[..., None]).astype(np.uint8)
    elif kind == "traced":
        picture = _traced(picture)
    elif kind == "rough":
        shake = np.dstack([_texture(0), _texture(1)]) * between(0.5, 1.5)
        picture = cv2.remap(picture, (np.indices((SIDE, SIDE)).T + shake).astype(np.float32), None, cv2.INTER_LINEAR)
    elif kind == "pixels":
        cells = (int(between(50, 100)),) * 2
        picture, labels = (
            cv2.resize(
                cv2.resize(plane, cells, interpolation=cv2.INTER_NEAREST_EXACT),
                (SIDE, SIDE),
                interpolation=cv2.INTER_NEAREST_EXACT,
            )
            for plane in (picture, example.labels)
        )
        return replace(example, picture=picture, labels=labels)
    return replace(example, picture=picture)


@functools.cache
def _texture(number: int) -> Field:
    """Grain for the first few, and ever longer streaks."""
    streaks = cv2.resize(noise(SIDE, 2 * SIDE // (2 + number)), (2 * SIDE, 2 * SIDE))
    return cv2.warpAffine(
        streaks, cv2.getRotationMatrix2D((SIDE, SIDE), between(0, 180), 1) - [[0, 0, SIDE / 2]], (SIDE, SIDE)
    )


def _traced(picture: Image) -> Image:
    pen = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (int(between(3, 6)),) * 2)
    edges = cv2.cvtColor(cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, pen), cv2.COLOR_RGB2GRAY)
    ink = cv2.max(cv2.convertScaleAbs(edges, alpha=8), cv2.inRange(picture, np.zeros(3), np.full(3, 40.0)))
    return cv2.cvtColor(255 - ink, cv2.COLOR_GRAY2RGB)
