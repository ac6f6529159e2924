"""Lines on the skin that the landmarks do not know: smile lines, wrinkles and the neck."""

from dataclasses import replace

import cv2
import numpy as np

from synthesis.face.landmarks import EYES, LOWER_LIP_BOTTOM, UPPER_LIP_TOP
from synthesis.imaging.arrays import Mask
from synthesis.imaging.fields import blur_mask, grown, polygon_mask, ramp, sample, typical
from synthesis.render.marks import Fill, Layer, Line, Region
from synthesis.shapes.traced.ridges import trace
from synthesis.shapes.traced.skin import shaded, skin_window
from synthesis.sitter.description import Features
from synthesis.sitter.head import Head
from synthesis.sitter.nose import NOSTRILS, UNDER_TIP, WINGS

CREASES_BY_AGE = ((12, 30, 50, 75), (3, 7, 14, 24))  # on the face: more would add years
FAINTEST, SHORTEST = 0.02, 15  # in depth of valley, and in pixels
OVER_ROUGHNESS = 1.9  # how many times deeper a crease is than the grain of the skin
RADIUS_BY_STRENGTH = ((0.8, 3), (0.45, 0.95))
INKED = 1.7  # A crease of less strength is a shade of the skin: ink would harden the face.
SOFT_WIDTH, SOFT_SHADE = 1.35, -0.85
SMILE_LINES = ([129, 203, 206, 216, 212, 57, 61, 165], [358, 423, 426, 436, 432, 287, 291, 391])


def draw_creases(layer: Layer, head: Head, features: Features, frames: Mask) -> None:
    if "lines" in head.corrections.without:
        return
    window, origin = skin_window(head)
    oval, valleys, points = head.oval[window], head.maps.valleys[window], head.points - origin
    shape = oval.shape
    eyes = polygon_mask(shape, *(points[eye.outline] - head.axes[1] * up for eye in EYES for up in (0, 4)))
    drawn = polygon_mask(shape, *(points[eye.brow_outline] for eye in EYES))
    drawn += polygon_mask(shape, points[UPPER_LIP_TOP + LOWER_LIP_BOTTOM[::-1]]) + eyes + frames[window]
    drawn += polygon_mask(shape, *(np.concatenate([ear.root, ear.rim[::-1]]) - origin for ear in features.ears))
    nose = points[WINGS[0] + NOSTRILS[0] + UNDER_TIP + NOSTRILS[1][::-1] + WINGS[1][::-1]]
    cv2.polylines(drawn, [line.round().astype(np.int32) for line in (features.jaw - origin, nose)], False, 1, 4)
    free = ramp(head.skin[window], 2.5, 3.9) * ramp(head.sitter.beard[window], 0.5, 0.25)
    free *= grown((drawn > 0).view(np.uint8), 3) == 0

    telling = blur_mask(polygon_mask(shape, *(points[line] for line in SMILE_LINES)), 3)
    # Lines under the eyes look tired, so only deep ones are drawn.
    under_eyes = blur_mask(polygon_mask(shape, *(points[eye.outline] + head.axes[1] * 12 for eye in EYES)), 4)
    telling -= 0.5 * under_eyes
    roughness = typical(np.abs(valleys), head.bare[window] * oval > 0.5, 75)
    threshold = max(FAINTEST, OVER_ROUGHNESS * float(roughness)) * (1 - 0.6 * telling.clip(-1, 1))
    flow = np.ascontiguousarray(head.maps.flow[window])
    lines = trace(valleys / threshold * free, flow, shortest=SHORTEST, spacing=3)

    on_face = [line for line in lines if sample(oval, line.points).mean() > 0.5]
    elsewhere = [line for line in lines if line not in on_face]
    soft, most = [], round(np.interp(head.sitter.appearance.age, *CREASES_BY_AGE))
    for line in on_face[:most] + elsewhere[: most // 2]:
        radius = float(np.interp(line.strength.mean(), *RADIUS_BY_STRENGTH))
        placed = replace(line, points=line.points + np.array(origin, np.float32))
        if line.strength.mean() > INKED and sample(under_eyes, line.points).mean() < 0.3:
            layer.lines[Line.DETAIL].append(placed.stroke(radius * 0.85, 16, 2.5))
        else:
            soft.append(placed.stroke(radius * SOFT_WIDTH, 16, 2.5))
    if soft:
        layer.fills.insert(0, Fill(soft, shaded(head.daylight_skin, SOFT_SHADE), Region.SKIN, SOFT_SHADE))
