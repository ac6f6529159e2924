"""The last steps: size and background."""

from collections.abc import Callable
from typing import NamedTuple

import cv2
import numpy as np

from synthesis.imaging.arrays import Array, Image
from synthesis.imaging.colour import grey
from synthesis.imaging.compiling import compiled, inlined
from synthesis.options import Options

ROWS = 64  # that are mixed at once, so that their amounts take little memory


class Painting(NamedTuple):
    picture: Image  # on a canvas, which may be larger and finer than the result
    opacity: Image
    cut: Callable[[Image], Image]  # takes the result from a picture of the canvas
    monochrome: bool = False


def finish(painting: Painting, options: Options) -> Image:
    picture, opacity, cut, monochrome = painting
    if monochrome:
        picture = grey(picture)
    if options.effective_background == "transparent":
        # Premultiplied while it is reduced, which also clears whatever lies under the transparent part.
        premultiplied = cv2.cvtColor(
            cv2.insertChannel(opacity, cv2.cvtColor(picture, cv2.COLOR_RGB2RGBA), 3), cv2.COLOR_RGBA2mRGBA
        )
        result = cut(premultiplied)
        return cv2.cvtColor(cv2.min(result, cv2.merge([cv2.extractChannel(result, 3)] * 4)), cv2.COLOR_mRGBA2RGBA)
    if opacity.min() < 255:
        picture = lay_over(picture, opacity, np.full_like(picture, options.background_colour or 255, order="C"))
    return cut(picture)


def over(picture: Image, opacity: Image, backdrop: Image) -> Image:
    return lay_over(picture, opacity, backdrop.copy())


def lay_over(picture: Image, opacity: Image, backdrop: Image) -> Image:
    """In the backdrop's own place, which must be contiguous."""
    for top in range(0, len(backdrop), ROWS):
        rows = slice(top, top + ROWS)
        amounts = cv2.merge([opacity[rows]] * backdrop.shape[2])
        _mix_into(backdrop[rows].reshape(-1, copy=False), picture[rows].ravel(), amounts.ravel())
    return backdrop


@inlined
def mixed(under: int, above: int, amount: int) -> int:
    """All are bytes. The sum fits in 16 bits, and saying so lets many pixels be mixed at once."""
    return int(np.uint16(under * (255 - amount) + above * amount + 127) // np.uint16(255))


@compiled
def _mix_into(backdrop: Array, picture: Array, amounts: Array) -> None:
    for at in range(len(backdrop)):
        backdrop[at] = mixed(backdrop[at], picture[at], amounts[at])
