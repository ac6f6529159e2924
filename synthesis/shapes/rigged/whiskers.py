"""Where whiskers grow, round the rigged mouth."""

import numpy as np

from synthesis.face.landmarks import CHIN, NOSE_BASE, NOSE_ROOT
from synthesis.imaging.arrays import Array, Field
from synthesis.imaging.fields import sample
from synthesis.imaging.polygons import (
    Shape,
    arc,
    curve,
    hull,
    loop,
    opened,
    polygon,
    rectangle,
    rings,
    smooth,
    solid,
    swollen,
    transformed,
    union,
)
from synthesis.shapes.rigged.mouth import ACROSS, MIDDLE, RiggedMouth
from synthesis.shapes.rigged.rig import Rig
from synthesis.sitter.beard import Beard

SPARSE = 0.6  # in thickness, from 0 to about 1
MOUSTACHE_HEIGHTS = (6.6, 8.4)
BARE_BELOW = 4.2  # the lower lip
BRISTLE = 0.16  # how ragged its foot is
LOCK = 10.5  # in width
LONGEST, SHAGGY = 60, 12  # below the chin


def bare_round_mouth(mouth: RiggedMouth) -> Shape:
    """The lips, and the skin on each side of the tuft below them. An even rim of skin would pass for swollen lips."""
    drop = BARE_BELOW * (1 - ACROSS**2) ** 0.6 * (1 - 0.95 * np.exp(-((ACROSS / 0.3) ** 2)))
    below = mouth.bottom + np.outer(drop, (0, 1))
    return smooth(swollen(polygon(mouth.upper - (0, 0.8), below[::-1]), 0.7), 0.8)


def cheeks(rig: Rig, face: Shape, mouth: RiggedMouth) -> Shape:
    """From the sideburns, in one sweep to the corners of the mouth."""
    points, edges = rig.points, []
    for side, ear, jaw, corner in ((-1, 234, 132, mouth.span[0]), (1, 454, 361, mouth.span[-1])):
        inset = np.array([-side * (4 - 7 * side * rig.turn), 0])
        low = 0.55 * points[jaw] + 0.45 * corner + (0, 2.5)
        edge = curve(
            points[ear] + (2 * side, -20),
            points[ear] + 0.9 * inset - (0, 4),
            points[ear] + 1.4 * inset + (0, 7),
            low,
            corner + (side, -2.5),
        )
        edges.append(np.vstack([edge[0] + (side * 100, 0), edge]))
    over = polygon(edges[0], mouth.top[8:-8] - (0, 1), edges[1][::-1], np.array([(200, 200), (-200, 200)]))
    return over & face


def jawline(rig: Rig, face: Shape, mouth: RiggedMouth) -> Shape:
    """Where stubble is thickest: down from each ear and under the lip, and on beyond the face."""
    points, edges = rig.points, []
    for side, ear, jaw, corner in ((-1, 234, 58, mouth.span[0]), (1, 454, 288, mouth.span[-1])):
        inset = np.array([-side * (7 - 7 * side * rig.turn), 0])
        under = mouth.bottom[MIDDLE + 9 * side] + (0, 2.5)
        edge = curve(
            points[ear] + (2 * side, -8),
            points[ear] + inset + (0, 8),
            0.55 * points[jaw] + 0.45 * corner - (0, 2),
            corner + (side * 3, 0),
            under,
        )
        edges.append(np.vstack([edge[0] + (side * 100, 0), edge]))
    under = polygon(edges[0], mouth.bottom[None, MIDDLE] + (0, 1), edges[1][::-1], np.array([(200, 200), (-200, 200)]))
    return smooth(
        ((under | swollen(moustache(rig, mouth, 1), 1.2)) - swollen(mouth.lips, 0.3)) & swollen(face, 20), 1.5
    )


def chin_patch(rig: Rig, mouth: RiggedMouth) -> Shape:
    lip, chin = mouth.bottom[MIDDLE], rig.points[CHIN]
    half = 0.5 * np.ptp(mouth.span[:, 0])
    return smooth(hull(arc(chin + (0, 3), half + 2, 0.6 * (chin[1] - lip[1]) + 3)) | hull(arc(lip + (0, 7), 6, 6)), 2)


def goatee(rig: Rig, face: Shape, mouth: RiggedMouth) -> Shape:
    """A ring round the mouth, that covers the chin."""
    left, right, chin = mouth.span[0], mouth.span[-1], rig.points[CHIN] + (0, rig.design.chin_point)
    half = 0.3 * (right[0] - left[0]) + 1
    sides = [
        [corner + (side * 1.5, -3), corner + (side * 4, 5), chin + (side * half, -3)]
        for side, corner in ((-1, left), (1, right))
    ]
    return polygon(loop(np.array([*sides[0], chin + (0, 4), *sides[1][::-1], mouth.top[MIDDLE] - (0, 2)]), 48)) & face


def moustache(rig: Rig, mouth: RiggedMouth, fullness: float, droop: float = 0) -> Shape:
    """A chevron with blunt ends and a bristly foot. Pointed and smooth, it would be an upper lip."""
    lip, nose = mouth.span[MIDDLE], rig.points[NOSE_BASE]
    foot = lip[1] - (1.1 if mouth.gap else 2.1)
    height = fullness * np.clip(foot - nose[1] - 0.5, *MOUSTACHE_HEIGHTS)
    top, halves = np.array([(lip[0] + nose[0]) / 2, foot - height]), []
    for side, edge in ((-1, mouth.span[MIDDLE::-1]), (1, mouth.span[MIDDLE:])):
        end = edge[-1]
        # It rests on the lip, and turns down outside the corner of the mouth.
        under = np.vstack([edge[:-1] - (0, lip[1] - foot), end + (side * 1.2, -0.6), end + (side * 3.2, 0.6 + droop)])
        under[:-2, 1] += np.linspace(0, 0.6 * (lip[1] - foot), MIDDLE) + BRISTLE * (np.arange(MIDDLE) % 3 - 1.5)
        shoulder = np.array([end[0] - side * 1.2, min(top[1] + 2.6, end[1] - 4.4 * fullness)])
        over = curve(top + (0, 0.6), top + (side * 5, -0.3), shoulder, end + (side * 2.6, -1.8), under[-1], count=22)
        halves.append(polygon(over, under[::-1]))
    growth = rig.head.growth("big-moustache") ** np.array([0.65, 1.3])
    root = np.array([lip[0], foot - 0.3 * height])
    return smooth(swollen(transformed(union(halves), lambda points: root + (points - root) * growth), 0.25), 0.3)


def droop_of(rig: Rig, beard: Beard) -> float:
    """How far a moustache hangs below the corners of the mouth."""
    steps = np.array([[(side * 2, down) for down in range(2, 16)] for side in (-1, 1)]) @ rig.head.axes * rig.unit
    return float(np.cumprod(sample(beard.cover, rig.head.points[[61, 291], None] + steps) > SPARSE, axis=1).sum() / 2)


def length_of(rig: Rig, growth: Field) -> float:
    below = rig.head.points[CHIN] + np.outer(np.arange(LONGEST) * rig.unit, rig.head.axes[1])
    return 2 + float(np.cumprod(sample(growth, below) > SPARSE).sum())


def grown(rig: Rig, shape: Shape, face: Shape, length: float) -> Shape:
    """Out past the jaw, and tapering to `length` below the chin."""
    chin = rig.points[CHIN] + (0, rig.design.chin_point)
    if not (lower := shape & rectangle(top=rig.points[NOSE_BASE, 1] - 4)).area:
        return shape
    half = 0.33 * np.ptp(lower.bounds[::2])
    whole = hull(
        *rings(lower),
        *rings(swollen(lower & rectangle(top=0.7 * chin[1]), 2.4)),
        arc(chin + (0, 1.15 * length - 19), half, 20),
    )
    return smooth(solid(opened(shape | (whole - face), -1.5), 20), 2)


def tufted(rig: Rig, shape: Shape, face: Shape, length: float) -> Shape:
    """A long beard ends in a few pointed locks."""
    if length < SHAGGY or shape.is_empty:
        return shape
    across = np.linspace(-3.5, 3.5, 71)
    between = np.abs(across - across.round()) * 2
    edge = np.column_stack(
        [rig.points[CHIN, 0] + LOCK * across, shape.bounds[3] - 2.9 * across**2 - 4.5 * between**0.8]
    )
    return solid(
        opened(shape - (polygon(edge, edge[[-1, 0]] + (0, 99)) - swollen(face, 2)), rig.design.lock_bluntness), 30
    )


def lie(rig: Rig, places: Array) -> Array:
    """Whiskers grow down, and a little away from the nose."""
    away = places - rig.points[NOSE_ROOT] + (0, 60)
    return np.asarray(away / np.linalg.norm(away, axis=-1, keepdims=True))
