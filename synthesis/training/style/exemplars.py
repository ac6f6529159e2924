"""Making an example's exemplar: its guides, and its texture without whatever belongs to its sitter alone."""

from dataclasses import replace

import cv2
import numpy as np

from synthesis.guided.bent.cuttings import Cuttings
from synthesis.guided.bent.paper import NO_WASHES
from synthesis.guided.detailed.guides import FIGURE, HAIR, SHUNNED, SKIN, make_guides, reduced, texture_view
from synthesis.guided.detailed.library import Exemplar
from synthesis.guided.detailed.texture import in_bytes, log_ratios
from synthesis.imaging.arrays import Array, Field, Image, Mask
from synthesis.imaging.fields import blur, blur_within, grown
from synthesis.medium.fitting import under_features
from synthesis.medium.medium import Medium
from synthesis.medium.painting import underpainting
from synthesis.render.marks import Line, Region
from synthesis.training.style import unpaired
from synthesis.training.style.cleaning import (
    evened,
    lighting,
    oddness,
    patch_over,
    strays,
    tempered,
    without_age,
    without_colouring,
    without_moles,
    without_shadows,
    without_shapes,
)
from synthesis.training.style.cutting import Cutter
from synthesis.training.style.pairs import DraftPair, Pairing
from synthesis.training.style.washes import reserved_whites, washes_of

PICTURE_SIDE = 384
OUTSIDE = 1.5  # how much a place beyond the drawing is shunned
# In face sizes: shapes broader than this are taken out of a texture. Several scans differ in the tone of their paper.
FREEHAND_SHAPES, UNPAIRED_SHAPES = {Region.BACKDROP: 0.04, Region.SKIN: 0.12}, {Region.SKIN: 0.6}
STROKES = {Region.THINGS: 0.07, Region.HAIR: 0.05}
# Less is taken from an example's features than a sitter will add, since the two never lie exactly over each other.
DRAFTED_DARKS = 0.25
FAINT = 0.04
HOLE = 0.06  # the usual width of what is patched over, in face sizes
PATCHED = 0.3  # how unfit a place is that has been patched over


def make_exemplar(pair: DraftPair, medium: Medium) -> tuple[Exemplar, Cuttings | None]:
    """A drawing that was traced over its draft has the draft's own lines and features, and so nothing to cut out."""
    guides, view = make_guides(pair.draft, pair.drawing), texture_view(pair.draft.frame, medium.coarseness)
    if pair.kind == Pairing.EXACT:
        texture, shunned, cuttings = in_bytes(_of_traced(pair, medium)), np.zeros(pair.canvas.shape, np.float32), None
    else:
        cutter = Cutter(pair, guides.pixels, medium)
        logs, unfit = _of_freehand(pair, medium, cutter)
        texture, shunned = in_bytes(logs), np.maximum(unfit, cutter.features)
        has_washes = pair.kind == Pairing.UNPAIRED and unpaired.is_watercolour(medium)
        cuttings = cutter.cuttings(texture, unfit, washes_of(pair, medium) if has_washes else NO_WASHES)
    avoided, outside = (
        cv2.resize(field, guides.cells.shape[1::-1], interpolation=cv2.INTER_AREA)
        for field in (shunned, (~pair.seen).astype(np.float32))
    )
    guides.cells[..., SHUNNED] = np.where(outside > 0, OUTSIDE, avoided)
    guides = replace(guides, pixels=reduced(guides.pixels, medium.coarseness))
    picture = pair.canvas.with_longest_side(PICTURE_SIDE).take(pair.drawing, pair.canvas)
    return Exemplar(pair.name, guides, view.take(texture, pair.canvas), picture), cuttings


def stand_ins(exemplars: list[Exemplar]) -> list[Exemplar]:
    """If no example shows clothes, the first one's hair stands in for them, and the other way round."""

    def usable(exemplar: Exemplar, hair: bool) -> float:
        codes = cv2.resize(exemplar.guides.pixels[..., FIGURE : HAIR + 1], exemplar.guides.cells.shape[1::-1]) > 127
        return float(np.mean((codes == (True, False, hair)).all(axis=2) & (exemplar.guides.cells[..., SHUNNED] < 0.05)))

    if all(sum(usable(exemplar, hair) for exemplar in exemplars) > 0.04 for hair in (False, True)):
        return []
    pixels = exemplars[0].guides.pixels.copy()
    swapped = cv2.subtract(pixels[..., FIGURE], pixels[..., HAIR])
    pixels[..., HAIR] = np.where(pixels[..., SKIN] > 127, pixels[..., HAIR], swapped)
    return [replace(exemplars[0], guides=replace(exemplars[0].guides, pixels=pixels))]


def _of_traced(pair: DraftPair, medium: Medium) -> Field:
    base = underpainting(pair.draft, medium, pair.canvas)[0]
    # The pens draw each sitter's own lines, so the example's give way to the texture beside them.
    inked = grown(np.max([pair.ink(kind, pen[0]) for kind, pen in zip(Line, medium.pens, strict=True)], axis=0), 1) > 0
    return patch_over(log_ratios(pair.drawing, base, medium.ceiling), inked, base, medium.settings.screen)


def _of_freehand(pair: DraftPair, medium: Medium, cutter: Cutter) -> tuple[Field, Mask]:
    """The texture, and how unfit each pixel of it is for other sitters."""
    # Strips of ink draw each sitter's own lines, so the example's give way to the texture beside them.
    lines = cutter.inked() & (pair.regions != Region.HAIR)
    holes = (pair.borders | strays(pair) | lines) & (cutter.features < 0.3)
    ignored = holes | (cutter.features > 0.3)
    base = _base(pair, medium, cutter.features, holes)
    logs = log_ratios(pair.drawing, base, medium.ceiling)
    if pair.kind == Pairing.UNPAIRED:
        logs = tempered(without_shapes(logs, pair, ignored, UNPAIRED_SHAPES), pair)
        unfit = np.maximum(
            oddness(logs, pair, ignored), unpaired.left_bare(pair, medium) & (pair.regions == Region.THINGS)
        )
        if not medium.palette.is_grey:
            logs = evened(logs, pair, ignored)
    else:
        level = log_ratios(pair.toned, base, medium.ceiling)
        logs += without_shapes(level, pair, ignored, FREEHAND_SHAPES) - level
        unfit = oddness(logs, pair, ignored)
    logs = patch_over(logs, holes, 40 * pair.fabrics[..., None], medium.settings.screen, round(HOLE * pair.face_size))
    logs[_ears(pair) & (holes | (pair.kind == Pairing.FREEHAND))] = 0
    logs = without_moles(logs, pair, cutter.features)
    if pair.kind == Pairing.UNPAIRED:
        points = cv2.transform(cutter.points[None], cutter.guide.to(pair.canvas))[0]
        # On bare paper, darkness is all that an eye is made of.
        logs = without_shadows(logs, pair, cutter.features * medium.bareness**0.5)
        logs, aged = without_age(logs, pair, points, medium)
        if not medium.palette.is_grey:
            logs = without_colouring(logs, points)
        if unpaired.is_watercolour(medium):
            logs += reserved_whites(pair) * ~holes[..., None]
        logs, unfit = logs + lighting(pair, ignored, medium.ceiling), unfit * (1 - aged)
    # The sitter's stray hairs lie on the paper beside the figure.
    beside = (pair.figure == 0) & (blur(pair.figure, 0.05 * pair.face_size) > 8)
    logs[beside] = logs[beside].clip(-FAINT, FAINT)
    return logs, np.maximum(np.maximum(unfit, 0.1 * beside), PATCHED * (holes & (pair.fabrics != Region.SKIN)))


def _ears(pair: DraftPair) -> Array:
    """Boolean. No landmarks hold a drawing's ears on the draft's, so their marks would blot the next sitter's."""
    face = pair.draft.faces[0].moved(pair.canvas.matrix)
    level = np.abs(np.arange(pair.canvas.height) - face.centre[1])[:, None] < 0.3 * face.size
    return np.asarray(level & (pair.fabrics == Region.SKIN) & ~pair.oval)


def _base(pair: DraftPair, medium: Medium, features: Mask, holes: Array) -> Image:
    """What the texture is a ratio to: the underpainting, but for hair and cloth their mean colour or the paper."""
    as_drawn = (
        unpaired.as_drawn(medium, pair) if pair.kind == Pairing.UNPAIRED and not medium.palette.is_grey else medium
    )
    base = underpainting(pair.draft, as_drawn, pair.canvas)[0]
    base = under_features(
        base, cv2.convertScaleAbs(features, alpha=255), pair.face_size, medium.palette.is_grey, DRAFTED_DARKS
    )
    paper = np.median(medium.backdrop, axis=(0, 1))
    for region, reach in STROKES.items():
        member = pair.regions == region
        mean = blur_within(pair.toned.astype(np.float32), (member & ~holes).astype(np.float32), reach * pair.face_size)
        base[member] = (mean + medium.bareness * (paper - mean))[member].round()
    return base
