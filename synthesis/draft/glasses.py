"""Glasses as they would be inked: a wire is one line, and a solid frame is a flat colour between two."""

import numpy as np
from scipy.ndimage import gaussian_filter1d

from synthesis.arrays import Array, Field, Mask
from synthesis.draft.curves import runs, tapered
from synthesis.draft.head import Head
from synthesis.draft.marks import Layer, Line, Region, Shape, Stroke, Wash
from synthesis.draft.render import stroke_coverage
from synthesis.draft.shapes import Box, edges, where_positive
from synthesis.face.glasses import Glasses, find_glasses
from synthesis.face.glasses_rims import ANGLES, Band
from synthesis.fields import blur, polygon_mask, sample
from synthesis.view import View

SOLID = 3.1  # the width from which a dark frame has room for a colour
NARROWEST_COLOUR = 2.9
EDGE = 0.5  # the radius of the ink along a solid frame


def draw_glasses(layer: Layer, head: Head) -> Mask:
    """The result marks what was drawn, which hides whatever lies behind it."""
    drawn = np.zeros_like(head.oval)
    glasses = find_glasses(head.sitter.image, head.sitter.face)
    if glasses is None:
        return drawn
    colour = _frame_colour(head, glasses)
    width = float(np.percentile(glasses.rims[0].widths, 70))
    solid = width > SOLID or _is_showy(head, colour, width)
    parts = [_closed(rim) for rim in glasses.rims] + glasses.bridges + [_to_hair(head, arm) for arm in glasses.arms]
    strokes = [Stroke(part.points, _radii(part.widths, solid)) for part in parts]

    frame = stroke_coverage([(layer.view, strokes)], layer.view) * np.float32(1 / 255)
    if glasses.tinted:
        drawn = polygon_mask(drawn.shape, *(rim.points for rim in glasses.rims))
    drawn = np.maximum(drawn, frame)
    erase_lines(layer, drawn)
    for rim in glasses.rims if glasses.tinted else ():
        _draw_dark_lens(layer, head, rim, _lens_colours(head, glasses))
    if solid:
        _draw_solid(layer, head, glasses, strokes, colour)
    else:
        layer.lines[Line.FEATURE] += strokes
    return drawn


def erase_lines(layer: Layer, hidden: Mask) -> None:
    """Cut away the ink that is hidden, since lines are drawn above all washes."""
    for kind, strokes in layer.lines.items():
        kept = []
        for stroke in strokes:
            shows = sample(hidden, stroke.points) < 0.5
            kept += [stroke] if shows.all() else [Stroke(stroke.points[at], stroke.radii[at]) for at in runs(shows, 3)]
        layer.lines[kind] = kept


def _closed(rim: Band) -> Band:
    return Band(np.concatenate([rim.points, rim.points[:1]]), np.append(rim.widths, rim.widths[0]))


def _to_hair(head: Head, arm: Band) -> Band:
    """An arm goes under the hair, but its hinge always shows."""
    under = sample(head.hair, arm.points) > 2
    under[:5] = False
    count = int(np.argmax(under)) + 1 if under.any() else len(under)
    return Band(arm.points[:count], arm.widths[:count])


def _radii(widths: Array, solid: bool) -> Array:
    if solid:
        return np.asarray(np.maximum(widths, NARROWEST_COLOUR) / 2)
    return np.interp(widths, (1, 2, 3.5), (0.45, 0.85, 1.4))


def _frame_colour(head: Head, glasses: Glasses) -> Array:
    """The colour of most of the frame, free of glints and of the skin that bleeds into a thin one."""
    parts = glasses.rims + glasses.bridges
    seen = np.concatenate([sample(head.reading.lab, part.points) for part in parts])
    widths = np.concatenate([part.widths for part in parts])
    seen = seen[widths >= 0.9 * np.median(widths)]
    unlike_skin = np.linalg.norm(seen - head.seen_skin, axis=1)
    lightness, a, b = np.median(seen[unlike_skin >= np.percentile(unlike_skin, 30)], axis=0)
    vivid = np.interp(np.hypot(a, b), (8, 22), (0.5, 1.2))
    return head.colour(max(lightness, 12), a * vivid, b * vivid)


def _is_showy(head: Head, colour: Array, width: float) -> bool:
    """Whether a thin frame is too pale or too bright to be plain ink."""
    return bool(width > 2.2 and (colour[0] > 0.9 * head.seen_skin[0] or np.hypot(*colour[1:]) > 45))


def _draw_solid(layer: Layer, head: Head, glasses: Glasses, strokes: list[Stroke], colour: Array) -> None:
    box = Box(np.concatenate([stroke.points for stroke in strokes]), margin=14)
    # The blur rounds the joints, as moulding does.
    frame = where_positive(blur(_coverage(box, strokes), 0.9) - 0.5)
    layer.washes.append(Wash(Shape(frame, box.origin), colour, Region.THINGS))
    for edge in edges(frame):
        loop = gaussian_filter1d(edge, 1.3, axis=0, mode="wrap") + box.origin
        layer.lines[Line.FEATURE].append(Stroke(np.concatenate([loop, loop[:1]]), np.full(len(loop) + 1, EDGE)))
    lit = (np.degrees(ANGLES) > 245) & (np.degrees(ANGLES) < 305)
    gleams = [tapered(rim.points[lit], 0.13 * rim.widths[lit]) for rim in glasses.rims if rim.widths[lit].mean() > 4]
    if gleams:
        shine = head.colour(min(colour[0] + 26, 97), *colour[1:] * 0.7)
        layer.washes.append(Wash(Shape(_coverage(box, gleams) - 0.4, box.origin), shine, Region.THINGS, 0.7))


def _coverage(box: Box, strokes: list[Stroke]) -> Field:
    height, width = box.grid.shape[:2]
    coverage = stroke_coverage([(View(0, 0, 1, 1, 1), strokes)], View(*box.origin, 1, width, height))
    return coverage * np.float32(1 / 255)


def _lens_colours(head: Head, glasses: Glasses) -> tuple[Array, Array]:
    """Of the upper and lower parts, the same for both lenses."""
    shrink = np.linspace(0.3, 0.8, 5)[:, None, None]
    inside = [rim.points.mean(axis=0) * (1 - shrink) + rim.points * shrink for rim in glasses.rims]
    seen = sample(head.reading.lab, np.concatenate(inside))
    upper, lower = (np.median(seen[:, half * np.sin(ANGLES) > 0.2], axis=(0, 1)) for half in (-1, 1))
    upper = 0.7 * upper + 0.3 * lower
    return (
        head.colour(max(upper[0], 9), *upper[1:] * 1.2),
        head.colour(np.clip(lower[0], max(upper[0], 9) + 4, max(upper[0], 9) + 12), *lower[1:] * 1.2),
    )


def _draw_dark_lens(layer: Layer, head: Head, rim: Band, colours: tuple[Array, Array]) -> None:
    right, down = head.axes
    box = Box(rim.points, margin=4)
    lens = box.polygon(rim.points[::2])
    offsets = box.grid - rim.points.mean(axis=0)
    height = float(np.ptp(rim.points @ down))
    slant = offsets @ (0.82 * right + 0.57 * down) + 0.2 * height
    glint = np.maximum(0.065 * height - np.abs(slant), 0.02 * height - np.abs(slant - 0.15 * height))
    lower = np.linalg.norm(offsets + down * 0.75 * height, axis=-1) - 0.92 * height
    shine = head.colour(min(colours[1][0] + 27, 96), *colours[1][1:] * 0.6)
    layer.washes += [
        Wash(box.shape(lens), colours[0], Region.THINGS, -0.3),
        Wash(box.shape(lens, lower), colours[1], Region.THINGS),
        Wash(box.shape(lens - rim.widths.max() / 2 - 2.5, glint), shine, Region.THINGS, 0.8),
    ]
