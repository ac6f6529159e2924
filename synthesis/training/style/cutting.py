"""Finding the large patches that a freehand example offers: its strokes, its lines and its face."""

import cv2
import numpy as np

from synthesis.face.landmarks import EYES, Face
from synthesis.guided.bent import edges, lines, strokes
from synthesis.guided.bent.cuttings import Cuttings, Strips
from synthesis.guided.bent.likeness import detail_of, on_mean_face
from synthesis.guided.bent.parts import PARTS, features_mask, near, part_mask
from synthesis.guided.bent.strips import EDGES, KNOTS, MOST_STRIPS, STRENGTH, sideways
from synthesis.guided.detailed.guides import guide_view
from synthesis.guided.detailed.texture import NEUTRAL
from synthesis.imaging.arrays import Array, Field, Image, Mask, Points
from synthesis.imaging.curves import lengths, snapped, through
from synthesis.imaging.fields import blur, grown, ramp, sample, typical
from synthesis.imaging.spline import pixel_grid
from synthesis.medium.medium import Medium
from synthesis.render.features import Feature, lifelike_faces
from synthesis.render.marks import Line, Region
from synthesis.training.style.mattes import matte_along
from synthesis.training.style.pairs import DraftPair, Pairing

FEW = 6  # examples
SPACING = 0.35  # of strips of strokes, in their half widths
CLOSELY = 0.025  # in face sizes, over which the flow of the artist's strokes is smoothed
SIZES, ENOUGH = (1, 0.75, 0.55, 0.42), 14
INSIDE = 0.8  # the share of a strip that must be fit to use
OF_CLOTH, BLANK = 10, 18  # strips from one of many examples, and levels of a texture
BLOT_SIZE, BLOTCHY = 0.02, 3.4  # in face sizes, and against the strength of the strokes
CLEAR_EYE = 0.45  # its contrast, as a share of the drawing's
BLOT = 1.3  # times a line's usual weight
STEADY, BROADEST, BARE = 0.8, 0.5, 0.02  # shares: of its ink that runs all along a line, of a strip, and of black
ADVANCE = 0.4  # of lengths of line
# In face sizes: how far the artist's line may lie from the draft's.
STRAYING = {Pairing.FREEHAND: 0.035, Pairing.UNPAIRED: 0.025}
FIRMNESS_GAIN, STRENGTH_GAIN = 5, 0.7  # from coverage and from grey levels, to the units of the settings


class Cutter:
    """Its places are in the pixels of the example's guides."""

    def __init__(self, pair: DraftPair, pixels: Image, medium: Medium) -> None:
        self.pair, self.pixels, self.guide = pair, pixels, guide_view(pair.draft.frame)
        self.faces: list[Face] = [pair.draft.faces[0].moved(self.guide.matrix)]
        self.is_one_of_few, self.is_grey = len(medium.names) < FEW, medium.palette.is_grey
        self.unit = self.faces[0].size
        self.face = next(iter(lifelike_faces(pair.draft)), None)
        self.points = self.faces[0].points
        if self.face:
            self.points = self.face.points_in(self.guide)
        self.features = pair.canvas.take(features_mask(self.guide.shape, self.points), self.guide)
        self.depth, ground = _depths(pair)
        self.lines = self._drawn_lines(np.maximum(self.depth - ground, 0))

    def inked(self) -> Array:
        """Boolean, on the pair's canvas: round the artist's own lines."""
        canvas, mask = self.pair.canvas, np.zeros(self.pair.canvas.shape, np.uint8)
        drawn = [
            cv2.transform(line[None], self.guide.to(canvas))[0].round().astype(np.int32) for *_, line in self.lines
        ]
        cv2.polylines(mask, drawn, False, 1, round(1.2 * lines.HALF_WIDTH * self.pair.face_size))
        return mask > 0

    def cuttings(self, texture: Image, unfit: Mask, washes: Image) -> Cuttings:
        """`texture` and `unfit` are on the pair's canvas."""
        canvas, guide = self.pair.canvas, self.guide
        marks, drawing = (
            guide.take(cv2.cvtColor(each, cv2.COLOR_RGB2GRAY), canvas).astype(np.float32)
            for each in (texture, self.pair.drawing)
        )
        fit = 1 - guide.take(np.maximum(unfit, ~self.pair.seen).astype(np.float32), canvas).clip(0, 1)
        photo = detail_of(guide.take(self.pair.draft.tone, self.pair.draft.view), self.points)
        likeness = np.dstack([photo, detail_of(drawing, self.points), on_mean_face(self._bare(fit), self.points)])
        return Cuttings(self._strokes(marks, fit), *self._lines(), *self._edges(), self.points, likeness, washes)

    def _bare(self, fit: Mask) -> Mask:
        """The skin and features that suit other sitters."""
        if not self.face:
            return 0 * fit
        pair, shape = self.pair, self.guide.shape
        covered = np.isin(pair.regions, (Region.HAIR, Region.THINGS)) | ~pair.seen
        covered = self.guide.take(covered.astype(np.float32), pair.canvas)
        in_front = self.guide.take(self.face.in_front, self.face.view, outside=0) / np.float32(255)
        bare = 1 - np.maximum(grown(covered, round(0.012 * self.unit)), grown(in_front, round(0.025 * self.unit)))
        for part in PARTS:
            for side, feature in enumerate(part.features):
                if feature not in self.face.ordinary or self._is_lost(feature):
                    bare *= 1 - part_mask(shape, self.points, part, side)
        # With a photo to compare, the weights keep a sitter's lines and shadows for those who have the like.
        return bare * np.maximum(fit, features_mask(shape, self.points)) if pair.kind == Pairing.UNPAIRED else bare

    def _is_lost(self, feature: Feature) -> bool:
        """Whether it is an eye in such shadow that, with no colour under it, its white and its iris would be one."""
        if not self.is_grey or feature not in (Feature.LEFT_EYE, Feature.RIGHT_EYE):
            return False
        points = cv2.transform(self.points[None], self.guide.to(self.pair.canvas))[0]
        eye = near(self.depth.shape, points[EYES[feature - Feature.LEFT_EYE].outline], 1, 1) > 0.5
        return bool(np.ptp([typical(self.depth, eye, rank) for rank in (8, 92)]) < CLEAR_EYE)

    def _strokes(self, marks: Field, fit: Mask) -> Strips:
        found, strands = [], strokes.drafted_strands(self.pair.draft, self.pixels)
        for kind, region in strokes.stroked_regions(self.pixels).items():
            flow = strokes.flow_of(marks / 64, region, CLOSELY, self.unit)
            paths = self._paths_within(region, fit, flow, strokes.SIZE[kind])
            paths = _thinned(self._evenest(paths, marks))
            if kind == Region.THINGS and not self.is_one_of_few:
                paths = self._of_cloth(paths, region, flow, marks)
            drafted = strokes.flow_of(strands, region, strokes.SWEEP[kind], self.unit)
            strips = strokes.described(paths, kind, self.pixels, strands, drafted, self.faces)
            if len(paths):
                strips.looks[:, EDGES] = strokes.EDGES_GAIN * strokes.clarity_along(paths, flow)
                strips.looks[:, STRENGTH] = STRENGTH_GAIN * np.sqrt(_across((marks - NEUTRAL) ** 2, paths).mean(axis=1))
            found.append(strips)
        return Strips(*(np.concatenate(arrays) for arrays in zip(*found, strict=True)))

    def _paths_within(self, region: Array, fit: Mask, flow: Field, usual: float) -> Points:
        """Where hair is too narrow for strips of the usual size, smaller ones are cut, and later enlarged."""
        for size in SIZES if self.is_one_of_few else SIZES[:1]:
            paths = strokes.paths_over(region, flow, size * usual * self.unit, SPACING)
            if len(paths) and len(paths := paths[_across(fit * region, paths).mean(axis=1) > INSIDE]) >= ENOUGH:
                break
        return paths

    def _of_cloth(self, paths: Points, region: Array, flow: Field, marks: Field) -> Points:
        """A few, so that one large jersey does not outvote many collars. Blank strips may be of any size."""
        small = strokes.paths_over(region, flow, SIZES[-1] * strokes.SIZE[Region.THINGS] * self.unit, SPACING)
        if len(small):
            is_blank = _across(region & (np.abs(marks - NEUTRAL) < BLANK), small).mean(axis=1) > 0.95
            paths = paths if len(paths) else small[is_blank]
        return _thinned(paths, OF_CLOTH)

    def _evenest(self, paths: Points, marks: Field) -> Points:
        """A parting, a gleam or the end of a collar would be a blot wherever its strip was laid."""
        if not len(paths):
            return paths
        tone = blur(marks, BLOT_SIZE * self.unit)
        tones, strengths = (_across(each, paths) for each in (tone, blur(np.abs(marks - tone), BLOT_SIZE * self.unit)))
        blots = (np.ptp(tones, axis=1) + 2 * np.ptp(strengths, axis=1)) / (strengths.mean(axis=1) + 3)
        least = max(ENOUGH, len(paths) // 2) if self.is_one_of_few else 0
        return paths[np.argsort(blots)[: max(least, (blots < BLOTCHY).sum())]]

    def _edges(self) -> tuple[Strips, Image]:
        pair, hair = self.pair, strokes.stroked_regions(self.pixels)[Region.HAIR]
        paths, to_canvas = _thinned(edges.paths_round(hair, self.unit, ADVANCE)), self.guide.to(pair.canvas)
        mattes = [matte_along(cv2.transform(path[None], to_canvas)[0], self.depth, pair.face_size) for path in paths]
        strands = strokes.drafted_strands(pair.draft, self.pixels)
        flow = strokes.flow_of(strands, hair, strokes.SWEEP[Region.HAIR], self.unit)
        found = edges.described(paths[[each is not None for each in mattes]], hair, self.pixels, flow, self.faces)
        kept = np.reshape([each for each in mattes if each is not None], (-1, lines.ROWS, lines.COLUMNS))
        return found, (255 * kept).round().astype(np.uint8)

    def _lines(self) -> tuple[Strips, Image]:
        cut = [
            (kind, drafted[np.linalg.norm(drawn - path[:, None], axis=2).argmin(axis=1)], path)
            for kind, drafted, drawn in self.lines
            for path in lines.cut_up(drawn, self.unit, ADVANCE)
            if lengths(path)[-1] > 0.4 * lines.LENGTH * self.unit
        ]
        kinds, drafted, paths = (_thinned(np.array([each[column] for each in cut])) for column in range(3))
        paths = paths.reshape(-1, KNOTS, 2)
        looks = lines.described(drafted, kinds, self.pixels, self.faces).looks
        inks = np.array([self._straightened(path) for path in paths]).reshape(-1, lines.ROWS, lines.COLUMNS)
        # A line is as firm as its fainter parts.
        firmness = np.percentile(inks.max(axis=1), 30, axis=1)
        looks[:, EDGES], looks[:, STRENGTH] = FIRMNESS_GAIN * firmness, 100 * inks.mean(axis=(1, 2))
        # A blot is where the line met something else.
        widths = inks.sum(axis=1)
        inks *= np.minimum(BLOT * np.median(widths, axis=1, keepdims=True) / (widths + 1e-3), 1)[:, None]
        # What is neither one steady line nor bare is the edge of some hair or shading.
        steady = (inks.mean(axis=2) ** 2).sum(axis=1) > STEADY * (inks**2).mean(axis=2).sum(axis=1)
        kept = steady & (widths.mean(axis=1) < BROADEST * lines.ROWS * firmness) | (inks.mean(axis=(1, 2)) < BARE)
        return Strips(paths[kept], looks[kept]), (255 * inks[kept]).round().astype(np.uint8)

    def _straightened(self, path: Points) -> Field:
        """The ink of the one line that runs along a path, without the strokes that cross it or lie beside it."""
        middle, half = through(path, lines.COLUMNS), lines.ROWS // 2
        steps = (np.arange(-2 * half, 2 * half) + 0.5) / (half - 0.5) * lines.HALF_WIDTH * self.unit
        places = cv2.transform(middle + steps[:, None, None] * sideways(middle), self.guide.to(self.pair.canvas))
        drawn = cv2.remap(self.depth, places.astype(np.float32), None, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
        profile = cv2.GaussianBlur(drawn, (0, 0), sigmaX=lines.COLUMNS / 8, sigmaY=0.7)
        beside = cv2.morphologyEx(profile, cv2.MORPH_OPEN, np.ones((2 * half + 1, 1)))
        ridge = (profile - beside) * np.exp(-((steps / (0.75 * lines.HALF_WIDTH * self.unit)) ** 4))[:, None]
        on_line = ramp(ridge / (ridge.max(axis=0) + 0.02), 0.1, 0.45)
        # Beside dark hair, a line counts for little however dark it is.
        ink = on_line * (drawn - beside) / np.maximum(1 - beside, 0.7)
        # The line's own wavering is taken out, since the draft's will be added.
        mass = cv2.GaussianBlur(ink.clip(0, 1).astype(np.float32) ** 2, (0, 0), sigmaX=lines.COLUMNS / 25, sigmaY=0.1)
        aside = (np.arange(-2 * half, 2 * half) + 0.5) @ mass / (mass.sum(axis=0) + 0.01)
        places = pixel_grid((lines.ROWS, lines.COLUMNS)) + np.column_stack([0 * aside, half + aside])
        return sample(ink.clip(0, 1).astype(np.float32), places)

    def _drawn_lines(self, ink: Field) -> list[tuple[Line, Points, Points]]:
        """Each of the draft's lines away from the features, and the artist's line beside it."""
        pair, guide = self.pair, self.guide
        ink = blur(guide.take(ink, pair.canvas), 0.004 * self.unit)
        hidden = guide.take(np.maximum(self.features, ~pair.seen), pair.canvas)
        found = []
        for kind, line in lines.lines_of(pair.draft.layers, guide, hidden, self.unit):
            if (length := lengths(line)[-1]) > lines.SHORTEST * self.unit:
                drafted = drawn = through(line, max(4, round(length / 2)))
                for reach, stiffness in ((STRAYING[pair.kind], 0.025), (0.01, 0.012)):
                    drawn = snapped(drawn, ink, max(1, round(reach * self.unit)), stiffness * self.unit, 0.03)
                found.append((kind, drafted, drawn))
        return found


def _across(field: Field, paths: Points) -> Array:
    """(paths, samples): the field's values over each strip of strokes, which are 0 beyond the field."""
    steps = (
        np.linspace(-0.7, 0.7, 7)[:, None, None]
        * np.array([strokes.half_width(path) for path in paths])[:, None, None, None]
    )
    places = paths[:, None, 1:-1] + steps * sideways(paths)[:, None, 1:-1]
    return sample(np.pad(field.astype(np.float32), 1), places.reshape(len(paths), -1, 2) + 1)


def _depths(pair: DraftPair) -> list[Field]:
    """Of the drawing and of its ground: from 0 for the artist's lightest to 1 for their darkest."""
    greys = [cv2.cvtColor(each, cv2.COLOR_RGB2GRAY).astype(np.float32) for each in (pair.drawing, pair.ground)]
    darkest, lightest = np.percentile(greys[0][pair.seen], (0.5, 99)).tolist()
    return [(lightest - grey) / (lightest - darkest + 1) for grey in greys]


def _thinned(rows: Array, most: int = MOST_STRIPS) -> Array:
    return rows[:: 1 + len(rows) // most]
