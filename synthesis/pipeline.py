"""The stages of a drawing, in order. Each has a folder of its own.

find        face/        faces and masks, cut out for each person in `sitter/crop.py`; `analysis.py` keeps them
exaggerate  caricature/  a warp of each head (Liang and others 2002), applied in `scene/group.py`
frame       scene/       who is drawn, in what frame, and against what
measure     sitter/      a description of each person: outlines, features and colours
shapes      shapes/      descriptions become marks: the draft
texture     guided/      patches of a style's examples (Li, Liu and Ngan 2011)
medium      medium/      palette, texture and pens make pixels of the draft, through `render/rasterising.py`
finish      render/      background and size

A style chooses the shapes, texture and medium: see `paint` in `styles/detailed.py` and `styles/rigged.py`.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

import skimage.data

from synthesis.analysis import Analysis, analysis_of
from synthesis.caricature.carrying import CarriedSitter
from synthesis.corrections import Corrections
from synthesis.imaging.arrays import Image
from synthesis.options import DEFAULT_SIZE, DEFAULT_STYLE, Options, Stage
from synthesis.render.finishing import finish
from synthesis.render.marks import Draft
from synthesis.scene.caricature import caricature_scene
from synthesis.scene.choice import choose_faces, corrections_of
from synthesis.scene.composition import Scene, set_scene, with_bodies
from synthesis.scene.group import exaggerate, find_group
from synthesis.shapes.expression import NAMED_EXPRESSIONS, Expression
from synthesis.shapes.protocol import Shapes
from synthesis.shapes.traced.draft import TRACED
from synthesis.sitter.crop import Sitter
from synthesis.sitter.description import Description, Measurements
from synthesis.stage_cache import Stages
from synthesis.styles.files import close_styles_except, open_shapes, style_for

# Beyond either, a drawing needs the memory that the open styles take, and takes longer than opening them again.
HEAVY_SIZE, HEAVY_FACES = 2048, 15


def draw(
    photo: Image | Analysis,
    style: str = DEFAULT_STYLE,
    size: int = DEFAULT_SIZE,
    *,
    quick: bool = False,
    on_stage: Callable[[Stage], object] = lambda stage: None,
    **choices: Any,
) -> Image:
    """Draw an RGB or RGBA photo. `choices` are the other fields of `Options`; `quick` gives a rougher preview.

    The result is RGB, or RGBA when the background is transparent, as the own background of a cut-out is.
    """
    options, analysis = Options(style, size, **choices), analysis_of(photo)
    look = style_for(options)

    def drafter(shapes: Shapes) -> Draft:
        on_stage(Stage.DRAFTING)
        draft = draft_of(analysis, options, shapes)
        on_stage(Stage.DRAWING)
        return draft

    on_stage(Stage.FINDING)
    staged = look.scene_options(options)
    if (options.size > HEAVY_SIZE and not look.is_flat) or len(choose_faces(analysis, staged)[0]) > HEAVY_FACES:
        close_styles_except(look)
    scene = scene_of(analysis, staged)
    painted = scene.with_own_background(options)
    return finish(look.paint(scene, drafter, painted, quick), painted)


def scene_of(analysis: Analysis, options: Options) -> Scene:
    return _stages(analysis, options).scene


def draft_of(
    analysis: Analysis, options: Options, shapes: Shapes = TRACED, expression: Expression | None = None
) -> Draft:
    """Measure each sitter, and draw them in these shapes unless the options name others.

    An `expression` takes the place of the one that the options name.
    """
    shapes = open_shapes(options.shapes) if options.shapes else shapes
    stages = _stages(analysis, options)
    corrections = tuple(corrections_of(analysis, options))
    if expression := expression or NAMED_EXPRESSIONS.get(options.expression or ""):
        return _redrawn(stages, shapes, corrections, expression)
    if (shapes, corrections) not in stages.drafts:
        # Drafts with other corrections would pile up as a user tries them.
        stages.drafts = {key: draft for key, draft in stages.drafts.items() if key[1] == corrections}
        stages.drafts[shapes, corrections] = shapes.draw(stages.scene, _measured(stages, corrections))
    return stages.drafts[shapes, corrections]


def warm_up(style: str = DEFAULT_STYLE) -> None:
    """Load the models and the style, and compile the inner loops, so that the first real drawing is quick."""
    draw(skimage.data.astronaut(), style, caricature=1)


def _redrawn(stages: Stages, shapes: Shapes, corrections: tuple[Corrections, ...], expression: Expression) -> Draft:
    """Only the last of these drafts is kept, since there is no end of expressions."""
    if stages.scene.is_crowd:
        return shapes.draw(stages.scene, _measured(stages, corrections), expression)
    if (shapes, corrections) not in stages.redrawings:
        stages.redrawings.clear()
        redraw = shapes.redrawing(stages.scene, list(_measured(stages, corrections)))
        stages.redrawings[shapes, corrections] = lru_cache(maxsize=1)(redraw)
    return stages.redrawings[shapes, corrections](expression)


def _measured(stages: Stages, corrections: tuple[Corrections, ...]) -> Iterator[Description]:
    measurements = stages.measurements or map(Measurements, _plain_sitters(stages.scene, stages.carried))
    plain = map(Measurements.description, measurements, corrections)
    return map(CarriedSitter.description, stages.carried, plain, stages.scene.sitters) if stages.carried else plain


def _plain_sitters(scene: Scene, carried: list[CarriedSitter]) -> tuple[Sitter, ...]:
    return tuple([each.plain for each in carried] or scene.sitters)


def _stages(analysis: Analysis, options: Options) -> Stages:
    """Find, exaggerate and frame, unless a recent drawing has done so."""

    def stages() -> Stages:
        group = find_group(analysis, options)
        if options.pushes_traits:
            scene, carried = caricature_scene(analysis, group, options)
        else:
            scene, carried = set_scene(exaggerate(group, options), options, complete=options.style != "photo"), []
        scene = with_bodies(scene, options.body, options) if options.body else scene
        sitters = () if scene.is_crowd else _plain_sitters(scene, carried)
        return Stages(scene, carried, group.latest("measurements", sitters, lambda: list(map(Measurements, sitters))))

    return analysis.stages.get(options, stages)
