"""Putting down marks from back to front, in the words of a cartoonist."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from synthesis.imaging.arrays import Array, Points
from synthesis.imaging.compiling import compiled
from synthesis.imaging.curves import normals, runs, shares
from synthesis.imaging.polygons import Shape, contains, oriented, rings, stepped
from synthesis.render.marks import Bump, Fill, Form, Line, Part, Polygons, Region, Stroke, polygons_of, tested

AWAY_FROM_LIGHT = np.array([0.6, 0.8])
SWELL = 0.3  # An outline is this much heavier on the side away from the light.
FAINTEST = 0.04  # in opacity
STEP = 1.5  # between the points of an outline


@dataclass
class Sheet:
    fills: list[Fill]
    to_pixels: Callable[[Points], Points]
    unit: float  # in pixels
    pen: float  # half the width of an outline

    def showing(self, part: Part) -> AbstractContextManager[None]:
        return showing(part, self.fills)

    def fill(
        self,
        shape: Shape,
        colour: Array,
        region: Region,
        form: Form | None = None,
        *,
        opacity: float = 1,
        shade: float = 0,
        softness: float = 0,
    ) -> None:
        if shape.area and opacity > FAINTEST:
            self.fills.append(
                Fill(self._polygons(shape), colour, region, shade, min(opacity, 1), softness * self.unit, form=form)
            )

    def light(
        self, shape: Shape, colour: Array, region: Region, shade: float = -0.6, opacity: float = 1, softness: float = 0
    ) -> None:
        """A shadow or, with a positive `shade`, a highlight."""
        if shape.area and opacity > FAINTEST:
            self.fills.append(
                Fill(
                    self._polygons(shape),
                    colour,
                    region,
                    shade,
                    min(opacity, 1),
                    softness * self.unit,
                    is_lighting=True,
                )
            )

    def tint(self, outlines: list[Points], colour: Array, shade: float, opacity: float, softness: float) -> None:
        """A soft tone of the skin, inside closed outlines that need not make a valid shape."""
        if outlines and opacity > FAINTEST:
            area = Polygons(self.to_pixels(np.concatenate(outlines)), np.cumsum([len(each) for each in outlines]))
            self.fills.append(Fill(area, colour, Region.SKIN, shade, min(opacity, 1), softness * self.unit))

    def ink(
        self, strokes: Iterable[Stroke], colour: Array, kind: Line | None = Line.DETAIL, opacity: float = 1
    ) -> None:
        """Without a `kind`, they are paint that every medium keeps."""
        if placed := self._placed(strokes):
            self.fills.append(Fill(placed, colour, Region.FEATURE, -0.7, opacity, line=kind))

    def outline(self, shape: Shape, colour: Array, weight: float = 1, outside: Shape | None = None) -> None:
        strokes = []
        for ring in rings(oriented(shape)):
            points = stepped(ring, STEP)
            stroke = Stroke(points, self.pen * weight * (1 - SWELL * normals(points) @ AWAY_FROM_LIGHT))
            strokes += [stroke] if outside is None else cut(stroke, ~contains(outside, points))
        self.ink(strokes, colour, Line.OUTLINE)

    def line(self, points: Points, weight: float = 1, fullest: float = 0.5) -> Stroke:
        """It comes to a point at both ends, and is heaviest a share `fullest` of the way along."""
        return Stroke(points, self.pen * weight * _pressure(len(points), fullest))

    def form(
        self, roundness: float, lift: float = 0, gloss: float = 0.2, bumps: Sequence[Bump | None] = (), blend: float = 0
    ) -> Form:
        return Form(roundness * self.unit, lift * self.unit, gloss, [bump for bump in bumps if bump], blend)

    def bump(self, area: Shape | list[Stroke], height: float, softness: float) -> Bump | None:
        placed = self._placed(area) if isinstance(area, list) else self._polygons(area) if area.area else None
        return Bump(placed, height * self.unit, softness * self.unit) if placed else None

    def _placed(self, strokes: Iterable[Stroke]) -> list[Stroke]:
        return [Stroke(self.to_pixels(stroke.points), stroke.radii * self.unit) for stroke in strokes]

    def _polygons(self, shape: Shape) -> Polygons:
        polygons = polygons_of(shape)
        return Polygons(self.to_pixels(polygons.points), polygons.ends)


@contextmanager
def showing(part: Part, fills: list[Fill]) -> Iterator[None]:
    """The fills that are added meanwhile show this part, unless they already say what they show."""
    start = len(fills)
    yield
    fills[start:] = tagged(part, fills[start:])


def tagged(part: Part, fills: Iterable[Fill]) -> list[Fill]:
    return [fill if fill.part else replace(fill, part=part) for fill in fills]


def tagged_as_body(fills: Iterable[Fill]) -> list[Fill]:
    """Skin is the body, and other things are clothes. Ink and shadows go with whatever was drawn before them."""
    part, result = Part.BODY, []
    for fill in fills:
        if fill.region is not Region.FEATURE and not fill.is_lighting:
            part = Part.BODY if fill.region is Region.SKIN else Part.CLOTHES
        result += tagged(part, [fill])
    return result


def cut(stroke: Stroke, keep: Array) -> list[Stroke]:
    """The parts where `keep` is true, each thinning towards where it was cut."""
    radii = _easing_off(np.array(stroke.radii, float), np.ascontiguousarray(keep, bool))
    return [Stroke(stroke.points[run], radii[run]) for run in runs(keep, 3)]


def within(strokes: Iterable[Stroke], shape: Shape) -> list[Stroke]:
    return _where(strokes, lambda points: contains(shape, points))


def clear_of(strokes: Iterable[Stroke], *shapes: Shape) -> list[Stroke]:
    return _where(strokes, lambda points: contains(np.array(shapes, object)[:, None], points).sum(axis=0) == 0)


def _where(strokes: Iterable[Stroke], is_kept: Callable[[Points], Array]) -> list[Stroke]:
    return [part for stroke, keep in tested(strokes, is_kept) for part in cut(stroke, keep)]


@compiled
def _easing_off(radii: Array, keep: Array) -> Array:
    """Changes the radii of the three points on each side of a gap."""
    for i in range(len(radii)):
        for steps in range(1, 4):
            if (i >= steps and not keep[i - steps]) or (i + steps < len(keep) and not keep[i + steps]):
                radii[i] *= 0.3 + (steps - 1) / 4
                break
    return radii


@lru_cache(maxsize=1024)
def _pressure(count: int, fullest: float) -> Array:
    along = np.interp(shares(count), (0, fullest, 1), (0, 0.5, 1))
    return np.asarray(0.12 + 0.88 * np.sin(np.pi * along) ** 0.8)
