"""Drawing a figure part by part, from the back, with the shadows and ink that every part gets."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from synthesis.imaging.arrays import Array, Points
from synthesis.imaging.polygons import NOTHING, Shape, shifted
from synthesis.render.marks import Region
from synthesis.shapes.rigged.colours import darker, ink, skin_ink, skin_shadow
from synthesis.shapes.rigged.sheet import Sheet

SHADOW, SHADOW_OPACITY = np.array([14, 14, -6]), 0.24
SHADED = 0.42  # the width of a part's shaded side, as a share of its roundness
CREASE = 0.95  # against an outline's weight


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
        joins: Shape | None = None,
        lift: float = 0,
        gloss: float = 0.05,
        weight: float = 1,
    ) -> None:
        """It has no outline within `joins`, and casts a shadow on what is behind if it has some `lift`."""
        sheet, region = self.sheet, Region.SKIN if is_skin else Region.THINGS
        if lift:
            self.cast(shifted(shape, 0.5 * lift * self.facing, lift) - (joins or NOTHING))
        strokes = [sheet.line(crease, CREASE * weight, 0.3) for crease in creases]
        grooves = [sheet.bump(strokes, -2.6, 0.8)]
        sheet.fill(shape, colour, region, sheet.form(roundness, 0.8 + 0.5 * lift, gloss, grooves))
        lit = shifted(shape, -SHADED * roundness * self.facing, -0.4 * SHADED * roundness) - shade
        sheet.light(shape - lit, skin_shadow(colour) if is_skin else darker(colour, 0.85), region)
        line = skin_ink(colour) if is_skin else ink(colour)
        sheet.ink(strokes, line)
        sheet.outline(shape, line, weight, joins)
        self.drawn |= shape

    def paint(self, shape: Shape, colour: Array, opacity: float = 1) -> None:
        """A stripe or a gleam on the last part."""
        self.sheet.fill(shape, colour, Region.THINGS, opacity=opacity)

    def cast(self, shadow: Shape) -> None:
        self.sheet.light(shadow & self.drawn, SHADOW, Region.THINGS, opacity=SHADOW_OPACITY)
