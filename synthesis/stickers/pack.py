"""Drawing a pack. The person is found and measured once, and each expression is drafted once."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from synthesis.analysis import Analysis, analysis_of
from synthesis.errors import OptionError
from synthesis.imaging.arrays import Image
from synthesis.imaging.polygons import Shape, rectangle, swollen
from synthesis.imaging.view import View
from synthesis.medium.flat import paint_flat
from synthesis.options import TRACED, Options
from synthesis.pipeline import draft_of, scene_of
from synthesis.render.coverage import coverage_of
from synthesis.render.finishing import finish
from synthesis.render.marks import Draft, polygons_of
from synthesis.shapes.assembly import assemble
from synthesis.shapes.bodies.paths import area
from synthesis.shapes.expression import Expression
from synthesis.stickers.catalogue import (
    DEFAULT_STYLE,
    EDGE,
    MARGIN,
    SIDE,
    STICKERS,
    Recipe,
    sticker_options,
    sticker_words,
)
from synthesis.stickers.edge import white_edged
from synthesis.stickers.gestures import GESTURES, draw_hands
from synthesis.stickers.layout import CANVAS, layout_of
from synthesis.stickers.loops import LOOPS, STILL, Motion
from synthesis.stickers.ornaments import draw_ornaments
from synthesis.stickers.words import lettered
from synthesis.styles.detailed import DetailedStyle
from synthesis.styles.files import open_shapes, style_for

ROOM = rectangle(*[MARGIN + EDGE + 1] * 2, *[SIDE - MARGIN - EDGE - 2] * 2)
# A bust ends in this shape, well above the foot of the words.
BUST = (ROOM & rectangle(bottom=330)) | area("25,329! 486,329! 477,390 420,449 256,472 92,449 35,390")


@dataclass(frozen=True, eq=False)
class Sticker:
    name: str
    picture: Image  # RGBA, `SIDE` pixels square
    loop: list[tuple[Image, int]]  # each frame with its milliseconds; empty for most


def draw_stickers(
    photo: Image | Analysis,
    style: str = DEFAULT_STYLE,
    *,
    words: Mapping[str, str] | None = None,
    loops: bool = True,
    **choices: Any,
) -> Iterator[Sticker]:
    """The stickers of `STICKERS`, one at a time. `words` changes or drops some stickers' words, by their names.

    `choices` are those of `draw`. The size, framing, background, expression and body are each sticker's own.
    """
    texts, poser = sticker_words(words or {}), Poser(analysis_of(photo), check_stickers(Options(style, **choices)))

    def sticker(name: str, recipe: Recipe) -> Sticker:
        frame = cache(lambda motion: _finished(poser.figure(recipe, motion), texts[name], recipe.colour))
        motions = LOOPS[recipe.loop] if loops and recipe.loop else []
        return Sticker(name, frame(STILL), [(frame(motion), milliseconds) for motion, milliseconds in motions])

    return (sticker(name, recipe) for name, recipe in STICKERS.items())


def check_stickers(options: Options) -> Options:
    """The options by which the pack is drawn. Raises if there can be no pack, whatever the photo."""
    options = sticker_options(options).cut_out()
    style = style_for(options)
    if not style.shapes:
        raise OptionError(
            f"the style {Path(options.style).stem} works on the photo's pixels, so it cannot make faces;"
            f" choose a cartoon style, such as {DEFAULT_STYLE}"
        )
    if (open_shapes(options.shapes) if options.shapes else style.shapes).name != TRACED:
        return options
    if options.shapes:
        raise OptionError(f"traced shapes cannot make faces; leave them out, or choose {DEFAULT_STYLE}'s")
    # It keeps its medium, and borrows a face that can move.
    return replace(options, shapes=DEFAULT_STYLE)


class Poser:
    """One person in one style, who can be drawn with any expression, gesture and ornament."""

    def __init__(self, analysis: Analysis, options: Options) -> None:
        self.style, self.options = style_for(options), replace(options, size=SIDE)
        scene, shapes = scene_of(analysis, options), self.style.shapes
        assert shapes
        self.draft: Callable[[Expression], Draft] = cache(lambda face: draft_of(analysis, options, shapes, face))
        layers = [self.draft(recipe.expression).layers[-1] for recipe in STICKERS.values()]
        self.layout = layout_of(layers, scene.viewport)
        frame = self.layout.viewport.frame
        self.scene = replace(scene, viewport=self.layout.viewport, view=View.of_box(frame.box, scene.view.scale))

    def figure(self, recipe: Recipe, motion: Motion) -> Image:
        """Premultiplied RGBA."""
        draft = self.draft(motion.applied(recipe.expression))
        layers, shown = draft.layers[-1:], BUST
        if recipe.gesture:
            hands, covered = draw_hands(GESTURES[recipe.gesture], self.layout, motion.swing)
            layers, shown = [*layers, hands], (BUST | swollen(covered, 2 * self.layout.pen)) & ROOM
        # Only a texture needs the figure and its tone worked out again.
        posed = assemble(self.scene, layers) if isinstance(self.style, DetailedStyle) else replace(draft, layers=layers)
        picture = finish(self.style.paint(self.scene, lambda shapes: posed, self.options, quick=True), self.options)
        picture = _within(self._leaning(cv2.cvtColor(picture, cv2.COLOR_RGBA2mRGBA), recipe.lean, motion.bob), shown)
        ornaments = [draw_ornaments(recipe.ornament, motion.growth)] if recipe.ornament else []
        return paint_flat(replace(draft, layers=ornaments), CANVAS, picture)

    def _leaning(self, picture: Image, lean: float, drop: float) -> Image:
        if not lean and not drop:
            return picture
        matrix = cv2.getRotationMatrix2D(self.layout.chin.tolist(), -self.layout.possible(lean), 1)
        matrix[1, 2] += drop
        moved = cv2.warpAffine(picture, matrix, CANVAS.shape, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
        opacity = cv2.extractChannel(moved, 3)
        return np.asarray(cv2.min(moved, cv2.merge([opacity] * 4)))  # The curve overshoots at an edge.


def _within(picture: Image, shape: Shape) -> Image:
    coverage = coverage_of(polygons_of(shape), CANVAS, CANVAS)
    return np.asarray(cv2.multiply(picture, cv2.merge([coverage] * 4), scale=1 / 255))


def _finished(picture: Image, text: str, colour: str) -> Image:
    if text:
        words = lettered(text, colour)
        foot = picture[-len(words) :]
        foot[:] = cv2.add(words, cv2.multiply(foot, cv2.merge([255 - words[..., 3]] * 4), scale=1 / 255))
    return white_edged(picture, EDGE)
