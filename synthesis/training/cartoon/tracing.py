"""From the flat colours of one piece to vector marks, each of which knows whose colour it takes."""

import cv2
import numpy as np
import shapely

from synthesis.imaging.areas import where_positive
from synthesis.imaging.arrays import Array, Field
from synthesis.imaging.colour import to_rgb
from synthesis.imaging.fields import blur, grown
from synthesis.imaging.polygons import Shape, ellipse, opened, pieces, solid, swollen, traced_shape, transformed, union
from synthesis.shapes.parts.kit import Mark, Piece, Role
from synthesis.training.cartoon.canvas import SCALE, Canvas, from_canvas
from synthesis.training.cartoon.flattening import Flat
from synthesis.training.cartoon.parsing import Label

MARGIN, FINER = 6, 2  # in pixels, and as a factor on their number
TOLERANCE, IRIS, SPECK = 0.035, 3.5, 0.35  # in the artist's units: the least radius of the second, and an area
HAIRLINE = 0.33  # as a half width
BLACK, DEEP, WHITE, GREY = 20, 33, 92, 12  # in L*, and the most chroma of such a colour
SAME_HUE = 0.2  # A shade of a colour has factors on its red, green and blue that differ by less.
MAIN_CLOTH = 0.25  # the least share of the clothes that takes the sitter's colour


def trace(canvas: Canvas, flat: Flat, labels: Array, mask: Array, kind: str) -> Piece | None:
    x, y, width, height = cv2.boundingRect(mask.view(np.uint8))
    corner = np.maximum((x - MARGIN, y - MARGIN), 0)
    box = np.s_[corner[1] : y + height + MARGIN, corner[0] : x + width + MARGIN]
    flat, labels, mask = flat.at(*box), labels[box], mask[box]
    # Dark colours go on last, so that their edges are the ones that show.
    numbers = sorted(np.unique(flat.first[mask]).tolist(), key=lambda number: -flat.colours[number, 0])
    clothes = labels == Label.CLOTHES
    cloth = _main_cloth(flat, mask & clothes)
    if cloth is not None and not is_black(cloth) and not is_shade(cloth, canvas.flat.colours[canvas.skin]):
        clothes |= (flat.colours == cloth).all(axis=1)[flat.first]  # The paint knows the neckline best.
    by_ground = grown((flat.first == canvas.ground).view(np.uint8), 3) > 0
    marks = []
    for place, number in enumerate(numbers):
        own, above = mask & (flat.first == number), mask & np.isin(flat.first, numbers[place + 1 :])
        for is_cloth in (False, True) if kind == "body" else (False,):
            area = own & (clothes == is_cloth) if kind == "body" else own
            if area.sum() < SPECK * SCALE**2:
                continue
            if (
                kind == "body"
                and by_ground[area].mean() > 0.9
                and _is_blend(canvas, number, cloth if is_cloth else None)
            ):
                continue
            near = grown(area.view(np.uint8), 1) * (own | (flat.first != number))
            tucked = grown(area.view(np.uint8), 2) * grown((own | above).view(np.uint8), -1) * (above | own)
            coverage = np.maximum(flat.coverage([number]) * near, tucked)
            # Where its own colour goes on beyond it, its edge is only the network's guess.
            is_open = grown(((flat.first == number) & ~area).view(np.uint8), 3).astype(np.float32)
            coverage += blur(is_open, 2) * (blur(coverage, 3.5) - coverage) * (flat.colours[number, 0] > BLACK)
            if (shape := _without_broken_hairlines(_shape(coverage, corner), kind)).area:
                marks.append(Mark(shape, *_role(canvas, number, kind, cloth if is_cloth else None, is_cloth)))
    if kind == "eyes" and marks:
        marks = _with_white(marks) if canvas.flat.colours[canvas.skin, 0] > WHITE else _with_iris(marks)
    return Piece(tuple(marks)) if marks else None


def is_shade(colour: Array, of: Array) -> bool:
    factors = _factors(colour, of)
    return bool(np.ptp(factors) < SAME_HUE and factors.max() < 1.3)


def is_black(colour: Array) -> bool:
    return bool(colour[0] < BLACK and np.hypot(*colour[1:]) < GREY)


def _is_blend(canvas: Canvas, number: int, cloth: Array | None) -> bool:
    """Whether a colour could be the ground's, blurred into the skin or the cloth. An outline is darker than both."""
    colours = canvas.flat.colours
    inner = colours[canvas.skin] if cloth is None else cloth
    return number != canvas.ground and bool(colours[number, 0] > min(colours[canvas.ground, 0], inner[0]) - 3)


def _with_white(marks: list[Mark]) -> list[Mark]:
    """On bare paper an eye's white need not be drawn, but on any other skin it does."""
    eye = max(pieces(union(mark.shape for mark in marks)), key=lambda piece: piece.area)
    white = opened(swollen(eye.convex_hull, -0.7), 1.2)
    has_pupil = opened(eye, 2).area > 0
    return [Mark(white, Role.OWN, np.array([100.0, 0, 0])), *marks] if has_pupil and (white - eye).area > 6 else marks


def _with_iris(marks: list[Mark]) -> list[Mark]:
    """On a white, a disc of some dark colour is an iris, even if the lashes have that colour too."""
    last = marks[-1]
    if any(mark.role is Role.IRIS for mark in marks) or marks[0].colour[0] < WHITE or is_black(last.colour):
        return marks
    spoke = shapely.maximum_inscribed_circle(last.shape, 0.05)
    if last.role is not Role.OWN or spoke.length < IRIS:
        return marks
    centre = np.array(spoke.coords[0])
    iris = Mark(ellipse(centre, spoke.length - 0.6), Role.IRIS, np.full(3, 0.9))
    return [*marks, iris, Mark(ellipse(centre, 0.52 * spoke.length), Role.OWN, last.colour * (0.6, 0.3, 0.3))]


def _without_broken_hairlines(shape: Shape, kind: str) -> Shape:
    """A line that is finer than the drawing's pixels comes out as a row of specks."""
    whole = [piece for piece in pieces(shape) if opened(piece, HAIRLINE).area > 0.25 * piece.area]
    return union(whole) if kind == "body" or len(pieces(shape)) - len(whole) > 3 else shape


def _main_cloth(flat: Flat, clothes: Array) -> Array | None:
    counts = np.bincount(flat.first[clothes], minlength=len(flat.colours)) * (flat.colours[:, 0] > BLACK / 4)
    return flat.colours[counts.argmax()] if counts.max() > MAIN_CLOTH * clothes.sum() else None


def _role(canvas: Canvas, number: int, kind: str, cloth: Array | None, is_cloth: bool) -> tuple[Role, Array]:
    colour, skin = canvas.flat.colours[number], canvas.flat.colours[canvas.skin]
    is_white = colour[0] > WHITE and np.hypot(*colour[1:]) < GREY
    if is_cloth:
        if cloth is not None and np.array_equal(colour, cloth):
            return Role.CLOTHES, np.ones(3)
        if cloth is None or is_white or is_black(colour):
            return Role.OWN, colour
        if np.ptp(factors := _factors(colour, cloth)) < 2 * SAME_HUE and factors.max() < 1.3:
            return Role.CLOTHES, np.full(3, factors.mean())
        if colour[0] < min(cloth[0], DEEP):
            return Role.CLOTHES, np.full(3, 0.5)
        return (Role.SKIN, np.ones(3)) if number == canvas.skin else (Role.SHIRT, np.ones(3))
    if is_black(colour) or (is_white and kind in ("eyes", "mouth")):
        return Role.OWN, colour
    if kind == "brows" and not (
        is_shade(colour, skin) and _factors(colour, skin).mean() > 0.85 and colour[0] < skin[0] + 3
    ):
        return Role.HAIR, np.ones(3)
    is_deep = _factors(colour, skin).mean() < 0.55 or colour[0] < DEEP
    if kind in ("nose", "cheeks", "ears", "body") or (is_shade(colour, skin) and not is_deep):
        return Role.SKIN, _factors(colour, skin).clip(0, 1.15)
    if kind == "eyes" and colour[0] > 25 and np.hypot(*colour[1:]) > GREY and not is_shade(colour, skin):
        return Role.IRIS, np.ones(3)
    return Role.OWN, colour


def _factors(colour: Array, of: Array) -> Array:
    return np.asarray((to_rgb(colour) + 8) / (to_rgb(of) + 8))


def _shape(coverage: Field, corner: Array) -> Shape:
    fine = cv2.resize(np.pad(coverage.astype(np.float32), 2), None, fx=FINER, fy=FINER, interpolation=cv2.INTER_CUBIC)
    shape = traced_shape(where_positive(blur(fine, 1.1) - 0.47))
    shape = transformed(shape, lambda points: from_canvas((points + 0.5) / FINER - 2.5 + corner))
    return shapely.simplify(solid(shape, SPECK), TOLERANCE)
