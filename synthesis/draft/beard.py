"""Beards, drawn as hair, and stubble, drawn as a tint."""

import numpy as np

from synthesis.draft.hair import draw_hair
from synthesis.draft.head import Head
from synthesis.draft.marks import Layer, Region, Shape, Wash
from synthesis.draft.shapes import where_positive
from synthesis.fields import blur, typical


def draw_beard(layer: Layer, head: Head) -> None:
    growth = blur(head.sitter.beard, 2.5)
    if (growth > 0.28).sum() < 300:
        return
    stubble = np.minimum(where_positive(growth - 0.25, 200), head.skin)
    seen = typical(head.reading.lab, (stubble > 0) & (growth < 0.65))
    darker = np.clip(seen[0] / max(head.seen_skin[0], 1), 0.62, 0.9)
    tint = head.drawn_skin * (darker, 0.62, 0.72)
    skin_washes = [wash for wash in layer.washes if wash.region == Region.SKIN and wash.shade <= 0]
    for wash in skin_washes:
        assert isinstance(wash.area, Shape)
        colour = tint + (wash.colour - head.drawn_skin) * (0.6, 0.4, 0.4)
        layer.washes.append(Wash(Shape(np.minimum(stubble, wash.area.distance)), colour, Region.SKIN, wash.shade - 0.3))
    draw_hair(layer, head, np.minimum(where_positive(growth - 0.62, 150), head.skin), lock=10)
