"""Makes a fresh square for the network from an example: moved, bent, recoloured, printed and photographed."""

import functools

import cv2
import numpy as np

from scripts.train_cartoons.chance import about, any_colour, between, hsv, maybe, noise, one_of
from scripts.train_cartoons.example import SIDE, Example, any_of
from synthesis.imaging.arrays import Array, Field, Image, Points
from synthesis.training.cartoon.parsing import INPUT_SIDE, MIRRORED_POINTS, OUTPUT_SIDE, Label

CLOSE_ROOM, FAR_ROOM = (1.15, 2.4), (1.3, 6.5)  # sides of the square in heads, once the head is found and before
FAR_SHARE = 0.17
KNOTS = 4  # across the grid that bends the picture


def augmented(example: Example) -> Example:
    """Its picture has the network's input size, and all else the output's."""
    knots = _knots(example)
    fine, coarse = (_grid(knots, side) for side in (INPUT_SIDE, OUTPUT_SIDE))
    picture, step = example.picture, np.hypot(*(fine[96, 97] - fine[96, 96]))
    ground = np.median(np.concatenate([picture[0, ::16], picture[::16, 0], picture[::16, -1]]), axis=0).tolist()
    if step > 1.35:
        picture = cv2.GaussianBlur(picture, (0, 0), 0.4 * step)
    picture = cv2.remap(picture, fine, None, cv2.INTER_LINEAR, borderValue=ground)
    outside = any_of(Label.GROUND)
    labels = cv2.remap(example.labels, coarse, None, cv2.INTER_NEAREST, borderValue=(outside,))
    head = cv2.remap(example.head, coarse, None, cv2.INTER_LINEAR)
    points = None if example.points is None else _located(example.points, coarse)
    if points is not None and maybe(0.3):  # The picture ends a little below the chin.
        end = max(1, int(np.nan_to_num(points[4, 1], nan=OUTPUT_SIDE) + between(2, 25)))
        picture[2 * end :], labels[end:] = ground, outside
    if maybe(0.2):  # It ends near the head too, and a desk may show beyond it.
        beyond = any_colour() if maybe(0.3) else ground
        x, y, wide, _ = cv2.boundingRect(head)
        left, top, right = (max(0, int(edge)) for edge in (x - about(1, 30), y - about(1, 30), x + wide + about(1, 30)))
        picture[: 2 * top], picture[:, : 2 * left], picture[:, 2 * right :] = beyond, beyond, beyond
        labels[:top], labels[:, :left], labels[:, right:] = outside, outside, outside
    if maybe(0.5):
        picture, labels, head = (cv2.flip(plane, 1) for plane in (picture, labels, head))
        points = None if points is None else points[MIRRORED_POINTS] * (-1, 1) + (OUTPUT_SIDE - 1, 0)
    return Example(_reproduced(_recoloured(picture)), labels, head, points, example.stylised)


def _knots(example: Example) -> Points:
    """Where a grid over the square lies in the example."""
    x, y, wide, high = cv2.boundingRect(example.head) if example.points is not None else (140, 140, 170, 170)
    far = maybe(FAR_SHARE)
    size = max(wide, high)
    side = size * about(*(FAR_ROOM if far else CLOSE_ROOM))
    shift = (side - size) * np.array([between(-0.45, 0.45), between(-0.2, 0.45)]) if far else noise(2) * 0.05 * size
    grid = np.dstack(np.meshgrid(*[np.linspace(-0.5, 0.5, KNOTS)] * 2))
    grid = grid + noise(KNOTS, KNOTS, 2) * 0.025 * size / side * maybe(0.6 if example.stylised else 0.1)
    angle, stretch = float(noise(1)[0]) * one_of([0.03, 0.08, 0.2]), np.exp(0.07 * noise(1)[0])
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    return np.asarray(grid * (stretch, 1 / stretch) @ turn * side + (x + wide / 2, y + high / 2) + shift)


@functools.cache
def _spline(side: int) -> Field:
    """The weight of each knot at each pixel, along one axis."""
    at, knots = (np.arange(side) + 0.5) / side, np.linspace(0, 1, KNOTS)
    return np.asarray(np.vander(at, KNOTS) @ np.linalg.inv(np.vander(knots)), np.float32)


def _grid(knots: Points, side: int) -> Field:
    weights = _spline(side)
    return np.dstack([weights @ knots[..., axis].astype(np.float32) @ weights.T for axis in (0, 1)])


def _located(points: Points, grid: Field) -> Points:
    """Where the grid takes each point from, by Newton's method. NaN if it is outside."""
    middle = OUTPUT_SIDE // 2
    slope = np.linalg.inv(
        np.array([grid[middle, -1] - grid[middle, 0], grid[-1, middle] - grid[0, middle]]) / (OUTPUT_SIDE - 1)
    )
    known = np.isfinite(points).all(axis=1, keepdims=True)
    found = np.full(points.shape, float(middle))
    for _ in range(5):
        nearest = found.round().clip(0, OUTPUT_SIDE - 1).astype(int)
        found = nearest + (np.nan_to_num(points) - grid[nearest[:, 1], nearest[:, 0]]) @ slope
    return np.where(known & (abs(found - middle) < middle).all(axis=1, keepdims=True), found, np.nan)


def _recoloured(picture: Image) -> Image:
    if maybe(0.1):
        picture = np.ascontiguousarray(picture[..., one_of([[2, 1, 0], [1, 0, 2], [0, 2, 1], [1, 2, 0]])])
    if maybe(0.1):
        picture = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    if maybe(0.08):  # a heavier or lighter pen
        changed = one_of([cv2.erode, cv2.dilate])(picture, np.ones((3, 3), np.uint8))
        picture = cv2.addWeighted(picture, 0.5, changed, 0.5, 0)
    return picture


@functools.cache
def _grain() -> Array:
    grain = noise(SIDE, SIDE)
    return cv2.cvtColor(grain + 2 * cv2.GaussianBlur(grain, (0, 0), 1.5), cv2.COLOR_GRAY2RGB)


def _reproduced(picture: Image) -> Image:
    if maybe(0.14):  # a small file, or pixel art
        side, blocks = int(about(40, 130)), maybe(0.3)
        small = cv2.resize(
            picture, (side, side), interpolation=cv2.INTER_NEAREST_EXACT if blocks and side > 70 else cv2.INTER_AREA
        )
        picture = cv2.resize(
            small, (INPUT_SIDE, INPUT_SIDE), interpolation=cv2.INTER_NEAREST_EXACT if blocks else cv2.INTER_CUBIC
        )
    if maybe(0.35):  # paper, in uneven light
        paper = hsv(one_of([between(0.05, 0.16), between(0, 1)]), between(0, 0.22), between(0.62, 1)) / 255
        light = (paper * (1 + between(0, 0.12) * noise(3, 3, 1))).astype(np.float32)
        fade = between(0, 0.3)
        x, y = (int(between(0, SIDE - INPUT_SIDE)) for _ in range(2))
        seen = picture.astype(np.float32) * (1 - fade) + 255 * fade
        seen += _grain()[y : y + INPUT_SIDE, x : x + INPUT_SIDE] * about(1, 9)
        seen *= cv2.resize(light, (INPUT_SIDE, INPUT_SIDE), interpolation=cv2.INTER_CUBIC)
        picture = seen.clip(0, 255).astype(np.uint8)
        if maybe(0.1):  # ruled
            rules = picture[int(between(0, 9)) :: int(between(9, 30))]
            rules[:] = rules * between(0.7, 0.9)
        if maybe(0.4):
            picture = cv2.GaussianBlur(picture, (0, 0), between(0.4, 1))
    if maybe(0.12):
        _, encoded = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, int(between(30, 85))])
        picture = np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR))
    return picture
