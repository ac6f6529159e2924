"""A medium that lights a draft's forms as if they were modelled in clay.

Each form has a key light and a rim light on it, and casts a soft shadow on what lies behind. Fills with no form are
paint on the forms beneath them.
"""

from dataclasses import replace

import cv2
import numpy as np

from synthesis.imaging.areas import Area
from synthesis.imaging.arrays import Field, Image
from synthesis.imaging.compiling import compiled
from synthesis.imaging.fields import blur, ramp
from synthesis.imaging.polygons import shifted, traced_shape
from synthesis.imaging.spline import eased
from synthesis.imaging.view import View, overlap
from synthesis.medium.flat import paint_flat
from synthesis.medium.inflation import inflate
from synthesis.render.coverage import patch_of
from synthesis.render.finishing import mixed
from synthesis.render.marks import Draft, Fill, Form, Layer, Line, Polygons, Region, Stroke, polygons_of

KEY = np.array([-0.42, -0.5, 0.757], np.float32)  # right, down, and towards the viewer
HALFWAY = (KEY + np.array([0, 0, 1])) / np.sqrt(2 + 2 * KEY[2])
RIM = np.array([0.92, -0.39], np.float32)
# Light is out of 255, and this much leaves a colour as it is.
UNLIT = 200
AMBIENT, KEY_LIGHT, FRONT_LIGHT, BOUNCE, IN_HOLLOWS = 88, 138, 12, 30, 8
GLINT, RIM_LIGHT, SHEEN = 130, 85, 9
WRAP, POLISH = 0.35, 20  # how far the key light reaches round a form, and how tight a glint is
SHADOW_DEPTH, SHADOW_OFFSET, SHADOW_BLUR = 0.5, np.array([0.35, 0.75]), 0.8  # the last two in lifts
GRID_SCALES = (0.25, 1.5)  # of the grid on which a form is lit, against the layer's pixels; no finer than the canvas
UNINKED: dict[Line, list[Stroke]] = {Line.OUTLINE: [], Line.STRAND: [], Line.DETAIL: []}
TRACED_FORMS = {Region.THINGS: Form(60, 8, 0.05), Region.SKIN: Form(70, 4), Region.HAIR: Form(40, 7, 0.3)}
GLOW = 0.75  # A shadow keeps this much more of a colour's strongest channel, as it does in wax and skin.


def paint_lit(draft: Draft, canvas: View, ground: Image) -> Image:
    """Onto an RGB picture, or a premultiplied RGBA one."""
    light = np.zeros((*canvas.shape, 2), np.uint8)
    light[..., 0] = UNLIT
    for view, area, form in _forms(draft):
        _light_form(light, area, form, view, canvas)
    layers = [
        Layer(layer.view, layer.fine, list(filter(_is_paint, layer.fills)), layer.lines | UNINKED)
        for layer in draft.layers
    ]
    picture = paint_flat(replace(draft, layers=layers), canvas, ground)
    _apply(picture, light)
    return picture


def _forms(draft: Draft) -> list[tuple[View, Polygons, Form]]:
    fills = [(layer.view, fill) for layer in draft.layers for fill in layer.fills]
    forms = [(view, fill.area, fill.form) for view, fill in fills if fill.form and isinstance(fill.area, Polygons)]
    if forms:
        return forms
    # Traced shapes have none, so their figure, skin and hair are inflated.
    areas = [(draft.view, draft.figure, TRACED_FORMS[Region.THINGS])] + [
        (view, fill.area, TRACED_FORMS[fill.region])
        for view, fill in fills
        if isinstance(fill.area, Area) and fill.region in (Region.SKIN, Region.HAIR) and not fill.shade
    ]
    shapes = [(view, shifted(traced_shape(area.distance), *area.origin), form) for view, area, form in areas]
    return [(view, polygons_of(shape), form) for view, shape, form in shapes if shape.area]


def _is_paint(fill: Fill) -> bool:
    return not fill.is_lighting and fill.line in (None, Line.FEATURE)


def _light_form(light: Image, area: Polygons, form: Form, view: View, canvas: View) -> None:
    corners = (np.array([area.points.min(axis=0), area.points.max(axis=0)]) + 0.5) / view.scale + view.box[:2]
    spread = np.array([-1, -1, 1, 1]) / view.scale
    # Light varies slowly, so it is worked out on a grid that is just fine enough, and reaches past the canvas.
    box = overlap(corners.ravel() + spread * (3 * form.lift + 4), canvas.box + spread * (form.roundness + 4))
    left, top, right, bottom = np.round((overlap(box, canvas.box) - np.tile(canvas.box[:2], 2)) * canvas.scale).astype(
        int
    )
    if right <= left or bottom <= top:
        return
    finest = min([form.roundness / 4, *(bump.softness / 1.7 for bump in form.bumps)])
    grid = View.of_box(box, min(view.scale * float(np.clip(1 / finest, *GRID_SCALES)), canvas.scale))
    surface, lift = inflate(area, form, view, grid), form.lift * grid.scale / view.scale
    lit = _lit(surface.normals, surface.lean, surface.hollow, float(form.gloss))
    if lift:
        moved = cv2.warpAffine(surface.mask, np.column_stack([np.eye(2), lift * SHADOW_OFFSET]), grid.shape[::-1])
        lit[..., 2] = 255 * SHADOW_DEPTH * blur(moved, max(SHADOW_BLUR * lift, 0.6))

    x, y = canvas.box[:2] + np.array([left, top]) / canvas.scale
    part = View(x, y, canvas.scale, right - left, bottom - top)
    patch, coverage = patch_of(area, view, part), np.zeros(part.shape, np.uint8)
    coverage[patch.place] = patch.coverage
    if form.blend and patch.coverage.size:
        grown = eased(ramp(np.arange(part.height), patch.top, patch.top + form.blend * len(patch.coverage)))
        coverage = (coverage * grown[:, None]).astype(np.uint8)
        lit[..., 2] = lit[..., 2] * cv2.resize(grown[:, None], (1, grid.height))
    _lay(
        light,
        cv2.warpAffine(lit, grid.to(part), part.shape[::-1], borderMode=cv2.BORDER_REPLICATE),
        coverage,
        left,
        top,
    )


@compiled
def _lit(normals: Field, lean: Field, hollow: Field, gloss: float) -> Image:
    """The diffuse light and the shine, with room for the cast shadow."""
    height, width = hollow.shape
    lit = np.zeros((height, width, 3), np.uint8)
    for y in range(height):
        for x in range(width):
            across, down, out = normals[0, y, x], normals[1, y, x], normals[2, y, x]
            key = max((across * KEY[0] + down * KEY[1] + out * KEY[2] + WRAP) / (1 + WRAP), 0.0)
            diffuse = AMBIENT + KEY_LIGHT * key + FRONT_LIGHT * out + BOUNCE * max(down, 0.0)
            diffuse -= IN_HOLLOWS * min(max(hollow[y, x], -1.0), 2.0)
            facing = max(across * HALFWAY[0] + down * HALFWAY[1] + out * HALFWAY[2], 0.0)
            rim = max(lean[0, y, x] * RIM[0] + lean[1, y, x] * RIM[1] - 0.5, 0.0) / 0.44
            shine = gloss * GLINT * facing**POLISH + RIM_LIGHT * rim * rim + SHEEN * key * key
            lit[y, x, 0], lit[y, x, 1] = min(max(diffuse, 0.0), 255.0), min(shine, 255.0)
    return lit


@compiled
def _lay(light: Image, lit: Image, coverage: Image, left: int, top: int) -> None:
    for y in range(lit.shape[0]):
        under, over, covered = light[top + y].ravel()[2 * left :], lit[y].ravel(), coverage[y]
        for x in range(len(covered)):
            for channel in range(2):
                behind = mixed(under[2 * x + channel], 0, over[3 * x + 2])
                under[2 * x + channel] = mixed(behind, over[3 * x + channel], covered[x])


@compiled
def _apply(picture: Image, light: Image) -> None:
    one = np.float32(1)
    for y in range(picture.shape[0]):
        for x in range(picture.shape[1]):
            if light[y, x, 0] == UNLIT and not light[y, x, 1]:
                continue
            white = np.float32(picture[y, x, 3] if picture.shape[2] == 4 else 255)
            diffuse, shine = light[y, x, 0] * np.float32(1 / UNLIT), light[y, x, 1] * np.float32(1 / 255)
            strongest = one / (max(picture[y, x, 0], picture[y, x, 1], picture[y, x, 2]) + one)
            for channel in range(3):
                share = picture[y, x, channel] * strongest
                glow = (one - diffuse) * diffuse * np.float32(GLOW) * share * share * share
                value = min(picture[y, x, channel] * (diffuse + glow), white)
                # Shine takes some of the colour that it lies on, or dark skin would look ashen.
                tinted = share * min(np.float32(0.55) + value / np.float32(200), one)
                picture[y, x, channel] = value + (white - value) * shine * tinted
