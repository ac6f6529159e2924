"""The last steps: size and background."""

import cv2
import numpy as np

from synthesis.arrays import Image
from synthesis.options import Options
from synthesis.view import View


def finish(picture: Image, opacity: Image, result: View, options: Options, monochrome: bool) -> Image:
    if monochrome:
        picture = grey(picture)
    if options.backdrop == "transparent":
        # Premultiplied while it is reduced, which also clears whatever lies under the transparent part.
        premultiplied = cv2.cvtColor(np.dstack([picture, opacity]), cv2.COLOR_RGBA2mRGBA)
        return cv2.cvtColor(_reduced(premultiplied, result), cv2.COLOR_mRGBA2RGBA)
    if opacity.min() < 255:
        picture = over(picture, opacity, np.full_like(picture, options.background_colour or 255))
    return _reduced(picture, result)


def over(picture: Image, opacity: Image, backdrop: Image) -> Image:
    share = opacity * np.float32(1 / 255)
    return cv2.blendLinear(picture, backdrop, share, 1 - share)


def grey(picture: Image) -> Image:
    return cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)


def _reduced(picture: Image, view: View) -> Image:
    return cv2.resize(picture, (view.width, view.height), interpolation=cv2.INTER_AREA)
