"""Resizing and cutting pictures. `size` is the longest side of the result."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageFilter

from synthesis import Array
from synthesis import Image as Pixels

# Shares of the size.
STICKER_BORDER = 0.022
STICKER_MARGIN = 0.04
# A blur is still at a tenth of its height 1.3 radii beyond an edge.
STICKER_BLUR, STICKER_LEVEL = STICKER_BORDER / 1.3, 25
# A head with some room, in face boxes.
HEAD_SIDE = 1.5
# The circle round a group, in radii of the one that touches their heads.
GROUP_ROOM = 1.08

# Points are shares of the picture's width and height.
Outlines = Sequence[Sequence[Sequence[float]]]


def stretched(pixels: Pixels, width: int, height: int) -> Pixels:
    return np.asarray(Image.fromarray(pixels).resize((width, height), Image.Resampling.LANCZOS))


def resized(pixels: Pixels, size: int) -> Pixels:
    height, width = (max(1, round(side * size / max(pixels.shape[:2]))) for side in pixels.shape[:2])
    return stretched(pixels, width, height)


def square_round(pixels: Pixels, box: Sequence[float], size: int) -> Pixels:
    """The head round a face, whose `box` is its left, top, right and bottom as shares of the picture."""
    limits = np.array(pixels.shape[1::-1])
    start, end = np.reshape(box, (2, 2)) * limits
    side = int(np.clip(HEAD_SIDE * max(end - start), 1, min(limits)))
    left, top = np.clip((start + end - side) / 2, 0, limits - side).astype(int)
    return resized(pixels[top : top + side, left : left + side], size)


def avatar(pixels: Pixels, size: int, heads: Outlines = ()) -> Pixels:
    """A circle, RGBA: the largest that the picture holds, or a larger one if a group's heads need it."""
    corner, side = avatar_square(np.array(pixels.shape[1::-1]), heads)
    square = np.array(Image.fromarray(resized(_square(pixels, corner, side, beyond(pixels)), size)).convert("RGBA"))
    offsets = np.arange(size, dtype=np.float32) - (size - 1) / 2
    inside = np.clip((size + 1) / 2 - np.hypot(offsets[:, None], offsets), 0, 1)
    square[..., 3] = np.round(square[..., 3] * inside)
    return square


def beyond(pixels: Pixels) -> Array:
    """The colour of an avatar where its circle leaves the picture."""
    return np.asarray(np.median(pixels[0], axis=0))


def avatar_square(limits: Array, heads: Outlines) -> tuple[Array, int]:
    """The corner and side of the square round the circle, in a picture of this width and height."""
    import cv2  # The web process seldom needs it.

    points = np.vstack(heads or [[(0.5, 0.5)]]) * limits
    centre, radius = cv2.minEnclosingCircle(points.astype(np.float32))
    side = max(min(limits), round(2 * radius * GROUP_ROOM) if len(heads) > 1 else 0)
    corner = np.array(centre) - side / 2
    # As far into the picture as the room round the heads allows.
    shift = np.clip(corner, np.minimum(0, limits - side), np.maximum(0, limits - side)) - corner
    spare = side / 2 - radius * GROUP_ROOM if len(heads) > 1 else side
    corner += shift * min(1, max(spare, 0) / max(np.hypot(*shift), 1))
    return corner.round(), side


def sticker(cut_out: Pixels, size: int) -> Pixels:
    """A square, RGBA, with a white edge all round the figure of a transparent picture."""
    margin = round(STICKER_MARGIN * size)
    whole, limits = Image.fromarray(cut_out).convert("RGBA"), np.array(cut_out.shape[1::-1])
    corner, side = sticker_square(limits, whole.getbbox() or (0, 0, *limits))
    smaller = resized(_square(np.asarray(whole), corner, side, np.zeros(4)), size - 2 * margin)
    figure = Image.fromarray(np.pad(smaller, ((margin, margin), (margin, margin), (0, 0))))
    halo = figure.getchannel("A").filter(ImageFilter.GaussianBlur(STICKER_BLUR * size))
    edge = halo.point(lambda level: 255 * (level >= STICKER_LEVEL)).filter(ImageFilter.GaussianBlur(1))
    backing = Image.new("RGB", figure.size, "white")
    backing.putalpha(edge)
    return np.asarray(Image.alpha_composite(backing, figure))


def sticker_square(limits: Array, figure: Sequence[int]) -> tuple[Array, int]:
    """The corner and side of a square that holds the `figure`'s box, in a picture of this width and height."""
    start, end = np.reshape(figure, (2, 2))
    side = max(min(limits), *(end - start))
    centred = (start + end - side) / 2
    return np.where(limits >= side, np.clip(centred, 0, limits - side), centred).round(), side


def _square(pixels: Pixels, corner: Array, side: int, outside: Array) -> Pixels:
    """Past the picture's edges it has the colour `outside`."""
    picture = Image.fromarray(pixels)
    square = Image.new(picture.mode, (side, side), tuple(map(int, outside)))
    square.paste(picture, (-round(corner[0]), -round(corner[1])))
    return np.asarray(square)
