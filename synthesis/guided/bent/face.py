"""Choosing an example for each part of a face, and bending it to the sitter's landmarks."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from synthesis.face import landmarks as at
from synthesis.guided.bent.cuttings import Piece, Source
from synthesis.guided.bent.likeness import DRAWING, FACE_SIZE, PHOTO, SHAPE, USABLE, mean_points
from synthesis.guided.bent.parts import (
    KNOTS,
    OPENING,
    PARTS,
    Part,
    features_mask,
    near,
    part_mask,
    size_of,
    twins,
    within_oval,
)
from synthesis.guided.detailed.settings import DetailedSettings
from synthesis.guided.detailed.texture import LOGS, in_bytes
from synthesis.imaging.arrays import Array, Field, Image, Mask, Points
from synthesis.imaging.fields import blur, ramp, sample
from synthesis.imaging.procrustes import aligned
from synthesis.imaging.spline import pixel_grid, thin_plate
from synthesis.imaging.view import View
from synthesis.render.features import Feature, LifelikeFace

GRID = 100  # cells to a face size, on which the bending is worked out
# Landmarks on a drawing are not exact, so where there are many examples to choose from, each is bent less.
STIFFNESS_BY_SOURCES = ((1, 12), (3e-5, 4e-4))
# These bring the differences between likenesses, and between shapes, to the units of the settings.
PHOTO_GAIN, EDGES_GAIN, SKIN_EDGES_GAIN, SHAPE_GAIN = 32, 1.5, 3, 7
SEAM = 2.5  # in grey levels: what w3 sees between a part and its neighbour from another example
MOST_TURNED = 0.26
MIRRORING, SLANTING, UNUSABLE = 0.6, 6, 12  # costs
LEAST_USABLE = 0.8  # of a feature
MOST_BENT = 0.035  # in face sizes: a feature whose shape differs more is not used
OWN_TEETH, BROW = 0.78, 151  # The second is the landmark in the middle of the forehead.
TEETH_SHADE = np.array([0.45, 0.58, 0.68], np.float32)  # in log ratios
PAPER_TEETH = 0.7  # the log ratio that is added in grey, where teeth are left bare
GAZE = np.where(np.isin(KNOTS, [eye.iris_centre for eye in at.EYES]), 12, 1)  # how much each knot counts
MOST_OPENED = 1.6  # times as wide as it was drawn
AJAR = 0.018  # in face sizes: lips that are further apart show teeth


class BentPart(NamedTuple):
    piece: Piece
    place: tuple[slice, slice]  # in the texture
    texture: Image
    weight: Mask
    replaces: Mask | None  # how far it takes the place of one of the draft's features


class _Choice(NamedTuple):
    part: Part
    side: int
    source: Source
    points: Points  # the source's, in the order of the sitter's
    usable: Field
    costs: Array


def bend_face(
    face: LifelikeFace, detail: Field, bare: Image, sources: Sequence[Source], settings: DetailedSettings, view: View
) -> Iterator[BentPart]:
    """Its parts from back to front. `detail` is the photo's; `bare` marks, in the view, the skin and features."""
    points = face.points_in(view)
    size = size_of(points)
    choices = list(_choices(face, detail, sources, settings))
    box = np.clip([points.min(axis=0) - 0.05 * size, points.max(axis=0) + 0.05 * size], 0, view.shape[::-1])
    if not choices or np.ptp(box, axis=0).min() < 4:
        return
    grid = View.of_box(box.ravel(), GRID / size)
    on_grid = cv2.transform(points[None], grid.matrix)[0]
    meshes = [mean_points(), *(choice.points for choice in choices)]
    stiffness = float(np.interp(len(sources), *STIFFNESS_BY_SOURCES))
    places = thin_plate(on_grid[KNOTS] / GRID, np.hstack(meshes)[KNOTS], pixel_grid(grid.shape) / GRID, stiffness)
    on_skin = within_oval(grid.shape, on_grid) * (1 - features_mask(grid.shape, on_grid)) ** 0.25
    for number, choice in enumerate(choices, 1):
        part, source = choice.part, choice.source
        weight = part_mask(grid.shape, on_grid, part, choice.side) * sample(choice.usable, places[..., :2])
        if not part.features:
            weight *= on_skin
        x, y, width, height = cv2.boundingRect((weight > 0).view(np.uint8))
        corners = np.array([(x, y), (x + width, y + height)]) / grid.scale + box[0]
        (left, top), (right, bottom) = np.clip(corners.round().astype(int), 0, view.shape[::-1])
        if right <= left or bottom <= top:
            continue
        window, place = View(left, top, 1, right - left, bottom - top), np.s_[top:bottom, left:right]
        weight = window.take(weight, grid) * bare[place] / np.float32(255)
        where = window.take(np.ascontiguousarray(places[..., 2 * number : 2 * number + 2]), grid)
        texture = _cut(source, (where + 0.5) * source.zoom - 0.5, size)
        piece = Piece(source, choice.points[part.outlines()[choice.side]], choice.costs)
        replaces = weight if part.features else None
        if Feature.MOUTH in part.features and _opens_otherwise(points, choice.points):
            # The artist's lips go round the sitter's own teeth, or their own shut mouth.
            inside = _within(window.shape, points[OPENING] - (left, top), size)
            texture = cv2.blendLinear(_teeth(choice, inside, size), texture, inside, 1 - inside)
            replaces = weight * (1 - OWN_TEETH * inside)
        yield BentPart(piece, place, texture, weight, replaces)


def _within(shape: tuple[int, ...], opening: Points, size: float) -> Mask:
    return blur(near(shape, opening, 0.5, 1), max(0.004 * size, 0.4))


def _teeth(choice: _Choice, inside: Mask, size: float) -> Image:
    """The strokes of the example's forehead without their colour, and the shade of the lips."""
    source, (height, width) = choice.source, inside.shape
    where = (pixel_grid(inside.shape) - (width / 2, height / 2)) * source.face_size / size + choice.points[BROW]
    marks = LOGS[_cut(source, ((where + 0.5) * source.zoom - 0.5).astype(np.float32), size)[..., 1]]
    marks = np.clip(marks - blur(marks, 0.03 * size), -0.25, 0.25)
    shade = 1 - blur(inside, 0.014 * size) ** 2
    marks += PAPER_TEETH * (source.texture.shape[2] == 1)
    return in_bytes(marks[..., None] - (0.1 + 0.8 * shade[..., None]) * TEETH_SHADE)


def _cut(source: Source, where: Field, size: float) -> Image:
    texture, shrinking = source.texture, source.face_size * source.zoom / size
    if shrinking > 1.5:
        texture = blur(texture, 0.4 * shrinking)
    part = cv2.remap(texture, where, None, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    return part if part.ndim == 3 else cv2.cvtColor(part, cv2.COLOR_GRAY2RGB)


def _turn(points: Points) -> float:
    """From -1 to 1: how much nearer the nose is to the right side of the face than to the left."""
    left, right = np.linalg.norm(points[[at.LEFT_SIDE, at.RIGHT_SIDE]] - points[at.NOSE_TIP], axis=1)
    return float((left - right) / (left + right))


def _opens_otherwise(points: Points, drawn: Points) -> bool:
    """Whether only one of the mouths shows teeth, or the drawn teeth would be stretched out of shape."""
    gap, drawn_gap = (
        np.linalg.norm(each[at.UPPER_LIP_BOTTOM[5]] - each[at.LOWER_LIP_TOP[5]]) / size_of(each)
        for each in (points, drawn)
    )
    return bool((gap > AJAR) != (drawn_gap > AJAR) or gap > max(AJAR, MOST_OPENED * drawn_gap))


def _choices(
    face: LifelikeFace, detail: Field, sources: Sequence[Source], settings: DetailedSettings
) -> Iterator[_Choice]:
    """Each source is offered as it is and then mirrored. Both of a pair come from one example."""
    count = len(sources)
    likenesses = np.array([source.cuttings.likeness for source in sources])
    likenesses = np.concatenate([likenesses, likenesses[:, :, ::-1]])
    meshes = np.array([source.cuttings.points for source in sources])
    meshes = np.concatenate([meshes, meshes[:, twins()]])
    # As complex numbers, upright and of one size.
    wanted = aligned(face.points[KNOTS], mean_points()[KNOTS] / FACE_SIZE) @ (1, 1j)
    wanted -= wanted.mean()
    shapes = np.concatenate([meshes[:count, KNOTS] @ (1, 1j), meshes[count:, KNOTS] @ (-1, 1j)])
    shapes -= shapes.mean(axis=1, keepdims=True)
    shapes *= ((shapes.conj() @ wanted) / (np.abs(shapes) ** 2).sum(axis=1))[:, None]
    photos, drawings = (((likenesses[..., each] - detail) ** 2).reshape(2 * count, -1) for each in (PHOTO, DRAWING))
    ajar = np.array([_opens_otherwise(face.points, mesh) for mesh in meshes])
    turning = np.concatenate([turns := np.array([_turn(mesh) for mesh in meshes[:count]]), -turns]) - _turn(face.points)
    seams = np.full(2 * count, (SEAM / settings.sigma_overlap) ** 2)
    for part in PARTS:
        sides = [
            side for side in range(1 + part.is_paired) if not part.features or part.features[side] in face.ordinary
        ]
        costs, totals = [], []
        for side in sides:
            weights, knots = _compared(PARTS.index(part), side)
            usable = likenesses[..., USABLE].reshape(2 * count, -1) @ weights
            moves = shapes[:, knots] - wanted[knots]
            bending = np.average(np.abs(moves - moves.mean(axis=1, keepdims=True)) ** 2, 1, GAZE[knots])
            w1 = photos @ weights * (PHOTO_GAIN / settings.sigma_photo) ** 2
            w2 = drawings @ weights * ((EDGES_GAIN if part.features else SKIN_EDGES_GAIN) / settings.sigma_edges) ** 2
            costs.append(np.column_stack([w1, w2, seams, bending * (SHAPE_GAIN / settings.sigma_position) ** 2]))
            total = costs[-1].sum(axis=1) + UNUSABLE * (1 - usable) + np.repeat([0, MIRRORING], count)
            total += UNUSABLE * ajar * (Feature.MOUTH in part.features)
            if part.features:
                total[
                    (usable < LEAST_USABLE) | (bending > MOST_BENT**2) & ~(ajar & (Feature.MOUTH in part.features))
                ] = 1e30
            elif not settings.mirror:
                total[count:] += SLANTING
            # The far side of a turned face cannot be stretched over a near one, nor its nose be turned back.
            total[(turning * (2 * side - 1) if part.is_paired else np.abs(turning)) > MOST_TURNED] = 1e30
            totals.append(total.reshape(2, count))
        if not sides:
            continue
        best = int(np.min(totals, axis=1).sum(axis=0).argmin())
        # One eye of the artist's beside one of the draft's would be worse than neither.
        if part.features and np.min(totals, axis=1)[:, best].max() >= 1e30:
            continue
        for side, cost, total in zip(sides, costs, totals, strict=True):
            if total[:, best].min() < 1e30:
                row = best + count * int(total[:, best].argmin())
                usable = np.ascontiguousarray(likenesses[row, ..., USABLE])
                usable = ramp(usable, 0.4, 0.9) if part.features else usable * ramp(blur(usable, 2), 0.5, 1)
                yield _Choice(part, side, sources[best], meshes[row], usable, cost[row])
        seams[[best, best + count]] = 0


@cache
def _compared(number: int, side: int) -> tuple[Array, Array]:
    """How much each pixel of a likeness counts for a part, and the knots that lie in it."""
    points = mean_points()
    mask = part_mask(SHAPE, points, PARTS[number], side)
    knots = np.flatnonzero(sample(mask, points[KNOTS]) > 0.5)
    if not PARTS[number].features:
        mask *= within_oval(SHAPE, points) * (1 - features_mask(SHAPE, points))
    return mask.ravel() / mask.sum(), knots
