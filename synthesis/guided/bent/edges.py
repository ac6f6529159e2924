"""Strips along the edge of hair, which show how the artist ends it: in a smooth sweep, in wisps or in a fringe.

Each is kept straightened, as a matte: how much of each pixel is hair. Its first row lies within the hair. Lengths are
in face sizes.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from synthesis.face.landmarks import JAW, Face
from synthesis.guided.bent.cuttings import Strips
from synthesis.guided.bent.lines import cut_up
from synthesis.guided.bent.parts import near
from synthesis.guided.bent.strips import KNOTS, LOOKS, PHOTO, PLACE, places_of, sideways, stroke_unit
from synthesis.guided.bent.strokes import on_flow
from synthesis.guided.detailed.guides import FIGURE, SKIN
from synthesis.imaging.arrays import Array, Field, Image, Mask, Points
from synthesis.imaging.curves import lengths, runs, smoothed
from synthesis.imaging.fields import blur, grown, sample

HALF_WIDTH, SWEEP, SHORTEST = 0.055, 0.028, 0.3
BESIDE = 0.025  # how far from the edge its two sides are read
SIDE_GAIN, FLOW_GAIN, ROUGHNESS_GAIN, BEND_GAIN = 0.1, 16, 150, 8  # to grey levels


def paths_round(hair: Array, unit: float, advance: float) -> Points:
    """Each has the hair behind its `sideways`. Where the frame cuts the hair off, there are none."""
    paths = []
    for ring in cv2.findContours(hair.astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
        points = ring[:, 0].astype(np.float32)
        is_within = np.asarray(((points > 1) & (points < np.subtract(hair.shape[::-1], 2))).all(axis=1))
        for run in runs(is_within, 3):
            if lengths(line := smoothed(points[run], SWEEP * unit))[-1] > SHORTEST * unit:
                paths += cut_up(line, unit, advance)
    return np.reshape(paths, (-1, KNOTS, 2)).astype(np.float32)


def sweeping(hair: Array, faces: Sequence[Face]) -> Mask:
    """Where strips may end the hair. Spikes, thin locks and the edge of a cheek are the sitter's own."""
    unit, inside = stroke_unit(faces), hair.astype(np.float32)
    lost = np.abs(inside - (blur(inside, 0.8 * SWEEP * unit) > 0.5))
    kept = grown(cv2.erode(lost, np.ones((3, 3))), round(0.035 * unit))
    for face in faces:
        kept = np.maximum(kept, near(hair.shape, face.points[JAW], 0.05 * face.size, 2))
    return 1 - blur(kept, 0.012 * unit)


def described(paths: Points, hair: Array, pixels: Image, flow: Field, faces: Sequence[Face]) -> Strips:
    """By what lies beyond the edge, the angle at which the hair meets it, how rough it is and how it bends."""
    looks = np.zeros((len(paths), LOOKS), np.float32)
    if len(paths):
        unit, ways = stroke_unit(faces), sideways(paths) @ (1, 1j)
        step, inside = sideways(paths) * BESIDE * unit, hair.astype(np.float32)
        beyond = sample(np.ascontiguousarray(pixels[..., [FIGURE, SKIN]]), paths + step).mean(axis=1)
        angles = ((sample(flow, on_flow(paths - step)) @ (1, -1j)) * ways**2).mean(axis=1)
        roughness = sample(blur(np.abs(inside - (blur(inside, SWEEP * unit) > 0.5)), SWEEP * unit), paths).mean(axis=1)
        looks[:, PHOTO][:, :7] = np.column_stack(
            [
                SIDE_GAIN * beyond,
                FLOW_GAIN * angles.real,
                FLOW_GAIN * angles.imag,
                ROUGHNESS_GAIN * roughness,
                BEND_GAIN * np.angle(ways[:, -1] * ways[:, 0].conj()),
                FLOW_GAIN * ways.mean(axis=1).imag,
            ]
        )
        looks[:, PLACE] = places_of(paths, faces)
    return Strips(paths, looks)
