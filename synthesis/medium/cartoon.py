"""A cartoonist's pens and flatness: which of a draft's lines and tones they would draw, and in what ink."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from synthesis.imaging.arrays import Array
from synthesis.imaging.curves import lengths
from synthesis.render.marks import Draft, Fill, Line, Region, Stroke

Colour = tuple[float, ...]  # CIELAB
USUAL_PEN = 0.54  # half the width of an outline, in shapes that have no artist
# In one ink, the share of it by a thing's lightness. Skin keeps its tone, but stays light enough for lines to show.
SKIN_TINT = ((0, 14, 34, 50, 64, 69), (1, 1, 0.44, 0.27, 0.09, 0))
HAIR_TINT = ((50, 51, 61, 62), (1, 0.68, 0.6, 0))
GOLDEN = (44, 12)  # the least L* and b* of hair that is left as paper, although it is not light
THING_TINT = ((36, 37), (1, 0))
BLACK_HAIR, SHADE = 31, 8  # in L*. Darker hair than the first is solid ink, for an artist who draws it so.
STRANDS_BY_LENGTH = ((0.25, 1, 8), (0, 4, 30))  # how many, by the artist's length of them in a square of 100
LEAST_STRANDS, GLEAMS = 6, 4  # on hair that would otherwise be a cap: outlined, or solid ink on paper


@dataclass(frozen=True)
class CartoonMedium:
    pen: float  # half the width of an outline, on a head of 100; 0 for none
    ink: Colour | None  # of every line; without one, each is a dark shade of what it bounds
    paper: Colour | None  # for an artist who draws in that one ink alone
    ground: Colour
    has_shade: bool
    has_hair_shade: bool
    has_black_hair: bool
    strands: float

    def restyled(self, draft: Draft, has_own_pen: bool, in_colour: bool) -> Draft:
        """`has_own_pen` says that its outlines already have the artist's weight."""
        medium = replace(self, paper=None) if in_colour else self
        weight = 1 if has_own_pen else self.pen / USUAL_PEN
        layers = [replace(layer, fills=list(medium._fills(layer.fills, weight))) for layer in draft.layers]
        return replace(draft, layers=layers)

    def _fills(self, fills: list[Fill], weight: float) -> Iterator[Fill]:
        hair = np.zeros(3)
        lightest = max((fill.colour[0] for fill in fills if fill.region is Region.HAIR and fill.form), default=0)
        for fill in fills:
            if fill.source is not None:
                is_cloth = fill.region is Region.THINGS and fill.shade >= 0 and not fill.form
                colour = np.array(self.paper) if self.paper and is_cloth else self._colour(fill, fill.colour[0])
                yield replace(fill, colour=colour)
            elif isinstance(fill.area, list) and fill.line is not None:
                if inked := self._line(fill, fill.area, weight, hair):
                    yield inked
            elif not fill.softness and (not fill.is_lighting or self._keeps_light(fill, hair)):
                # A tail is a shade darker than the rest of the hair, which must not tip it into solid ink.
                is_same_hair = fill.region is Region.HAIR and not fill.is_lighting and lightest - fill.colour[0] < SHADE
                colour = self._colour(fill, lightest if is_same_hair else fill.colour[0])
                hair = colour if fill.region is Region.HAIR and fill.form else hair
                yield replace(fill, colour=colour)

    def _keeps_light(self, fill: Fill, hair: Array) -> bool:
        if fill.region is Region.HAIR:
            return self.has_hair_shade and not self.paper and not self._is_ink(hair) and fill.shade < 0
        return self.has_shade and not self.paper and fill.shade < 0

    def _line(self, fill: Fill, strokes: list[Stroke], weight: float, hair: Array) -> Fill | None:
        colour = fill.colour if self.ink is None else np.array(self.ink)
        if fill.line is Line.STRAND:
            count = round(np.interp(self.strands, *STRANDS_BY_LENGTH))
            if self._is_ink(hair):
                colour, count = np.array(self.paper or (45, 0, 0)), max(count, GLEAMS * bool(self.paper))
                strokes = [_gleam(stroke) for stroke in strokes if _is_lock(stroke)]
            else:
                count = max(count, LEAST_STRANDS)
            weight *= min(1, (USUAL_PEN / max(self.pen, 0.1)) ** 0.45)
            strokes = sorted(strokes, key=lambda stroke: -lengths(stroke.points)[-1])[:count]
        elif fill.line is Line.OUTLINE and not self.pen:
            return None
        weight = weight or 1
        return (
            replace(fill, area=[Stroke(each.points, weight * each.radii) for each in strokes], colour=colour)
            if strokes
            else None
        )

    def _colour(self, fill: Fill, lightness: float) -> Array:
        if self.paper and self.ink:
            tints = {Region.SKIN: SKIN_TINT, Region.HAIR: HAIR_TINT}.get(fill.region, THING_TINT)
            if fill.region is Region.FEATURE:
                tints = ((60, 61), (1, 0))
            if fill.region is Region.HAIR and (np.array([lightness, fill.colour[2]]) > GOLDEN).all():
                return np.array(self.paper)
            return np.asarray(self.paper + np.interp(lightness, *tints) * np.subtract(self.ink, self.paper))
        if self.ink and self.has_black_hair and fill.region is Region.HAIR and lightness < BLACK_HAIR:
            return np.array(self.ink)
        return fill.colour

    def _is_ink(self, colour: Array) -> bool:
        return self.ink is not None and bool(np.allclose(colour, self.ink))


def _is_lock(strand: Stroke) -> bool:
    """Long and fairly straight, unlike a curl."""
    reach = np.linalg.norm(strand.points[-1] - strand.points[0])
    return len(strand.points) > 12 and bool(reach > 20 * strand.radii.max())


def _gleam(strand: Stroke) -> Stroke:
    """A sliver along its later half."""
    points = strand.points[len(strand.points) // 2 : -2]
    return Stroke(points, strand.radii.max() * (0.1 + 1.1 * np.sin(np.linspace(0, np.pi, len(points)))))
