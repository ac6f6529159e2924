"""Putting an artist's marks down in the sitter's colours."""

from dataclasses import replace

import numpy as np

from synthesis.imaging.arrays import Array
from synthesis.imaging.colour import to_lab, to_rgb
from synthesis.imaging.polygons import solid, swollen
from synthesis.render.marks import Region, Source
from synthesis.shapes.colours import cheerful, darker, hair_tone, lighter
from synthesis.shapes.parts.kit import Mark, Part, Piece, Role
from synthesis.shapes.readings import outfit_of
from synthesis.shapes.rigged.rig import Rig
from synthesis.shapes.sheet import Sheet

BROWN = np.array([26, 10, 14])
CONTRAST = 20  # in L*: the least by which a dark line or a brow differs from the skin
LINE = 45  # in L*: the lightest of the artist's colours that is such a line
REGIONS = {Role.SKIN: Region.SKIN, Role.CLOTHES: Region.THINGS, Role.SHIRT: Region.THINGS}


class Colouring:
    def __init__(self, rig: Rig) -> None:
        outfit, eyes, brows = outfit_of(rig.head), rig.features.eyes, rig.features.brows
        clothes, hair = cheerful(outfit.colour), hair_tone(brows[0].colour if brows else rig.hair_colour)
        iris = eyes[0].iris_colour if eyes else BROWN
        self.darkest = max(rig.skin[0] - CONTRAST, 4)
        self.colours = {
            Role.SKIN: rig.skin,
            Role.HAIR: np.array([min(hair[0], self.darkest), *hair[1:]]),
            Role.IRIS: iris * (1, 1.25, 1.25),
            Role.CLOTHES: clothes,
            Role.SHIRT: cheerful(outfit.shirt)
            if outfit.shirt is not None
            else (darker if clothes[0] > 55 else lighter)(clothes),
        }

    def draw(self, sheet: Sheet, piece: Piece, part: Part | None) -> None:
        start = len(sheet.fills)
        is_solid = part is not None and part.kind in ("ears", "body")
        if is_solid:
            # It hides the lines behind it, and no backdrop shows between its colours.
            main = max(piece.marks, key=lambda mark: mark.shape.area)
            sheet.fill(swollen(solid(piece.shape, 30), -0.4), self._colour(main), Region.THINGS, sheet.form(12, 2))
        for mark in piece.marks:
            colour = self._colour(mark)
            region = REGIONS.get(mark.role, Region.THINGS if is_solid else Region.FEATURE)
            sheet.fill(mark.shape, colour, region, shade=-float(colour[0] < LINE and mark.role is Role.OWN))
        source = Source(part.kind, part.example, part.box) if part else None
        sheet.fills[start:] = [replace(fill, source=source) for fill in sheet.fills[start:]]

    def _colour(self, mark: Mark) -> Array:
        if mark.role is not Role.OWN:
            return to_lab(np.clip(to_rgb(self.colours[mark.role]) * mark.colour, 0, 255))
        lightness, a, b = mark.colour
        is_line = self.darkest < lightness < LINE and np.hypot(a, b) < 30
        return np.array([self.darkest, a, b]) if is_line else mark.colour
