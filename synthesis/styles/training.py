"""Learning a style from pairs of a photo and its drawing."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from synthesis.arrays import Array, Image
from synthesis.colour.palette import Palette, fit_palette
from synthesis.colour.spaces import to_lab
from synthesis.draft.compose import Draft, make_draft
from synthesis.draft.marks import Line, Wash
from synthesis.draft.render import line_coverage, paint_washes, shape_coverage
from synthesis.errors import StyleError
from synthesis.fields import blur_within, grown
from synthesis.guided.guides import guide_view, make_guides, texture_view
from synthesis.guided.library import Example
from synthesis.guided.settings import Settings
from synthesis.guided.texture import NEUTRAL, PEDESTAL, texture_of
from synthesis.options import Options
from synthesis.scene import set_scene
from synthesis.styles.painting import flat_colours
from synthesis.styles.style import PLAIN, Style
from synthesis.view import View

PEN_WEIGHTS = (0.5, 0.65, 0.8, 1, 1.2, 1.4, 1.6, 1.85, 2.1)
BLEEDS = (0, 1.5, 3, 5)
TONE_ERROR = 0.12
TONE_KNOTS = np.linspace(0, 255, 33)
BACKDROP_SIDE = 32
PAIR_OPTIONS = Options(frame="original", background="style")


@dataclass(frozen=True, eq=False)
class _Pair:
    draft: Draft
    canvas: View
    drawing: Image  # on the canvas

    def ink(self, kind: Line, weight: float) -> Image:
        return line_coverage(self.draft.layers, kind, self.canvas, weight)

    @cached_property
    def near_ink(self) -> Image:
        """A bit for each kind of line that the broadest pen would put on a pixel."""
        return np.asarray(sum((self.ink(kind, PEN_WEIGHTS[-1]) > 0).view(np.uint8) << kind.value for kind in Line))


def train_style(pairs: Sequence[tuple[Image, Image]], settings: Settings | None = None) -> Style:
    """Each drawing must show the same view as its photo, at any size."""
    if not pairs:
        raise StyleError("a style needs at least one photo with its drawing")
    studied = [_study(photo, drawing) for photo, drawing in pairs]
    style = replace(PLAIN, palette=_palette(studied), backdrop=_backdrop(studied), settings=settings or Settings())
    style = replace(style, bleed=_bleed(studied, style))
    if style.palette.is_grey:
        style = replace(style, tones=_tones(studied))
    flats = [flat_colours(pair.draft, style, pair.canvas)[0] for pair in studied]
    pens = np.array([_pen(studied, flats, kind) for kind in Line])
    return replace(
        style,
        pens=pens,
        examples=[_example(*parts, pens, style.settings) for parts in zip(studied, flats, strict=True)],
    )


def _study(photo: Image, drawing: Image) -> _Pair:
    draft = make_draft(set_scene(photo, PAIR_OPTIONS))
    canvas = texture_view(draft.view)
    whole = View(0, 0, drawing.shape[1] / photo.shape[1], drawing.shape[1], drawing.shape[0])
    return _Pair(draft, canvas, canvas.take(drawing, whole))


def _palette(pairs: list[_Pair]) -> Palette:
    washes = [wash for pair in pairs for layer in pair.draft.layers for wash in layer.washes]
    sums = np.concatenate([_colour_under_washes(pair) for pair in pairs])
    return fit_palette(washes, to_lab(sums[:, :3] / np.maximum(sums[:, 3:], 1)), sums[:, 3])


def _colour_under_washes(pair: _Pair) -> Array:
    """For each wash, the drawing's summed red, green and blue where the wash shows, and the number of pixels."""

    def numbered(washes: list[Wash]) -> Array:
        return np.stack(np.divmod(np.arange(len(washes)), 256), axis=1)

    layers, canvas = pair.draft.layers, pair.canvas
    numbers = (paint_washes(layers, canvas, numbered) @ (256, 1)).astype(np.float32)
    clear = (grown(numbers, 1) == grown(numbers, -1)) & (
        shape_coverage(pair.draft.figure, pair.draft.view, canvas) == 255
    )
    clear &= pair.near_ink == 0
    count = sum(len(layer.washes) for layer in layers)
    columns = [*pair.drawing[clear].T, None]
    return np.stack([np.bincount(numbers[clear].astype(int), column, count) for column in columns], axis=1)


def _backdrop(pairs: list[_Pair]) -> Image:
    """The mean of the backdrops, carried on behind the sitters."""
    size = (4 * BACKDROP_SIDE,) * 2
    colour, seen = np.zeros((*size, 3), np.float32), np.zeros(size, np.float32)
    for pair in pairs:
        view = guide_view(pair.draft.view)
        clear = (grown(shape_coverage(pair.draft.figure, pair.draft.view, view), 4) == 0).astype(np.float32)
        colour += cv2.resize(
            view.take(pair.drawing, pair.canvas) * clear[..., None], size, interpolation=cv2.INTER_AREA
        )
        seen += cv2.resize(clear, size, interpolation=cv2.INTER_AREA)
    if not seen.any():
        return PLAIN.backdrop
    colour /= np.maximum(seen, 1e-6)[..., None]
    filled = np.full_like(colour, np.average(colour.reshape(-1, 3), axis=0, weights=seen.ravel()))
    for sigma in (24, 10, 4):
        known = np.minimum(seen, 1)
        filled = blur_within(np.where(known[..., None] > 0, colour, filled), known + 0.01, sigma)
    return cv2.resize(filled, (BACKDROP_SIDE,) * 2, interpolation=cv2.INTER_AREA).round().astype(np.uint8)


def _bleed(pairs: list[_Pair], style: Style) -> float:
    """The softness of edges that comes nearest to the drawings; crisp, unless another is clearly better."""
    errors = np.zeros(len(BLEEDS))
    for pair in pairs:
        flats = [flat_colours(pair.draft, replace(style, bleed=bleed), pair.canvas)[0] for bleed in BLEEDS]
        at_edges = (cv2.absdiff(flats[0], flats[-1]).max(axis=2) > 6).view(np.uint8)
        errors += [cv2.norm(flat, pair.drawing, cv2.NORM_L2SQR, at_edges * (pair.near_ink == 0)) for flat in flats]
    return BLEEDS[int(errors.argmin())] if errors.min() < 0.9 * errors[0] else 0


def _tones(pairs: list[_Pair]) -> Image:
    """A patch is seldom of exactly the tone wanted, which would leave a grey wash in a pen drawing.

    This curve takes the drawings' tones, blurred by such errors, back to the tones that they really have.
    """
    real = np.concatenate([pair.drawing[::4, ::4].reshape(-1, 3) for pair in pairs]).astype(float)
    missed = (real + PEDESTAL) * np.random.default_rng(0).uniform(
        1 - TONE_ERROR, 1 + TONE_ERROR, (len(real), 1)
    ) - PEDESTAL
    # What the draft paints as bare paper must stay paper, so each tone goes to the commonest that could have caused it.
    curves = [
        [np.median(real[np.abs(missed[:, c] - level) < 6, c].tolist() or level) for level in TONE_KNOTS]
        for c in range(3)
    ]
    return (
        np.stack([np.interp(range(256), TONE_KNOTS, np.maximum.accumulate(curve)) for curve in curves], axis=1)
        .round()
        .astype(np.uint8)[None]
    )


def _pen(pairs: list[_Pair], flats: list[Image], kind: Line) -> Array:
    """The pen whose lines, laid over the flat colours, come nearest to the drawings."""
    near = [np.flatnonzero(pair.near_ink == 1 << kind.value)[::5] for pair in pairs]

    def near_lines(pictures: Iterable[Image]) -> Array:
        return np.concatenate(
            [picture.reshape(-1, *picture.shape[2:])[at] for picture, at in zip(pictures, near, strict=True)]
        ).astype(float)

    under = near_lines(flats)
    change = (near_lines(pair.drawing for pair in pairs) - under).ravel()
    terms = np.dstack([under, np.broadcast_to(np.eye(3), (len(under), 3, 3))])
    # A line that explains little was not drawn by this artist.
    best, least_error = np.array([0, 0, 1, 0, 0, 0.0]), 0.9 * (change**2).sum()
    for weight in PEN_WEIGHTS:
        design = (near_lines(pair.ink(kind, weight) for pair in pairs)[:, None, None] / 255 * terms).reshape(-1, 4)
        solution = np.linalg.lstsq(design, change, rcond=None)[0]
        explained = design @ solution
        error = ((explained - change) ** 2).sum()
        if error < least_error:
            solid = design[:, 1:].sum(axis=1) > 0.95
            grain = (
                np.median(np.abs(change - explained)[solid]) / (np.abs(explained[solid]).mean() + 1)
                if solid.any()
                else 0
            )
            best, least_error = np.array([weight, 1.48 * grain, 1 + solution[0], *solution[1:]]), error
    return best


def _example(pair: _Pair, flat: Image, pens: Array, settings: Settings) -> Example:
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
