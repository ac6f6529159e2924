"""Laying all of a style's large patches over the texture that its small ones gave."""

from dataclasses import dataclass, field
from typing import NamedTuple

import cv2
import numpy as np

from synthesis.face.landmarks import Face
from synthesis.guided.bent import edges, hatching, lines, strokes
from synthesis.guided.bent.cuttings import Piece, Strips
from synthesis.guided.bent.face import BentPart, bend_face
from synthesis.guided.bent.likeness import detail_of
from synthesis.guided.bent.paper import beside_head, painted_part, washes_views
from synthesis.guided.bent.parts import inner_face
from synthesis.guided.bent.repertoire import Repertoire
from synthesis.guided.bent.strips import (
    EDGES,
    KIND,
    KNOTS,
    STRENGTH,
    Sheet,
    choose,
    lay,
    rails,
    stroke_unit,
    usual,
)
from synthesis.guided.detailed.guides import FIGURE, HAIR, SKIN, TONE, guide_view
from synthesis.guided.detailed.texture import NEUTRAL
from synthesis.imaging.arrays import Array, Field, Image, Mask
from synthesis.imaging.curves import lengths
from synthesis.imaging.fields import blur, blur_within, grown, ramp
from synthesis.imaging.flow import comb, tangents
from synthesis.imaging.view import View
from synthesis.render.features import LifelikeFace, lifelike_faces
from synthesis.render.finishing import over
from synthesis.render.marks import Draft, Line, Region
from synthesis.render.rasterising import line_coverage

SPACING = 0.75  # of strips of strokes, in their half widths
# The rank of the strength that is wanted, among the artist's strokes in like places. Among many examples, the strong
# marks on cloth are their sitters' patterns.
STRONG_HAIR, STRONG_CLOTH_BY_SOURCES = 0.75, ((1, 12), (0.45, 0.12))
HATCHING = (28, 72)  # the spread of its strongest marks, in levels of a texture: over a tone, and on bare paper
FRAYING, FAINT_STROKES = 0.3, 14  # the second in levels of a texture
FLYAWAY = 0.04  # in face sizes
HAIR_EDGE, WASH_EDGE = 0.25, 0.02  # how gradually each ends, up to 0.5
FEWEST_MATTES = 5  # Fewer would be seen to repeat.
FIRM_STROKE = 1.5  # mean deviations darker than the hair round it
WASH_COVER = 16  # for each level of its texture
LEAST_INK = 0.5


class Strewn(NamedTuple):
    """Strips that were laid."""

    owners: Array  # the number of the piece at each pixel
    cover: Image  # how much of the pixel they make
    pieces: list[Piece]


@dataclass(eq=False)
class Laid:
    """The artist's marks for one draft. All pictures are in `view`, and masks run to 255."""

    view: View
    texture: Image
    features: Image | None = None  # where the artist's features take the place of the draft's
    hair: tuple[Image, Image] | None = None  # where it was drafted, and where the artist's strokes put it
    unpainted: Image | None = None  # where the artist would have left the paper bare
    hatching: Strewn | None = None
    ink: Strewn | None = None
    # What else each pixel came from, from back to front.
    strokes: list[Strewn] = field(default_factory=list)  # and washes
    parts: list[BentPart] = field(default_factory=list)


class Laying:
    """The work on one draft. `pixels` are its guides."""

    def __init__(self, laid: Laid, draft: Draft, pixels: Image, repertoire: Repertoire) -> None:
        self.laid, self.draft, self.pixels, self.repertoire = laid, draft, pixels, repertoire
        self.guide = guide_view(draft.frame)
        self.faces: list[Face] = [face.moved(self.guide.matrix) for face in draft.faces]
        self.unit, self.zoom = stroke_unit(self.faces), laid.view.scale / self.guide.scale

    def lay_all(self) -> None:
        self._lay_washes()
        if self.repertoire.strokes.sources:
            self._lay_strokes()
        features = self._lay_faces()
        if self.repertoire.strokes.sources:
            self._lay_hatching(features)
        self._leave_bare()
        if self.repertoire.lines.sources:
            self._lay_lines(features)

    def _in_view(self, mask: Array) -> Image:
        """From the guides' view, where it runs to 1."""
        return self.laid.view.take(cv2.convertScaleAbs(mask.astype(np.float32), alpha=255), self.guide)

    def _lay_washes(self) -> None:
        laid, figure = self.laid, self.pixels[..., FIGURE] > 127
        sources = [source for source in self.repertoire.sources if len(source.cuttings.washes)]
        for number, face in enumerate(self.faces if sources else []):
            source, paper = sources[number % len(sources)], self._in_view(~figure)
            for side, view in enumerate(washes_views(figure, face, self.guide)):
                wash = laid.view.take(source.cuttings.washes[side], view, outside=NEUTRAL)
                cover = cv2.min(
                    paper, cv2.convertScaleAbs(wash.min(axis=2), alpha=WASH_COVER, beta=-WASH_COVER * NEUTRAL)
                )
                laid.texture = over(wash, cover, laid.texture)
                piece = Piece(source, beside_head(source.cuttings.points, side), np.zeros(4))
                laid.strokes.append(Strewn(np.zeros(cover.shape, np.int8), cover, [piece]))

    def _lay_strokes(self) -> None:
        laid, strands = self.laid, strokes.drafted_strands(self.draft, self.pixels)
        for kind, region in strokes.stroked_regions(self.pixels).items():
            if not region.any():
                continue
            flow = strokes.flow_of(strands, region, strokes.SWEEP[kind], self.unit)
            paths = strokes.paths_over(region, flow, strokes.SIZE[kind] * self.unit, SPACING)
            sheet, pieces = self._strewn(
                strokes.described(paths, kind, self.pixels, strands, flow, self.faces), laid.texture.copy()
            )
            if bareness := self.repertoire.manner.bareness:
                tones = blur_within(
                    self.pixels[..., TONE] / np.float32(255), region.astype(np.float32), 0.008 * self.unit
                )
                tones = tones if kind == Region.HAIR else (1 + tones) / 2  # Cloth is only suggested.
                sheet.picture[:] = strokes.sparser(sheet.picture, self._in_view(tones), sheet.owners >= 0, bareness)
            if kind == Region.HAIR:
                soft = self._in_view(strokes.combed(region, flow, self.unit))
                cover = _frayed(soft, self._drawn_out(sheet.picture, flow, soft), HAIR_EDGE)
                if len(self.repertoire.mattes) >= FEWEST_MATTES:
                    cover = self._with_edges(cover, sheet.picture, region, flow)
                laid.hair = self._in_view(region), cover
            else:
                cover = self._in_view(blur(grown(region.astype(np.float32), 1), 0.7))
            laid.texture = over(sheet.picture, cover, laid.texture)
            laid.strokes.append(Strewn(sheet.owners, cover, pieces))

    def _with_edges(self, cover: Image, texture: Image, hair: Array, flow: Field) -> Image:
        """The hair's cover, ended as the artist ends it. Its `texture` is changed to that of a firm stroke there."""
        paths, sheet = edges.paths_round(hair, self.unit, lines.ADVANCE), Sheet.over(cover[..., None].copy())
        wanted = edges.described(paths, hair, self.pixels, flow, self.faces)
        for number, (row, _) in enumerate(choose(wanted, self.repertoire.edges, self.repertoire.settings)):
            target, matte = rails(paths[number], edges.HALF_WIDTH * self.unit, self.zoom), self.repertoire.mattes[row]
            lay(sheet, number, target, matte[..., None], lines.straight_rails(1), 1.0, False)
        sweeping = edges.sweeping(hair, self.faces)
        ended = over(sheet.picture, self._in_view(sweeping), cover[..., None])
        inside, levels = hair.astype(np.float32), self.guide.take(texture, self.laid.view).astype(np.float32)
        mean = blur_within(levels, inside, 0.04 * self.unit)
        firm = mean - FIRM_STROKE * blur_within(np.abs(levels - mean), inside, 0.04 * self.unit)
        rim = sweeping * ramp(blur(inside, 0.015 * self.unit), 0.85, 0.45)
        texture[:] = over(self._in_view(firm.clip(0) / 255), self._in_view(rim), texture)
        return ended[..., 0]

    def _drawn_out(self, texture: Image, flow: Field, soft: Image) -> Field:
        """Its marks, made long where hair ends softly."""
        ways = tangents(cv2.resize(flow, soft.shape[::-1]))
        return comb(texture[..., 1], ways, cv2.inRange(soft, 1, 254), FLYAWAY * self.unit * self.zoom)

    def _strewn(self, wanted: Strips, ground: Image) -> tuple[Sheet, list[Piece]]:
        sheet, pieces, stock = Sheet.over(ground), [], self.repertoire.strokes
        is_hair = wanted.looks[:, KIND] == Region.HAIR
        cloth = np.interp(len(self.repertoire.sources), *STRONG_CLOTH_BY_SOURCES)
        looks = usual(wanted, stock.strips, np.where(is_hair, STRONG_HAIR, cloth))
        wanted.looks[:, STRENGTH], wanted.looks[~is_hair, EDGES] = looks[:, STRENGTH], looks[~is_hair, EDGES]
        for number, (row, piece) in enumerate(choose(wanted, stock, self.repertoire.settings)):
            target = rails(wanted.paths[number], strokes.half_width(wanted.paths[number]), self.zoom)
            # Every other one is turned over, so that a strip which is used again looks new.
            source = rails(piece.outline, (-1) ** number * strokes.half_width(piece.outline), piece.source.zoom)
            gain = strokes.pressure(wanted.looks[number], stock.strips.looks[row], self.repertoire.manner.bareness)
            lay(sheet, number, target, piece.source.texture, source, gain, False)
            pieces.append(piece)
        return sheet, pieces

    def _lay_faces(self) -> Mask:
        laid, sources, settings = self.laid, self.repertoire.sources, self.repertoire.settings
        skin = laid.view.take(np.ascontiguousarray(self.pixels[..., SKIN]), self.guide)
        skin = np.minimum(skin, ~laid.hair[1]) if laid.hair else skin
        features = np.zeros(laid.view.shape, np.float32)
        for face in lifelike_faces(self.draft):
            detail = detail_of(self.draft.tone, face.points_in(self.draft.view))
            bare = cv2.subtract(skin, laid.view.take(face.in_front, face.view, outside=0))
            for part in bend_face(face, detail, bare, sources, settings, laid.view):
                under = laid.texture[part.place]
                laid.texture[part.place] = cv2.blendLinear(part.texture, under, part.weight, 1 - part.weight)
                if part.replaces is not None:
                    features[part.place] += part.replaces * (1 - features[part.place])
                laid.parts.append(part)
        laid.features = cv2.convertScaleAbs(features, alpha=255)
        return features

    def _lay_hatching(self, features: Mask) -> None:
        """Skin that is darker than the artist's paper gets strokes, and not only a smooth grey."""
        laid, offered = self.laid, self.repertoire.strokes.strips.looks
        depth = cv2.LUT(cv2.extractChannel(self.pixels, TONE), self.repertoire.manner.hatching)
        is_skin = (self.pixels[..., SKIN] > 127) & (self.pixels[..., HAIR] < 128)
        tone = self.guide.take(self.draft.tone, self.draft.view)
        shadows = self.repertoire.manner.shading * hatching.shadows_on(is_skin, tone, self.faces, self.unit)
        depth = blur(np.maximum(depth, shadows) * is_skin, 0.015 * self.unit) * is_skin
        paths = hatching.slanting_paths(depth > 0.08, self.unit)
        if not len(paths):
            return
        looks = np.tile(np.median(offered, axis=0), (len(paths), 1))
        looks[:, KIND], looks[:, EDGES] = Region.HAIR, strokes.EDGES_GAIN
        sheet, pieces = self._strewn(Strips(paths, looks), np.full((*laid.view.shape, 1), NEUTRAL, np.uint8))
        marks = hatching.marks_of(sheet.picture[..., 0], sheet.owners >= 0, self.unit * self.zoom)
        depth, bareness = laid.view.take(depth, self.guide) * (1 - 0.6 * features), self.repertoire.manner.bareness
        # Where the underpainting has no tone, strokes can only darken it.
        untoned = np.maximum(laid.view.take(blur(shadows, 0.015 * self.unit), self.guide), bareness)
        marks = (marks - untoned * np.maximum(marks, 0)) * depth * float(np.interp(bareness, (0, 1), HATCHING))
        laid.texture = cv2.add(laid.texture, cv2.merge([marks] * 3), dtype=cv2.CV_8U)
        laid.hatching = Strewn(sheet.owners, cv2.convertScaleAbs(depth, alpha=128), pieces)

    def _leave_bare(self) -> None:
        laid, painted = self.laid, painted_part(self.pixels, self.faces, self.repertoire.manner.reach)
        if painted is not None:
            bare = ~_frayed(self._in_view(painted), blur(laid.texture[..., 1].astype(np.float32), 1), WASH_EDGE)
            laid.unpainted = np.minimum(bare, self._in_view(grown(self.pixels[..., FIGURE], 4) > 0))
            laid.texture = over(np.full_like(laid.texture, NEUTRAL), laid.unpainted, laid.texture)

    def _lay_lines(self, features: Mask) -> None:
        laid, stock = self.laid, self.repertoire.lines
        found = lines.lines_of(self.draft.layers, self.guide, self.guide.take(features, laid.view), self.unit)
        cut = [(kind, path) for kind, line in found for path in lines.cut_up(line, self.unit)]
        paths, kinds = np.reshape([path for _, path in cut], (-1, KNOTS, 2)), np.array([kind for kind, _ in cut])
        wanted = lines.as_firm_as_usual(
            lines.described(paths, kinds, self.pixels, self.faces), stock.strips, self.repertoire.manner.bareness
        )
        paths = wanted.paths
        sheet, pieces = Sheet.over(np.zeros((*laid.view.shape, 1), np.uint8)), []
        for number, (row, piece) in enumerate(choose(wanted, stock, self.repertoire.settings)):
            # A short line takes the middle of a strip, which so keeps its grain.
            share = (
                lengths(paths[number])[-1] / self.unit / (lengths(piece.outline)[-1] / piece.source.face_size + 1e-6)
            )
            width = lines.HALF_WIDTH * self.unit * lines.breadth(wanted.looks[number], stock.strips.looks[row], share)
            target, ink = rails(paths[number], width, self.zoom), self.repertoire.inks[row]
            lay(sheet, number, target, ink[..., None], lines.straight_rails(min(share, 1)), 1.0, True)
            pieces.append(piece)
        ink = np.maximum(sheet.picture[..., 0], self._needed_lines(features))
        laid.ink = Strewn(sheet.owners, ink if laid.unpainted is None else np.minimum(ink, ~laid.unpainted), pieces)

    def _needed_lines(self, features: Mask) -> Image:
        """Even where the artist draws no lines, a face needs its glasses, and features that were not replaced."""
        view, needed = self.laid.view, np.zeros(self.laid.view.shape, np.uint8)
        for layer in (layer for layer in self.draft.layers if layer.fine):
            coverage = line_coverage([layer], Line.FEATURE, view, 0.85)
            if isinstance(layer, LifelikeFace):
                inner = view.take(inner_face(self.guide.shape, layer.points_in(self.guide)), self.guide)
                coverage = np.minimum(coverage, np.maximum(inner, view.take(layer.in_front, layer.view, outside=0)))
            needed = np.maximum(needed, coverage)
        at = np.flatnonzero(needed > 0)
        needed.ravel()[at] = needed.ravel()[at] * LEAST_INK * ramp(features.ravel()[at], 0.5, 0.2)
        return needed


def _frayed(soft: Image, marks: Field, edge: float) -> Image:
    """A mask with a soft edge, across which dark strokes now reach out, and the gaps between them reach in."""
    at = np.flatnonzero((soft > 0) & (soft < 255))
    mean, spread = (float(each[0, 0]) for each in cv2.meanStdDev(marks, mask=(soft > 127).view(np.uint8)))
    share, darkness = soft.ravel()[at] / 255, np.tanh((mean - marks.ravel()[at]) / (spread + FAINT_STROKES))
    frayed = soft.copy()
    moved = share + FRAYING * darkness * np.minimum(8 * share * (1 - share), 1)
    frayed.ravel()[at] = 255 * ramp(moved, 0.5 - edge, 0.5 + edge)
    return frayed
