"""Questions about the drawing that `draw` gives for some options."""

from dataclasses import replace
from functools import partial
from typing import Any

from synthesis.analysis import Analysis, analysis_of
from synthesis.caricature.files import open_artist
from synthesis.caricature.methods import variant_words
from synthesis.caricature.traits.choosing import standing_out
from synthesis.errors import OptionError
from synthesis.guided.influence import Influence
from synthesis.imaging.arrays import Image
from synthesis.options import DEFAULT_SIZE, DEFAULT_STYLE, VARIANTS, Options
from synthesis.pipeline import draft_of, scene_of
from synthesis.scene.caricature import readings_of
from synthesis.scene.choice import choose_subjects
from synthesis.scene.composition import Scene
from synthesis.scene.framing import within_picture
from synthesis.scene.group import find_group
from synthesis.styles.catalogue import UNSTYLED
from synthesis.styles.files import expressions_of, open_shapes, open_style, style_for
from synthesis.styles.protocol import Style


def framed_photo(
    photo: Image | Analysis, style: str = DEFAULT_STYLE, size: int = DEFAULT_SIZE, **choices: Any
) -> Image:
    """The photo as it was taken, framed as `draw` frames the drawing: the "before" of a before and after."""
    options = Options(style, size, **choices)
    look, scene = _staged(analysis_of(photo), options)
    return look.framed_photo(scene, options)


def heads(
    photo: Image | Analysis, style: str = DEFAULT_STYLE, size: int = DEFAULT_SIZE, **choices: Any
) -> list[list[list[float]]]:
    """The convex outline of each head that `draw` shows, with its hair and hat, largest face first.

    A point is `[x, y]`, in shares of the picture's width and height. Only what lies in the picture is given.
    """
    options = Options(style, size, **choices)
    look, scene = _staged(analysis_of(photo), options)
    parts = (within_picture(look.locate(scene, options, outline)) for outline in scene.heads(options))
    return [part.tolist() for part in parts if len(part)]


def explain(
    photo: Image | Analysis, point: tuple[float, float], style: str = DEFAULT_STYLE, **choices: Any
) -> list[Influence]:
    """The example patches behind a point of a drawing, given as shares of its width and height. Largest share first."""
    options, analysis = Options(style, **choices), analysis_of(photo)
    if not all(0 <= share <= 1 for share in point):
        raise OptionError(f"the point must lie in the picture, from (0, 0) to (1, 1), not at {point}")
    if style in UNSTYLED:
        raise OptionError(f"{style} is drawn from no examples, so there is nothing to explain")
    look, scene = _staged(analysis, options)
    return look.explain(scene, partial(draft_of, analysis, options), options, point)


def variants(photo: Image | Analysis, **choices: Any) -> list[str]:
    """Words for variants 1 to 3 of the largest face that these options choose, such as "longer chin, wider smile".

    A profile is never exaggerated, so it has none.
    """
    options = replace(Options(**choices), variant=VARIANTS[0], traits=())  # which refuses a method that has none
    faces = choose_subjects(analysis_of(photo), options)
    return variant_words(open_artist(options.artist), faces[0], options.method) if faces else []


def traits(photo: Image | Analysis, **choices: Any) -> list[str]:
    """The traits that a caricature pushes unless it is steered, such as "tall-hair", the strongest first.

    Of a group, these are everyone's, from the largest face down. A profile has none.
    """
    options, analysis = replace(Options(**choices), caricature=1), analysis_of(photo)
    readings = readings_of(analysis, find_group(analysis, options), options).values()
    manner = open_artist(options.artist).manner
    return list(dict.fromkeys(name for reading in readings for name in standing_out(reading, manner)))


def expression_names(style: str = DEFAULT_STYLE, shapes: str | None = None) -> list[str]:
    """The expressions that a style can show, in its own shapes or in these."""
    return expressions_of(open_style(style), shapes)


def check_style(options: Options) -> None:
    """Raises if the style, shapes, backdrop and expression cannot be had together, whatever the photo."""
    style_for(options)
    if options.shapes:
        open_shapes(options.shapes)


def _staged(analysis: Analysis, options: Options) -> tuple[Style, Scene]:
    look = style_for(options)
    return look, scene_of(analysis, look.scene_options(options))
