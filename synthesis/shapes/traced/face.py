"""A face's features, in the order in which they are drawn."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from synthesis.face.landmarks import EYES, LOWER_LIP_BOTTOM
from synthesis.imaging.arrays import Mask, Points
from synthesis.imaging.curves import runs
from synthesis.imaging.fields import disc_mask, grown, polygon_mask, ramp, sample
from synthesis.render.features import Feature, LifelikeFace
from synthesis.render.marks import Layer, Line, Part, Stroke, tapered
from synthesis.shapes.sheet import showing
from synthesis.shapes.traced.brows import draw_brow
from synthesis.shapes.traced.creases import draw_creases
from synthesis.shapes.traced.earrings import draw_earring
from synthesis.shapes.traced.ears import draw_ear
from synthesis.shapes.traced.eyes import draw_eye
from synthesis.shapes.traced.glasses import draw_glasses
from synthesis.shapes.traced.marks import draw_marks
from synthesis.shapes.traced.mouth import draw_mouth
from synthesis.shapes.traced.nose import draw_nose
from synthesis.shapes.traced.outlines import erase_lines, jaw_strokes
from synthesis.sitter.beard import STUBBLE
from synthesis.sitter.brows import Brow
from synthesis.sitter.description import Features
from synthesis.sitter.eyes import Eye
from synthesis.sitter.head import Head
from synthesis.sitter.mouth import Mouth
from synthesis.sitter.nose import Nose

TURNED = 15  # degrees
JOINING = 36  # pixels below an ear, over which the jaw bends to meet it
# Where the mesh's points lie along a brow, from its tail, and the share of its width that is drawn there.
BROW_POINTS, BROW_TAPER = np.linspace(0, 1, 5), np.array([0.6, 0.85, 1, 1, 0.9])


@dataclass(frozen=True)
class FeatureDrawing:
    """Other shapes can replace one of these: `TracedShapes("dotted", FeatureDrawing(draw_eye=draw_dot))`."""

    draw_brow: Callable[[Layer, Head, Brow], None] = draw_brow
    draw_eye: Callable[[Layer, Head, Eye], None] = draw_eye
    draw_nose: Callable[[Layer, Head, Nose], None] = draw_nose
    draw_mouth: Callable[[Layer, Head, Mouth], None] = draw_mouth


def draw_face(shapes: FeatureDrawing, head: Head, features: Features) -> tuple[Layer, Mask]:
    """The features, and what they hide of the lines behind them."""
    layer = Layer(head.sitter.view, fine=True)
    layer.lines[Line.FEATURE] += _near_part(head, jaw_strokes(head, _below_ears(head, features)))
    with showing(Part.FACE, layer.fills):
        for ear in features.ears:
            draw_ear(layer, head, ear)
        draw_marks(layer, head, features.marks)
        with showing(Part.EYES, layer.fills):
            for brow in features.brows:
                shapes.draw_brow(layer, head, brow)
            for eye in features.eyes:
                shapes.draw_eye(layer, head, eye)
        if features.nose:
            shapes.draw_nose(layer, head, features.nose)
        with showing(Part.MOUTH, layer.fills):
            if features.mouth:
                shapes.draw_mouth(layer, head, features.mouth)
        with showing(Part.CLOTHES, layer.fills):
            for earring in features.earrings:
                draw_earring(layer, earring)
        with showing(Part.GLASSES, layer.fills):
            glasses = draw_glasses(layer, head, features.glasses) if features.glasses else np.zeros_like(head.oval)
        draw_creases(layer, head, features, glasses)
    # Landmarks run on past the photo's edge.
    beyond = np.ones_like(glasses)
    beyond[1:-1, 1:-1] = 0
    if sample(beyond, head.points).any():
        erase_lines(layer, beyond)
    hidden = (
        np.maximum(glasses, grown(polygon_mask(glasses.shape, *features.on_skin), 4)) if features.on_skin else glasses
    )
    if (mouth := features.mouth) and sample(head.sitter.beard, mouth.bottom).max() > STUBBLE:
        hidden = np.maximum(hidden, polygon_mask(hidden.shape, np.concatenate([mouth.top, mouth.bottom[::-1]])))
    return (_lifelike(layer, head, features, glasses) if shapes == FeatureDrawing() else layer), hidden


def _lifelike(layer: Layer, head: Head, features: Features, glasses: Mask) -> LifelikeFace:
    points, ordinary = head.points.copy(), set()
    middles = np.array([points[eye.outline].mean(axis=0) for eye in EYES])

    def side_of(curve: Points) -> int:
        return int(np.linalg.norm(middles - curve.mean(axis=0), axis=1).argmin())

    for brow in features.brows:
        side, stations = side_of(brow.middle), (BROW_POINTS * (len(brow.middle) - 1)).round().astype(int)
        down = (brow.half_widths[stations] * BROW_TAPER)[:, None] * head.axes[1]
        points[EYES[side].brow_top] = brow.middle[stations] - down
        points[EYES[side].brow_bottom] = brow.middle[stations] + down
        ordinary.add(Feature(Feature.LEFT_BROW + side))
    if not (features.glasses and features.glasses.lens_colours):
        ordinary |= {Feature(Feature.LEFT_EYE + side_of(eye.upper_lid)) for eye in features.eyes if not eye.is_closed}
    if features.nose:
        ordinary.add(Feature.NOSE)
    if (mouth := features.mouth) and not (mouth.inside and mouth.inside.tongue and mouth.inside.tongue.sticks_out):
        ordinary.add(Feature.MOUTH)
    in_front = np.maximum(glasses, polygon_mask(glasses.shape, *features.on_skin))
    for spot in features.marks.spots:
        if spot.outline is None:
            in_front = np.maximum(in_front, disc_mask(glasses.shape, spot.centre[None], spot.radius + 1))
    covered = (255 * in_front).astype(np.uint8)
    return LifelikeFace(layer.view, True, layer.fills, layer.lines, points=points, ordinary=ordinary, in_front=covered)


def _near_part(head: Head, jaw: list[Stroke]) -> list[Stroke]:
    """On the far side of a turned head, the landmarks cut across the cheek, which has the figure's own outline."""
    yaw = head.sitter.face.yaw
    if abs(yaw) < TURNED:
        return jaw
    kept = []
    for stroke in jaw:
        across, down = ((stroke.points - head.points[LOWER_LIP_BOTTOM[5]]) @ head.axes.T).T
        kept += [tapered(stroke.points[run], stroke.radii[run]) for run in runs((across * yaw < 0) | (down > 0), 6)]
    return kept


def _below_ears(head: Head, features: Features) -> Points:
    """The jaw, led into the root of each ear, so that the two make one line."""
    jaw, down = features.jaw.copy(), head.axes[1]
    for ear in features.ears:
        half = jaw[: len(jaw) // 2] if ear.side > 0 else jaw[len(jaw) // 2 :]
        levels, roots = half @ down, ear.root @ down
        beside = np.stack([np.interp(levels, roots, axis) for axis in ear.root.T], axis=1)
        nearest = np.argmin(np.abs(levels - roots[-1]))
        shifts = np.where((levels < roots[-1])[:, None], beside - half, beside[nearest] - half[nearest])
        half += (shifts @ head.axes[0] * ramp(levels - roots[-1], JOINING, 0))[:, None] * head.axes[0]
    return jaw
