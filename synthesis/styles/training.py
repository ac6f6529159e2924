"""Learning a style from pairs of a photo and its drawing."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from synthesis.arrays import Array, Image
from synthesis.draft.marks import Line
from synthesis.errors import StyleError
from synthesis.fields import grown
from synthesis.guided.guides import make_guides
from synthesis.guided.library import Example
from synthesis.guided.settings import Settings
from synthesis.guided.texture import NEUTRAL, texture_of
from synthesis.styles.fit_colours import fit_backdrop, fit_bleed, fit_colours, fit_tones
from synthesis.styles.fit_pens import fit_pen
from synthesis.styles.painting import flat_colours
from synthesis.styles.pairs import Pair, study_pair
from synthesis.styles.style import PLAIN, Style


def train_style(pairs: Sequence[tuple[Image, Image]], settings: Settings | None = None) -> Style:
    """Each drawing must show the same view as its photo, at any size."""
    if not pairs:
        raise StyleError("a style needs at least one photo with its drawing")
    studied = [study_pair(photo, drawing) for photo, drawing in pairs]
    style = replace(
        PLAIN, palette=fit_colours(studied), backdrop=fit_backdrop(studied), settings=settings or Settings()
    )
    style = replace(style, bleed=fit_bleed(studied, style))
    flats = [flat_colours(pair.draft, style, pair.canvas)[0] for pair in studied]
    pens = np.array([fit_pen(studied, flats, kind) for kind in Line])
    if style.palette.is_grey:
        style = replace(style, tones=fit_tones(studied, flats))
    return replace(
        style,
        pens=pens,
        examples=[_example(*parts, pens, style.settings) for parts in zip(studied, flats, strict=True)],
    )


def _example(pair: Pair, flat: Image, pens: Array, settings: Settings) -> Example:
    texture = texture_of(pair.drawing, flat)
    # The pens draw each sitter's own lines, so the example's give way to the texture of like colour beside them.
    inked = grown(np.max([pair.ink(kind, pen[0]) for kind, pen in zip(Line, pens, strict=True)], axis=0), 1) > 0
    texture[inked] = NEUTRAL
    step = settings.screen * -(-8 // settings.screen)
    for shift in [
        (y * step, x * step) for y, x in ((0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (-1, -1), (1, -1), (-1, 1))
    ]:
        alike = cv2.absdiff(flat, np.roll(flat, shift, (0, 1))).max(axis=2) < 8
        filled = inked & alike & ~np.roll(inked, shift, (0, 1))
        texture[filled] = np.roll(texture, shift, (0, 1))[filled]
        inked &= ~filled
    return Example(make_guides(pair.draft, pair.drawing), texture)
