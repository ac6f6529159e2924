"""Drawing a figure part by part, from the back, with the shadows and ink that every part gets."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from synthesis.imaging.arrays import Array, Points
from synthesis.imaging.polygons import NOTHING, Shape, ellipse, leaf, shifted, union
from synthesis.render.marks import Region, Stroke
from synthesis.shapes.colours import darker, ink, skin_ink, skin_shadow
from synthesis.shapes.sheet import Sheet

SHADOW, SHADOW_OPACITY = np.array([14, 14, -6]), 0.24
SHADED = 0.42  # the width of a part's shaded side, as a share of its roundness
CREASE = 0.95  # against an outline's weight
HOLLOW, HOLLOW_DROP = 1.1, np.array([0, 0.6])
SKIN_GLOSS = 0.15


@dataclass
class Easel:
    sheet: Sheet
    facing: int = 1  # -1 if the sheet mirrors what is drawn; the light stays on the picture's left
    drawn: Shape = NOTHING

    def part(
        self,
        shape: Shape,
        colour: Array,
        roundness: float,
        creases: Sequence[Points] = (),
        *,
        is_skin: bool = False,
        shade: Shape = NOTHING,
        joins: Shape = NOTHING,
        lift: float = 0,
        gloss: float = 0.05,
        weight: float = 1,
    ) -> None:
        """It has no outline within `joins`, and casts a shadow on what is behind if it has some `lift`."""
        sheet, region = self.sheet, Region.SKIN if is_skin else Region.THINGS
        shadow, line = (skin_shadow(colour), skin_ink(colour)) if is_skin else (darker(colour, 0.85), ink(colour))
        if lift:
            self.cast(shape, lift, joins)
        strokes = [self._crease(crease, shape, weight) for crease in creases]
        grooves = [sheet.bump(strokes, -2.8, 0.8)]
        form = sheet.form(roundness, 1.3 + 0.5 * lift, SKIN_GLOSS if is_skin else gloss, grooves)
        sheet.fill(shape, colour, region, form)
        edge = shape - shifted(shape, -SHADED * roundness * self.facing, -0.4 * SHADED * roundness) - joins
        # A medium with faint pens shows a crease only by the shadow in it.
        hollows = [leaf(crease + HOLLOW_DROP, HOLLOW * weight) for crease in creases]
        sheet.light(edge | (union([shade, *hollows]) & shape), shadow, region)
        sheet.ink(strokes, line)
        sheet.outline(shape, line, weight, joins or None)
        self.drawn |= shape

    def paint(self, shape: Shape, colour: Array, opacity: float = 1) -> None:
        """A stripe or a gleam on the last part."""
        self.sheet.fill(shape, colour, Region.THINGS, opacity=opacity)

    def cast(self, shape: Shape, lift: float, joins: Shape = NOTHING) -> None:
        """The shadow of something that is about to be drawn, on all that has been."""
        shadow = (shifted(shape, 0.4 * lift * self.facing, lift) - joins) & self.drawn
        self.sheet.light(shadow, SHADOW, Region.THINGS, opacity=SHADOW_OPACITY)

    def _crease(self, points: Points, shape: Shape, weight: float) -> Stroke:
        """One that starts at the outline grows out of it, as the line between two fingers does."""
        stroke = self.sheet.line(points, CREASE * weight, 0.25)
        if shape.contains(ellipse(points[0], 0.5)):
            return stroke
        return Stroke(points, np.maximum.accumulate(stroke.radii[::-1])[::-1])
