"""Putting a traced head on a small body."""

from dataclasses import replace

import numpy as np

from synthesis.face.landmarks import CHIN
from synthesis.imaging.areas import Area
from synthesis.imaging.fields import blur, grown, ramp
from synthesis.imaging.polygons import rings, traced_shape
from synthesis.render.marks import Fill, Form, Layer, Line, Part, Polygons, Region, Stroke, polygons_of
from synthesis.scene.line_up import Stand
from synthesis.shapes.bodies.joining import Manner, join_body
from synthesis.shapes.bodies.overlap import cut_away
from synthesis.shapes.sheet import tagged, tagged_as_body
from synthesis.shapes.traced.clothes import clothes_fills, clothes_lines
from synthesis.shapes.traced.head_alone import hair_behind
from synthesis.shapes.traced.outlines import erase_lines, outline
from synthesis.sitter.head import Head

HAT_COLOURS = 7
NAPE_SHADE = np.array([0.62, 0.8, 0.8])
# In pixels.
LEAST_CLOTH, RIM = 300, 6
CLOTH_FORM, SKIN_FORM, HAIR_FORM = Form(60, 6, 0.05), Form(70, 6), Form(40, 6, 0.3)


def outlined_alone(layer: Layer, head: Head, radius: float) -> Layer:
    """With the hat or scarf and the silhouette, which otherwise come with the clothes. Forms lie under it all."""
    cloth = ((head.figure > 1.5) & (np.maximum(head.hair, head.skin) <= 0)).astype(np.float32)
    worn, colour = [], head.hair_colour if head.hair.max() > 0 else head.daylight_skin
    if grown(cloth, -2).sum() > LEAST_CLOTH:
        worn = [_within(fill, head) for fill in clothes_fills(head.sitter.image, head.maps, cloth, HAT_COLOURS, 1)]
        layer.lines[Line.FEATURE] += clothes_lines(head.maps, grown(cloth, -2), 1)
        colour = worn[len(worn) // 2].colour
    erase_lines(layer, (head.figure < -2).astype(np.float32))
    layer.lines[Line.OUTLINE] += outline(head.figure, radius, smoothing=2, hair=ramp(blur(head.hair, 4), -3.8, -2.8))
    areas = (
        (head.figure, colour, Region.THINGS, CLOTH_FORM, Part.CLOTHES),
        (head.skin, head.daylight_skin, Region.SKIN, SKIN_FORM, Part.FACE),
        (head.hair, head.hair_colour, Region.HAIR, HAIR_FORM, Part.HAIR),
    )
    forms = [
        Fill(polygons_of(shape), colour, region, form=form, part=part)
        for field, colour, region, form, part in areas
        if (shape := traced_shape(field)).area
    ]
    return replace(layer, fills=forms + tagged(Part.CLOTHES, worn) + layer.fills)


def on_body(whole: Head, head: Head, layer: Layer, stand: Stand, pen: float) -> list[Layer]:
    """`whole` is the head before it was cut from its clothes."""
    front = traced_shape(np.minimum(head.figure, np.maximum(head.skin, -head.hair - 3)))
    joined = join_body(whole, layer, front, head.points[CHIN, 1], stand, Manner(head.daylight_skin, pen))
    behind, ground, arms = tagged_as_body(joined.behind), tagged(Part.BODY, joined.ground), tagged_as_body(joined.arms)
    nape = Layer(layer.view)
    if (hair := hair_behind(head)).area:
        colour = head.hair_colour * NAPE_SHADE
        nape.fills.append(Fill(polygons_of(hair), colour, Region.HAIR, -0.6, form=HAIR_FORM, part=Part.HAIR))
        nape.lines[Line.OUTLINE] += [Stroke(ring, np.full(len(ring), 0.7 * pen)) for ring in rings(hair)]
        nape.lines = cut_away(nape, traced_shape(head.figure)).lines
    # The shadow lies outside the figure, so this shows only as its colour on a transparent background.
    pool = [replace(fill, opacity=1) for fill in ground if fill.line is None]
    rims = _rims(nape.fills + behind + joined.head.fills + arms)
    return [
        replace(nape, fills=rims + pool + nape.fills),
        Layer(layer.view, fills=behind),
        joined.head,
        # Fingers must not run in a wet medium.
        Layer(layer.view, True, ground + arms),
    ]


def _within(fill: Fill, head: Head) -> Fill:
    assert isinstance(fill.area, Area)
    (left, top), (height, width) = fill.area.origin, fill.area.distance.shape
    distance = np.minimum(fill.area.distance, head.figure[top : top + height, left : left + width])
    return replace(fill, area=Area(distance, fill.area.origin))


def _rims(fills: list[Fill]) -> list[Fill]:
    """Each form's colour, carried on past its edge, since a wet medium draws in whatever lies beyond the figure."""
    return [
        Fill(
            [Stroke(ring, np.full(len(ring), RIM)) for ring in np.split(fill.area.points, fill.area.ends[:-1])],
            fill.colour,
            fill.region,
            part=fill.part,
        )
        for fill in fills
        if fill.form and isinstance(fill.area, Polygons)
    ]
