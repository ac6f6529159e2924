"""Where whiskers grow, round the rigged mouth."""

import numpy as np

from synthesis.face.landmarks import CHIN, JAW, NOSE_BASE, NOSE_ROOT
from synthesis.imaging.arrays import Array, Field
from synthesis.imaging.curves import normals
from synthesis.imaging.fields import sample
from synthesis.imaging.polygons import (
    NOTHING,
    Shape,
    contains,
    curve,
    ellipse,
    evenly,
    loop,
    oriented,
    polygon,
    ribbon,
    rings,
    smooth,
    solid,
    swollen,
    union,
)
from synthesis.shapes.rigged.mouth import ACROSS, MIDDLE, RiggedMouth
from synthesis.shapes.rigged.rig import Rig
from synthesis.sitter.beard import Beard

SPARSE = 0.6  # in thickness, from 0 to about 1
LONGEST, SHAGGY = 60, 14  # below the chin


def _bare_round_mouth(mouth: RiggedMouth) -> Shape:
    chin = polygon(mouth.upper, (mouth.bottom + np.outer(3.5 * (1 - ACROSS**2) ** 0.5, (0, 1)))[::-1])
    return smooth(swollen(chin, 1.4) - ellipse(mouth.bottom[MIDDLE] + (0, 5), 3.2, 3.6), 1.2)


def cheeks(rig: Rig, face: Shape, mouth: RiggedMouth) -> Shape:
    points, edges = rig.points, []
    for side, ear, jaw, cheek, corner in ((-1, 234, 132, 207, mouth.upper[0]), (1, 454, 361, 427, mouth.upper[-1])):
        sideburn = points[ear] + np.array([(4 * side, -12), (-2.5 * side, -3)])
        low = (points[jaw] * 2 + points[cheek]) / 3 + (-2 * side, 0)
        edges.append(curve(*sideburn, low, points[cheek] + (0, 4), corner + (side * 2, -3.5), count=20))
    below = np.array([(200, points[454, 1]), (200, 200), (-200, 200), (-200, points[234, 1])])
    return (polygon(edges[0], mouth.upper[2:-2], edges[1][::-1], below) & face) - _bare_round_mouth(mouth)


def goatee(rig: Rig, face: Shape, mouth: RiggedMouth) -> Shape:
    left, right, chin = mouth.upper[0], mouth.upper[-1], rig.points[CHIN] + (0, rig.design.chin_point)
    half = 0.33 * (right[0] - left[0])
    ring = [
        left + (0, -3),
        left + (-2.5, 5),
        chin + (-half, -4),
        chin + (0, 4),
        chin + (half, -4),
        right + (2.5, 5),
        right + (0, -3),
    ]
    return (polygon(loop(np.array([*ring, mouth.upper[MIDDLE]]), 48)) & face) - _bare_round_mouth(mouth)


def moustache(rig: Rig, mouth: RiggedMouth, fullness: float, droop: float = 0) -> Shape:
    """Two full lobes."""
    lip, nose = mouth.top[MIDDLE], rig.points[NOSE_BASE]
    top, halves = np.array([(lip[0] + nose[0]) / 2, min(nose[1] + 0.6, lip[1] - 4.5)]), []
    top[1] += (1 - fullness) * (lip[1] - 1 - top[1])
    for side, edge in ((-1, mouth.upper[MIDDLE::-1]), (1, mouth.upper[MIDDLE:])):
        end = edge[-1]
        shoulder = np.array([0.35 * top[0] + 0.65 * end[0], min(top[1] + 1.5, end[1] - 4)])
        over = curve(
            top + (0, 1),
            top + (side * 4, -0.2),
            shoulder,
            end + (side * 1.8, -2.2),
            end + (side * (3.2 * fullness + 0.3 * droop), 2 * fullness + droop),
            count=18,
        )
        under = edge - np.outer(
            np.interp(np.linspace(0, 1, len(edge)), (0, 0.25, 1), (3.4, 2.6, 1)) + 0.8 * bool(mouth.gap), (0, 1)
        )
        halves.append(polygon(over, under[::-1]))
    return smooth(swollen(union(halves), 0.4), 0.7)


def droop_of(rig: Rig, beard: Beard) -> float:
    """How far a moustache hangs below the corners of the mouth."""
    steps = np.array([[(side * 2, down) for down in range(2, 16)] for side in (-1, 1)]) @ rig.head.axes * rig.unit
    return float(np.cumprod(sample(beard.cover, rig.head.points[[61, 291], None] + steps) > SPARSE, axis=1).sum() / 2)


def length_of(rig: Rig, growth: Field) -> float:
    below = rig.head.points[CHIN] + np.outer(np.arange(LONGEST) * rig.unit, rig.head.axes[1])
    return 2 + float(np.cumprod(sample(growth, below) > SPARSE).sum())


def grown(rig: Rig, shape: Shape, face: Shape, length: float) -> Shape:
    """Out past the jaw."""
    if shape.is_empty:
        return NOTHING
    jaw = evenly(rig.points[JAW[1:-1]], 3)
    fullness = np.sin(np.linspace(0, np.pi, len(jaw)))[:, None].clip(0)
    outer = jaw - normals(jaw) * 2.5 * fullness**0.5 + fullness**3 * (0, length - 2.5 + rig.design.chin_point)
    left, _, right, _ = shape.bounds
    reach = ellipse(np.array([(left + right) / 2, rig.points[CHIN, 1] - 20]), 0.47 * (right - left), 24 + length)
    hanging = (polygon(outer, 0.9 * jaw[::-1]) - swollen(face, -3)) & (reach | swollen(shape, 3))
    return smooth(solid(shape | hanging, 20), 2.2)


def tufted(rig: Rig, shape: Shape, face: Shape, length: float) -> Shape:
    """A few shallow notches part the lower edge of a long beard into tufts."""
    if length < SHAGGY:
        return shape
    notches, depth = [], 8
    for ring in rings(oriented(shape)):
        edge = evenly(ring, 10)
        for end in edge[(normals(edge)[:, 1] < -0.55) & ~contains(swollen(face, 1), edge)]:
            path = end + np.outer(np.linspace(-depth, 3, 8), lie(rig, end))
            notches.append(ribbon(path, (2 + 0.5 * depth) * np.linspace(0.05, 1, 8) ** 2.2))
    return solid(smooth(shape - (union(notches) - face), 0.5), 30)


def lie(rig: Rig, places: Array) -> Array:
    """Whiskers grow down, and a little away from the nose."""
    away = places - rig.points[NOSE_ROOT] + (0, 60)
    return np.asarray(away / np.linalg.norm(away, axis=-1, keepdims=True))
