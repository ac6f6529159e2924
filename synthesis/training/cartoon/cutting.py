"""Cutting a cartoon's features, ears and body out of it, as vector marks."""

from typing import NamedTuple

import cv2
import numpy as np
from scipy.ndimage import binary_fill_holes, distance_transform_edt
from skimage.morphology import convex_hull_image

from synthesis.imaging.arrays import Array
from synthesis.imaging.fields import grown, polygon_mask
from synthesis.imaging.spline import pixel_grid
from synthesis.shapes.parts.kit import DIRECTIONS, HEAD_CENTRE, Piece
from synthesis.training.cartoon.canvas import COVERS, FEATURES, SCALE, Canvas, to_canvas
from synthesis.training.cartoon.outline import Outline
from synthesis.training.cartoon.parsing import Label
from synthesis.training.cartoon.tracing import trace

# In the artist's units, or their squares.
SMALLEST = {"eyes": 3, "brows": 3, "nose": 1.5, "mouth": 3, "ears": 30, "body": 150}
TOGETHER = {"eyes": 3, "brows": 2, "nose": 7, "mouth": 4, "ears": 2, "body": 12}  # A stroke further off is a stray.
CLEAR_OF_EDGE, CLEAR_OF_CHIN, NECK_BEHIND = 1.5, 1.2, 45


class Cut(NamedTuple):
    pieces: tuple[Piece, ...]
    hidden: float  # the share of its edge that touches hair, a beard, glasses or another feature


def cut_parts(canvas: Canvas, outline: Outline) -> dict[str, Cut]:
    left, right = to_canvas(canvas.points[:2])
    on_right = (pixel_grid(canvas.labels.shape) - (left + right) / 2) @ (right - left) > 0
    cuts = {
        "eyes": _cut(canvas, "eyes", Label.EYE, [~on_right, on_right]),
        "brows": _cut(canvas, "brows", Label.BROW, [~on_right, on_right]),
        "nose": _cut(canvas, "nose", Label.NOSE, [canvas.seen]),
        "mouth": _cut(canvas, "mouth", Label.MOUTH, [canvas.seen]),
        "ears": _cut(canvas, "ears", Label.EAR, [~on_right, on_right]),
        "body": _cut_body(canvas, outline),
    }
    return {kind: cut for kind, cut in cuts.items() if cut}


def _cut(canvas: Canvas, kind: str, label: Label, sides: list[Array]) -> Cut | None:
    others = canvas.where(*COVERS, *(other for other in FEATURES if other != label))
    pieces, hidden = [], []
    for side in sides:
        mask = _main_group(canvas.where(label) & side, kind)
        if mask.any() and (piece := trace(canvas, canvas.flat, canvas.labels, binary_fill_holes(mask), kind)):
            pieces.append(piece)
            hidden.append(_touching(mask, others))
    return Cut(tuple(pieces), max(hidden)) if pieces else None


def _cut_body(canvas: Canvas, outline: Outline) -> Cut | None:
    """It runs on up behind the head, and down past the foot of the drawing if that cuts it."""
    body = _main_group(canvas.where(Label.NECK, Label.CLOTHES), "body")
    if not body.any():
        return None
    reach = outline.radii + np.nanmax([*outline.half_widths, 0]) + CLEAR_OF_CHIN
    head = polygon_mask(body.shape, to_canvas(HEAD_CENTRE + DIRECTIONS * reach[:, None])) > 0
    in_front = canvas.where(Label.HAIR, Label.BEARD, Label.HAT) & ~head
    hidden = _touching(body & ~head, in_front)
    rows, columns = np.indices(body.shape)
    # Beneath locks that lie on the shoulders, the clothes go on.
    clothes = body & canvas.where(Label.CLOTHES)
    if clothes.any() and (covered := in_front & convex_hull_image(clothes)).any():
        inner = grown((body & ~head).view(np.uint8), -2) > 0
        nearest = distance_transform_edt(~inner, return_distances=False, return_indices=True)
        covered = (grown(covered.view(np.uint8), 2) > 0) & (body | covered)
        rows[covered], columns[covered] = nearest[0][covered], nearest[1][covered]
    level = np.arange(len(body))[:, None]
    chin, foot = (np.where(area, level, 0).max(axis=0) for area in (head, canvas.seen))
    source = np.clip(level, np.minimum(chin + 1, len(body) - 1), np.maximum(foot - round(CLEAR_OF_EDGE * SCALE), 0))
    rows, columns = (np.take_along_axis(each, source, axis=0) for each in (rows, columns))
    mask = body[rows, columns] & ((level > chin) | (head & (level > chin.max() - NECK_BEHIND * SCALE)))
    piece = trace(canvas, canvas.flat.at(rows, columns), canvas.labels[rows, columns], mask, "body")
    return Cut((piece,), hidden) if piece else None


def _main_group(mask: Array, kind: str) -> Array:
    """Its largest stroke, with those near it."""
    _, groups = cv2.connectedComponents(grown(mask.view(np.uint8), round(TOGETHER[kind] * SCALE / 2)))
    sizes = np.bincount(groups[mask], minlength=1)
    return np.asarray(mask & (groups == sizes.argmax()) & (sizes.max() > SMALLEST[kind] * SCALE**2))


def _touching(mask: Array, others: Array) -> float:
    rim = (grown(mask.view(np.uint8), 2) > 0) & ~binary_fill_holes(mask)
    return float(others[rim].mean()) if rim.any() else 1
