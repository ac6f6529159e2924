"""Hair and beards: three tones that run with the strands, and single strands on top."""

import numpy as np

from synthesis.arrays import Array, Field
from synthesis.draft.flow import comb, orientation, tangents
from synthesis.draft.head import Head
from synthesis.draft.marks import Layer, Line, Region, Shape, Wash
from synthesis.draft.shapes import where_positive
from synthesis.draft.tracing import trace, valleys
from synthesis.fields import blur, blur_within, ramp, typical


def draw_hair(layer: Layer, head: Head, area: Field, lock: float = 22) -> None:
    """Fill a distance field with hair whose locks are about `lock` pixels long."""
    core = area > 3
    if core.sum() < 40:
        core = area > 0
    if core.sum() < 40:
        return
    within = core.astype(np.float32)
    near = ramp(area, -3, 0)
    reading = head.reading
    tone = np.where(core, reading.tone, blur_within(reading.tone, within, 4))
    flow = tangents(orientation(blur(tone, 0.7), 6, within))

    sheen = comb(blur(tone, 1.5), flow, near, lock)
    fine = comb(tone, flow, near, lock * 0.5)
    grain = valleys(fine, 1.0)
    grain /= np.sqrt(blur_within(grain * grain, within, 12)) + 0.002
    sheen = sheen - 0.45 * blur_within(sheen, within, 30)
    spread = typical(sheen, core, 84) - typical(sheen, core, 16)
    sheen = blur(sheen - 0.1 * spread * comb(grain, flow, near, lock * 0.6), 0.9)

    dark_below, light_above = typical(sheen, core, 32), typical(sheen, core, 82)
    dark, middle, light = _colours(
        reading.lab, core & (sheen < dark_below), core & (sheen >= dark_below), core & (sheen > light_above)
    )
    layer.washes += [
        Wash(Shape(area), middle, Region.HAIR),
        Wash(Shape(np.minimum(where_positive(dark_below - sheen, 40), area)), dark, Region.HAIR, -0.7),
        Wash(Shape(np.minimum(where_positive(sheen - light_above, 30), area - 1.5)), light, Region.HAIR, 0.7),
    ]

    count = int(core.sum() / 420)
    lit = within * (sheen > typical(sheen, core, 45))
    bright = trace(-grain * lit * 1.2, flow, lock * 0.55, spacing=3, snap=0.2)[: count // 2]
    layer.washes.append(Wash([line.stroke(0.7, 30, 3) for line in bright], light + (3, 0, 0), Region.HAIR, 0.7))
    dim = trace((grain + 0.35) * within, flow, lock * 0.6, spacing=3, snap=0.2)[:count]
    layer.lines[Line.STRAND] += [line.stroke(np.interp(line.length, (12, 90), (0.5, 0.9)), 40, 3) for line in dim]


def _colours(lab: Field, *selections: Array) -> list[Array]:
    """The hair's own dark, middle and light colours, spaced so that each shows even in black or white hair."""
    dark, middle, light = (typical(lab, selection) * (1, 1.15, 1.15) for selection in selections)
    middle[0] = np.clip(middle[0] + 3, 15, 90)
    dark[0] = np.clip(dark[0], middle[0] - 18, middle[0] - 8)
    light[0] = min(np.clip(light[0] + 3, middle[0] + 11, middle[0] + 20), 97)
    return [dark, middle, light]
