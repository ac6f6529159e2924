"""The stages of a drawing, in order."""

from collections.abc import Callable
from typing import Literal

import numpy as np
import skimage.data

from synthesis.arrays import Image
from synthesis.colour.finishing import finish
from synthesis.draft.compose import make_draft
from synthesis.errors import OptionError
from synthesis.guided.guides import SIDE
from synthesis.options import DEFAULT_SIZE, DEFAULT_STYLE, Options, Stage
from synthesis.scene import set_scene
from synthesis.styles.files import open_style
from synthesis.styles.painting import paint


def draw(
    photo: Image,
    style: str = DEFAULT_STYLE,
    size: int = DEFAULT_SIZE,
    *,
    frame: str = "portrait",
    colours: str | None = None,
    background: str | None = None,
    face: int | Literal["all"] | None = None,
    on_stage: Callable[[Stage], object] = lambda stage: None,
) -> Image:
    """Draw an RGB or RGBA photo. The result is RGB, or RGBA when the background is transparent."""
    options = Options(style, size, frame, colours, background, face)
    _check(photo)
    look = None if style == "photo" else open_style(style)

    on_stage(Stage.FINDING)
    scene = set_scene(photo, options)
    # Textures have one size, so a smaller picture is drawn at that size and reduced.
    canvas = scene.frame.with_longest_side(max(size, 2 * SIDE))
    result = scene.frame.with_longest_side(size)
    if look is None:
        return finish(canvas.take(scene.photo), scene.opacity(canvas), result, options, monochrome=False)

    on_stage(Stage.DRAFTING)
    draft = make_draft(scene)

    on_stage(Stage.DRAWING)
    picture, opacity = paint(draft, look, canvas, options)
    return finish(picture, opacity, result, options, draft.monochrome)


def warm_up(style: str = DEFAULT_STYLE) -> None:
    """Load the models and the style, and compile the inner loops, so that the first real drawing is quick."""
    draw(skimage.data.astronaut(), style)


def _check(photo: Image) -> None:
    if (
        not isinstance(photo, np.ndarray)
        or photo.dtype != np.uint8
        or photo.shape[2:] not in ((3,), (4,))
        or not photo.size
    ):
        raise OptionError("the photo must be a uint8 array of height × width × 3 (RGB) or 4 (RGBA)")
