"""Reads a cartoonist's portrait: where the head is, its key points, and what each pixel shows.

A small network, trained by scripts/train_cartoons, looks at the whole picture and then at squares round the head.
"""

from dataclasses import dataclass
from enum import IntEnum

import cv2
import numpy as np

from synthesis.face import networks
from synthesis.imaging.arrays import Array, Field, Image, Mask, Points
from synthesis.imaging.view import View
from synthesis.training.notes import KEY_POINTS


class Label(IntEnum):
    """An outline belongs to the thing that it encloses."""

    GROUND = 0
    FACE = 1  # the head's visible skin, with its blush and freckles
    EAR = 2
    NECK = 3  # and any other bare skin
    CLOTHES = 4
    HAIR = 5
    HAT = 6
    BEARD = 7  # and moustache
    GLASSES = 8  # rims, and lenses that hide the eyes
    EYE = 9  # with its lids and lashes
    BROW = 10
    NOSE = 11
    MOUTH = 12  # with lips, teeth and tongue


MIRRORED_POINTS = [1, 0, 2, 3, 4]  # the KEY_POINTS, with the eyes swapped

WEIGHTS = networks.MODELS / "cartoon_parser.tflite"
INPUT_SIDE, OUTPUT_SIDE = 192, 96
# The network's channels: one for each label, the bare head, how stylised it is, and one for each key point.
HEAD, STYLISED, FIRST_POINT = len(Label), len(Label) + 1, len(Label) + 2
CHANNELS = FIRST_POINT + len(KEY_POINTS)

SIDE = 320  # of the result
ROOMS = (2.2, 1.7, 1.25)  # the sides of the squares that are read, in heads; the first is the result's
HEAD_IN_SPREADS = 1.9  # a usual head's height, over the spread of its key points
FEATHER = 0.12  # of a square's side, over which its reading fades into the wider ones
POINT_REACH = 3  # output pixels round a peak that count as the same answer
LEAST_CONFIDENCE = 0.62
SURE = 0.75  # a first look that is this confident needs no other


@dataclass(frozen=True)
class Parsed:
    view: View  # from the picture to an upright square round the head
    chances: Field  # of each Label, in that square
    head: Mask  # the whole bare head without its ears, also where it is hidden
    points: Points  # the KEY_POINTS in the picture's pixels; a hidden or missing one is where it would be
    confidence: float  # 0 to 1
    stylised: float  # 1 for a cartoon, 0 for a realistic drawing, a painting or a photo


def parse_cartoon(picture: Image, points: Points | None = None) -> Parsed | None:
    """None if there is no face. A curator's `points` say where the head is, and are kept."""
    found = _find(picture) if points is None else _read(picture, _square_round_points(points, ROOMS[0]))
    found = _read(picture, _square_round_head(found, points, ROOMS[1]))
    readings = [_read(picture, _square_round_head(found, points, room)) for room in ROOMS]
    confidence = float(np.mean([reading.confidence for reading in readings]))
    if points is None and confidence < LEAST_CONFIDENCE:
        return None
    view = readings[0].view.with_longest_side(SIDE)
    chances, head = _blend(readings, view)
    return Parsed(
        view,
        chances,
        head,
        np.median([reading.points for reading in readings], axis=0) if points is None else np.array(points, np.float32),
        confidence,
        float(np.mean([reading.stylised for reading in readings])),
    )


def _find(picture: Image) -> Parsed:
    """The best reading of the whole picture or, if the head may be small, of a part."""
    size = np.array(picture.shape[1::-1])
    whole = _read(picture, _square(size / 2, 1.1 * size.max()))
    if whole.confidence >= SURE:
        return whole
    centres = [size * (x, y) for x in (0.25, 0.5, 0.75) for y in (0.25, 0.5, 0.75)]
    parts = [_read(picture, _square(centre, 0.55 * size.max())) for centre in centres]
    return max([whole, *parts], key=lambda reading: reading.confidence)


def _square(centre: Array, side: float) -> View:
    left, top = map(float, centre - side / 2)
    return View(left, top, OUTPUT_SIDE / float(side), OUTPUT_SIDE, OUTPUT_SIDE)


def _square_round_points(points: Points, room: float) -> View:
    return _square(np.mean(points[:3], axis=0), room * HEAD_IN_SPREADS * max(float(np.ptp(points, axis=0).max()), 1))


def _square_round_head(reading: Parsed, points: Points | None, room: float) -> View:
    """Round the head that holds the points, which are the reading's own unless they are given."""
    view, points = reading.view, reading.points if points is None else points
    _, pieces, boxes, _ = cv2.connectedComponentsWithStats((reading.head > 0.5).astype(np.uint8))
    x, y = np.clip((points[:4].mean(axis=0) - view.box[:2]) * view.scale, 0, OUTPUT_SIDE - 1).astype(int)
    if not pieces[y, x]:
        return _square_round_points(points, room)
    corner, size = boxes[pieces[y, x], :4].reshape(2, 2) / view.scale
    return _square(view.box[:2] + corner + size / 2, room * size.max())


def _read(picture: Image, view: View) -> Parsed:
    """One look at a square, and one at its mirror image."""
    square = _cut(picture, view.with_longest_side(INPUT_SIDE)).astype(np.float32) / 255
    straight, mirrored = _run(square), _run(square[:, ::-1])[:, :, ::-1]
    mirrored[FIRST_POINT:] = mirrored[FIRST_POINT:][MIRRORED_POINTS]
    logits = (straight + mirrored) / 2
    chances = _softmax(logits[:HEAD], (0,)).transpose(1, 2, 0)
    head = _chance(logits[HEAD])
    stylised = _chance(np.average(logits[STYLISED], weights=head + 1e-6, keepdims=True))
    peaks = np.array([_peak(heat) for heat in _softmax(logits[FIRST_POINT:], (1, 2))])
    points = ((peaks[:, :2] + 0.5) / view.scale + view.box[:2] - 0.5).astype(np.float32)
    on_head = head[tuple(peaks[:4, 1::-1].round().astype(int).T)].mean()
    confidence = float(peaks[:, 2].mean() * on_head)
    return Parsed(view, chances, head, points, confidence, stylised.item())


def _run(square: Field) -> Field:
    return networks.run(WEIGHTS.stem, square)[0].transpose(2, 0, 1)


def _cut(picture: Image, view: View) -> Image:
    """Beyond the picture lies the usual colour of its edge, as in training."""
    ground = np.median(np.concatenate([picture[0], picture[:, 0], picture[:, -1]]), axis=0)
    xs, ys = (start + (np.arange(view.width) + 0.5) / view.scale for start in view.box[:2])
    square = view.take(picture)
    square[(ys < 0) | (ys > picture.shape[0])] = ground
    square[:, (xs < 0) | (xs > picture.shape[1])] = ground
    return square


def _chance(logits: Field) -> Field:
    return np.asarray((1 + np.tanh(logits / 2)) / 2)


def _softmax(logits: Field, axes: tuple[int, ...]) -> Field:
    odds: Field = np.exp(logits - logits.max(axis=axes, keepdims=True))
    return np.asarray(odds / odds.sum(axis=axes, keepdims=True))


def _peak(heat: Field) -> tuple[float, float, float]:
    """The likeliest x and y, and the chance that the point is near there."""
    y, x = np.unravel_index(cv2.GaussianBlur(heat, (0, 0), 1).argmax(), heat.shape)
    ys, xs = np.indices(heat.shape)
    near = heat * (np.maximum(abs(xs - x), abs(ys - y)) <= POINT_REACH)
    return float(np.average(xs, weights=near)), float(np.average(ys, weights=near)), float(near.sum())


def _blend(readings: list[Parsed], view: View) -> tuple[Field, Mask]:
    """The chances and the head. Closer looks count for more, since they see finer marks."""
    ramp = np.minimum(np.arange(OUTPUT_SIDE), np.arange(OUTPUT_SIDE)[::-1]) / (FEATHER * OUTPUT_SIDE)
    window = np.minimum.outer(ramp, ramp).clip(0, 1).astype(np.float32)
    layers: list[Field] = []
    weights: list[Field] = []
    for reading in readings:
        planes = [*reading.chances.transpose(2, 0, 1), reading.head]
        layers.append(np.dstack([view.take(np.ascontiguousarray(plane), reading.view) for plane in planes]))
        weight = view.take(window, reading.view, 0) if weights else np.ones(view.shape, np.float32)
        weights.append(weight[..., None] * (reading.view.scale / view.scale) ** 2)
    blended = (np.sum(np.multiply(layers, weights), axis=0) / np.sum(weights, axis=0)).clip(0, 1).astype(np.float32)
    return np.ascontiguousarray(blended[..., :HEAD]), np.ascontiguousarray(blended[..., HEAD])
