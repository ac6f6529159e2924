"""The features of a face in profile. Its landmarks are mostly invented, so the features are traced from the photo."""

import numpy as np

from synthesis.imaging.areas import Area, where_positive
from synthesis.imaging.fields import blur, blur_within, grown, ramp, typical
from synthesis.render.marks import Fill, Layer, Line, Part, Region
from synthesis.shapes.traced.ridges import trace
from synthesis.sitter.head import Head

MOST_LINES = 16
# For each tone: how much darker than the skin round it a patch is, in log lightness, and its share of the skin's L*.
DARK_PATCHES = ((0.2, 0.62), (0.42, 0.25))
RADIUS_BY_STRENGTH = ((0.8, 3), (0.55, 1.2))
USUAL_DARKEST = 0.7
SMALLEST_PATCH = 24  # pixels


def draw_profile(head: Head) -> Layer:
    """Dark patches for the eye, brow, nostril and mouth, and the clearest lines."""
    layer = Layer(head.sitter.view, fine=True)
    skin = ramp(head.skin, 1.5, 3.5) * ramp(head.sitter.beard, 0.7, 0.3)
    tone, valleys = head.maps.tone, head.maps.valleys
    darker = (blur_within(tone, skin, 11) - blur(tone, 1.2)) * skin * blur(grown(head.oval, 12), 4)
    darker *= np.clip(USUAL_DARKEST / (darker.max() + 1e-3), 1, 2)  # a small or blurred face has less contrast
    for least, share in DARK_PATCHES:
        area = Area(where_positive(darker - least, SMALLEST_PATCH))
        layer.fills.append(Fill(area, head.daylight_skin * (share, 0.8, 0.6), Region.FEATURE, -0.7, part=Part.FACE))
    roughness = float(typical(np.abs(valleys), skin > 0.5, 75))
    lines = trace(valleys / max(0.012, 1.5 * roughness) * skin, head.maps.flow, shortest=12, spacing=3)
    for line in lines[:MOST_LINES]:
        radius = np.interp(line.strength.mean(), *RADIUS_BY_STRENGTH)
        layer.lines[Line.FEATURE].append(line.stroke(radius, 12, 2.5))
    return layer
