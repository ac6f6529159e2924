"""`draw`, but as curves. It takes the place of the pipeline's last two stages, for a style whose look is flat."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from synthesis.analysis import Analysis, analysis_of
from synthesis.errors import StyleError
from synthesis.imaging.arrays import Image
from synthesis.imaging.colour import grey
from synthesis.imaging.polygons import rectangle
from synthesis.options import DEFAULT_SIZE, DEFAULT_STYLE, Options, Stage
from synthesis.pipeline import draft_of, scene_of
from synthesis.styles.files import open_style, style_for
from synthesis.styles.protocol import FlatStyle, Style
from synthesis.styles.vectors import size_of
from synthesis.vector.artwork import WHITE, Artwork, Colour, Gradient, Patch, colour_of

FLAT_EXAMPLES = "toon, anime, line, doodle, flat or cel"
BLEED = 2  # Shapes run past the picture's edge, or those beneath would show along it.


def draw_vector(
    photo: Image | Analysis,
    style: str = DEFAULT_STYLE,
    size: int = DEFAULT_SIZE,
    *,
    on_stage: Callable[[Stage], object] = lambda stage: None,
    **choices: Any,
) -> Artwork:
    """The picture that `draw` gives. Of the `size` it keeps only the proportions, which are rounded to pixels."""
    options = Options(style, size, **choices)
    look, analysis = _flat(style_for(options), style), analysis_of(photo)
    on_stage(Stage.FINDING)
    scene = scene_of(analysis, look.scene_options(options))
    on_stage(Stage.DRAWING)
    painted = scene.with_own_background(options)
    width, height = map(float, size_of(scene.viewport, options))
    patches = []
    for patch in look.patches(scene, partial(draft_of, analysis, options), painted):
        spare = BLEED + 3 * patch.softness
        if (shown := patch.within(rectangle(-spare, -spare, width + spare, height + spare))).shape.area:
            patches.append(_in_grey(shown) if scene.sitters[0].light.monochrome else shown)
    artwork = Artwork(width, height, patches)
    if painted.background_colour or painted.effective_background == "photo":
        return artwork.on(painted.background_colour or WHITE)
    return artwork


def is_flat(style: str) -> bool:
    """Whether a starter style or style file has neither texture nor lighting, so that it can be a vector."""
    return open_style(style).is_flat


def check_vector(style: str) -> None:
    """Raises if the style cannot be a vector, whatever the photo."""
    _flat(open_style(style), style)


def _flat(look: Style, name: str) -> FlatStyle:
    if not (look.is_flat and isinstance(look, FlatStyle)):
        raise StyleError(
            f"the style {Path(name).stem} is textured or softly lit, so it cannot be a vector; "
            f"choose a flat style, such as {FLAT_EXAMPLES}, or the format png or pdf"
        )
    return look


def _in_grey(patch: Patch) -> Patch:
    def greyed(colour: Colour) -> Colour:
        return colour_of(grey(np.array([[colour]], np.uint8))[0, 0])

    if isinstance(patch.paint, Gradient):
        return replace(patch, paint=replace(patch.paint, colours=list(map(greyed, patch.paint.colours))))
    return replace(patch, paint=greyed(patch.paint))
