"""Cutting a cartoon's features, ears and body out of it, as vector marks."""

from typing import NamedTuple

import cv2
import numpy as np

from synthesis.imaging.arrays import Array
from synthesis.imaging.fields import grown, polygon_mask
from synthesis.imaging.spline import pixel_grid
from synthesis.shapes.parts.kit import DIRECTIONS, HEAD_CENTRE, Piece
from synthesis.styles.cartoon_file import can_be_stored
from synthesis.training.cartoon.body import between_lines, whole_body
from synthesis.training.cartoon.canvas import SCALE, Canvas, to_canvas
from synthesis.training.cartoon.labelling import COVERS, FEATURES
from synthesis.training.cartoon.outline import Outline
from synthesis.training.cartoon.parsing import Label
from synthesis.training.cartoon.tracing import trace

# In the artist's units, or their squares.
SMALLEST = {"eyes": 3, "brows": 3, "nose": 1.5, "mouth": 3, "ears": 30, "body": 150, "beard": 60}
TOGETHER = {"eyes": 3, "brows": 2, "nose": 7, "mouth": 4, "ears": 2, "body": 12}  # A stroke further off is a stray.
CLEAR_OF_CHIN, ATTACHED = 1.8, 14
ONE_EAR = 0.17  # a turn beyond which the far one is hidden
LIKE_SKIN = 24  # in CIELAB
BEARDED = 0.12  # as a share that is hidden
PAINTED = 0.2  # the least share of a body that is in paint, if its clothes are


class Cut(NamedTuple):
    pieces: tuple[Piece, ...]
    hidden: float  # the share of its edge that touches hair, a beard, glasses or another feature


def cut_parts(canvas: Canvas, outline: Outline) -> dict[str, Cut]:
    left, right = to_canvas(canvas.points[:2])
    on_right = (pixel_grid(canvas.labels.shape) - (left + right) / 2) @ (right - left) > 0
    sides = [~on_right, on_right]
    # The far brow often runs into the outline of the head.
    pen = np.median([half for half in outline.half_widths if half > 0] or [0])
    within = _head(canvas, outline.radii - 1.6 * pen)
    cuts = {
        "eyes": _cut(canvas, "eyes", Label.EYE, sides),
        "brows": _cut(canvas, "brows", Label.BROW, [side & within for side in sides]),
        "nose": _cut(canvas, "nose", Label.NOSE, [canvas.seen]),
        "mouth": _cut(canvas, "mouth", Label.MOUTH, [canvas.seen]),
        "cheeks": _cut_cheeks(canvas),
        "ears": _cut(canvas, "ears", Label.EAR, sides[:1] if canvas.turn > ONE_EAR else sides),
        "body": _cut_body(canvas, outline),
    }
    # Whiskers are taken for lips or a collar too often to trust what lies near them.
    bearded = BEARDED * min(canvas.where(Label.BEARD).sum() / (SMALLEST["beard"] * SCALE**2), 1)
    return {
        kind: cut._replace(hidden=cut.hidden + bearded * (kind in ("nose", "mouth", "body")))
        for kind, cut in cuts.items()
        if cut and all(map(can_be_stored, cut.pieces))  # Or it is a texture, and no flat drawing.
    }


def _cut(canvas: Canvas, kind: str, label: Label, sides: list[Array]) -> Cut | None:
    others = canvas.where(*COVERS) + 0.5 * canvas.where(*(other for other in FEATURES if other != label))
    pieces, hidden = [], []
    for side in sides:
        mask = _main_group(canvas.where(label) & side, kind)
        if kind == "ears":  # without the stray ends of the head's outline
            mask &= grown(grown(mask.view(np.uint8), -3), 4) > 0
        if mask.any() and (piece := trace(canvas, canvas.flat, canvas.labels, _filled(mask), kind)):
            pieces.append(piece)
            hidden.append(_touching(mask, others))
    return Cut(tuple(pieces), max(hidden)) if pieces else None


def _cut_cheeks(canvas: Canvas) -> Cut | None:
    """Blush and shade: broad tones that are near the skin's, below the eyes."""
    flat = canvas.flat
    tones = np.flatnonzero(np.linalg.norm(flat.colours - flat.colours[canvas.skin], axis=1) < LIKE_SKIN)
    mask = canvas.where(Label.FACE) & np.isin(flat.first, tones) & (flat.first != canvas.skin)
    broad = grown(mask.view(np.uint8), -round(2 * SCALE))
    broad[: round(to_canvas(canvas.points[:2]).max(axis=0)[1])] = 0
    _, patches = cv2.connectedComponents(mask.view(np.uint8))
    mask &= np.isin(patches, patches[broad > 0])
    piece = trace(canvas, flat, canvas.labels, mask, "cheeks") if mask.any() else None
    return Cut((piece,), _touching(mask, canvas.where(*COVERS, *FEATURES))) if piece else None


def _cut_body(canvas: Canvas, outline: Outline) -> Cut | None:
    body = _main_group(_without_open_ground(canvas, canvas.where(Label.NECK, Label.CLOTHES)), "body")
    head = _head(canvas, outline.radii + np.nanmax([*outline.half_widths, 0]) + CLEAR_OF_CHIN)
    if not body[_head(canvas, outline.radii + ATTACHED)].any():
        return None
    in_front = canvas.where(Label.HAIR, Label.BEARD, Label.HAT) & ~head
    labels = canvas.labels
    if canvas.ground == canvas.skin:
        bounded = between_lines(canvas, body, head)
        labels = np.where(bounded & ~body, np.bincount(labels[body]).argmax(), labels)
        body = bounded
    source, mask = whole_body(canvas, body, head, in_front)
    piece = trace(canvas, canvas.flat.at(*source), labels[source], mask, "body") if mask.any() else None
    return Cut((piece,), _touching(body & ~head, in_front)) if piece else None


def _without_open_ground(canvas: Canvas, body: Array) -> Array:
    """The network carries painted clothes on over the paper below them."""
    is_ground = canvas.flat.first == canvas.ground
    painted = grown((body & ~is_ground & canvas.where(Label.CLOTHES)).view(np.uint8), -round(3 * SCALE))
    if canvas.ground == canvas.skin or painted.sum() < PAINTED * body.sum():
        return body
    _, patches = cv2.connectedComponents(is_ground.view(np.uint8))
    return np.asarray(body & ~(is_ground & np.isin(patches, patches[canvas.where(Label.GROUND) & canvas.seen])))


def _head(canvas: Canvas, radii: Array) -> Array:
    return polygon_mask(canvas.labels.shape, to_canvas(HEAD_CENTRE + DIRECTIONS * radii[:, None])) > 0


def _main_group(mask: Array, kind: str) -> Array:
    """Its largest stroke, with those near it."""
    _, groups = cv2.connectedComponents(grown(mask.view(np.uint8), round(TOGETHER[kind] * SCALE / 2)))
    sizes = np.bincount(groups[mask], minlength=1)
    return np.asarray(mask & (groups == sizes.argmax()) & (sizes.max() > SMALLEST[kind] * SCALE**2))


def _touching(mask: Array, others: Array) -> float:
    rim = (grown(mask.view(np.uint8), 2) > 0) & ~_filled(mask)
    return float(others[rim].mean()) if rim.any() else 1


def _filled(mask: Array) -> Array:
    edges, _ = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return np.asarray(cv2.drawContours(np.zeros(mask.shape, np.uint8), edges, -1, 1, cv2.FILLED) > 0)
