"""Painting a draft straight onto a backdrop, for styles with no texture."""

from collections.abc import Callable
from functools import partial

import cv2
import numpy as np

from synthesis.imaging.arrays import Image
from synthesis.imaging.view import View
from synthesis.options import Options
from synthesis.render.backdrops import Backdrop
from synthesis.render.finishing import Painting
from synthesis.render.marks import Draft
from synthesis.scene.composition import Scene

SMALLEST_CANVAS = 256  # On a smaller one, the seams between fills would show.


def paint_on(
    backdrop: Backdrop, draft: Draft, scene: Scene, options: Options, paint: Callable[[Draft, View, Image], Image]
) -> Painting:
    """The backdrop is left out if the options ask for another background."""
    canvas = scene.viewport.canvas(max(options.size, SMALLEST_CANVAS))
    if options.effective_background == "style":
        ground = backdrop.picture(canvas, scene.viewport.level, scene.viewport.turn)
    else:
        ground = np.zeros((*canvas.shape, 4), np.uint8)
    picture = paint(draft, canvas, ground)
    opacity: Image = np.full(canvas.shape, 255, np.uint8)
    if picture.shape[2] == 4:
        opacity = cv2.extractChannel(picture, 3)
        picture = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_mRGBA2RGBA), cv2.COLOR_RGBA2RGB)
    return Painting(picture, opacity, partial(scene.viewport.cut, canvas=canvas, size=options.size), draft.monochrome)
