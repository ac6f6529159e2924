"""What cannot be measured when drawings have no photos: how the artist would treat a photo's colours and light."""

from dataclasses import replace

import cv2
import numpy as np

from synthesis.face.landmarks import CHIN
from synthesis.imaging.arrays import Array, Image
from synthesis.imaging.colour import to_lab
from synthesis.imaging.fields import blur
from synthesis.imaging.spline import pixel_grid
from synthesis.medium.medium import SHOW_THROUGH, Medium
from synthesis.medium.modelling import BLENDS
from synthesis.medium.palette import KNOTS, Palette
from synthesis.render.marks import Line, Region
from synthesis.training.style.fit_colours import colouring_of, fit_colours
from synthesis.training.style.fit_tones import fit_ceiling
from synthesis.training.style.pairs import DraftPair, Pairing
from synthesis.training.style.pseudo_photo import BLACK, PALE_SKIN, WHITE, Gamut, gamut_of

# Chosen by eye, for things, skin, hair and features. `synthesis.medium.modelling` says what the columns are.
MODELLING = np.array(
    [
        [0.3, 0.3, 0.3, 0.3, 0.5, 0.5, 0.7, 0.7, 0.7, 0.7, 0.5, 0.5],
        [0.9, 0.6, 0.3, 0.7, 0.7, 1.3, 1.0, 1.5, 0.9, 1.1, 0.6, 0.6],
        [0.7, 0.6, 0.5, 0.7, 0.9, 0.9, 0.9, 0.9, 0.8, 0.8, 0.6, 0.6],
        [0.5, 0.15, 0.7, 1.0, 0.9, 1.2, 0.6, 0.7, 0.2, 0.2, 0.0, 0.0],
    ]
)
CEILING = 320.0  # in colour, where it keeps bright skin from burning out
PAPER_CEILING, PALEST_GROUND, BARE, LEAST_REACH = 268.0, 75, 25, 0.6
CORNER, LIKE_PAPER = 0.08, 14  # in face sizes, and in CIELAB units
MOST_TINT = 7  # CIELAB units by which the artist's flesh colour may tint a sitter's skin
FLESH = 5  # the knot of lightness at which that colour is read


def for_any_sitter(medium: Medium, pairs: list[DraftPair]) -> Medium:
    """The medium, which has its pens, with a palette and modelling."""
    palette = _palette(pairs, medium.backdrop)
    # An artist who draws firm lines lays flat shapes between them; one who draws none blends.
    linear = float(np.interp(1 - medium.pens[Line.FEATURE, SHOW_THROUGH], (0.25, 0.8), (0, 1)))
    modelling = MODELLING * (1 - 0.45 * linear)
    medium = replace(medium, reach=_reach(pairs, medium))
    if palette.is_grey:
        return replace(medium, palette=palette, modelling=modelling, ceiling=fit_ceiling(pairs))
    modelling[:, : len(BLENDS)] *= 1 - linear
    medium = replace(medium, palette=palette, modelling=modelling, bleed=1.5 * linear)
    if not is_watercolour(medium):
        return replace(medium, ceiling=CEILING)
    # The paper shows through every wash, and most through the lights.
    palette.shifts[[Region.THINGS, Region.HAIR], :, 0] += np.interp(KNOTS, (0, 20, 60, 100), (2, 7, 9, 0))
    palette.shifts[Region.SKIN, :, 0] += np.interp(KNOTS, (0, 70, 100), (0, 6, 0))
    palette.shading[Region.SKIN, :3] = np.outer((1, 0.7, 0.3), (7, -7, -6))
    palette.shading[[Region.SKIN, Region.HAIR], -2:] += np.outer((0.3, 1), (9, -4, -4))
    return replace(medium, ceiling=PAPER_CEILING)


def is_watercolour(medium: Medium) -> bool:
    """Whether it lays colours on white paper, and leaves that bare for its lights."""
    return not medium.palette.is_grey and _is_on_paper(medium)


def _is_on_paper(medium: Medium) -> bool:
    lightness, *tint = to_lab(np.median(medium.backdrop, axis=(0, 1)))
    return bool(lightness > PALEST_GROUND and np.hypot(*tint) < 22)


def _reach(pairs: list[DraftPair], medium: Medium) -> float:
    """How far from the chin the shoulders are painted, if they then give way to the paper."""
    reaches = []
    for pair in pairs if _is_on_paper(medium) else []:
        face = pair.draft.faces[0].moved(pair.canvas.matrix)
        x, y = np.moveaxis((pixel_grid(pair.canvas.shape) - face.points[CHIN]) / face.size, 2, 0)
        shoulders, apart = pair.seen & (y > 0.3 * np.abs(x) - 0.12) & ~pair.oval, np.hypot(x, y)
        shoulders &= (pair.figure > 127) | (np.abs(x) < 0.3)  # Narrow ones have paper beside them in any picture.
        bare = left_bare(pair, medium)
        rings = [(radius, shoulders & (np.abs(apart - radius) < 0.05)) for radius in np.arange(0.3, 1.5, 0.05)]
        # Shoulders that stop just short of the picture's edges leave no whole ring bare.
        stops = apart[shoulders].max(initial=0) if _has_bare_corners(pair, medium) else np.inf
        reaches.append(min((at for at, ring in rings if ring.sum() > 200 and bare[ring].mean() > 0.45), default=stops))
    return max(float(np.median(reaches)), LEAST_REACH) if reaches else np.inf


def _has_bare_corners(pair: DraftPair, medium: Medium) -> bool:
    """Whether both lower corners, where the draft has shoulders, show the paper. A scan may be darker there."""
    left, top, width, height = cv2.boundingRect(pair.seen.astype(np.uint8))
    side, paper = round(CORNER * pair.face_size), to_lab(np.median(medium.backdrop, axis=(0, 1)))
    corners = [np.s_[top + height - side : top + height, x : x + side] for x in (left, left + width - side)]
    return all(
        (pair.regions[corner] == Region.THINGS).mean() > 0.5
        and np.linalg.norm((to_lab(np.median(pair.drawing[corner], axis=(0, 1))) - paper) * (0.6, 1, 1)) < LIKE_PAPER
        for corner in corners
    )


def left_bare(pair: DraftPair, medium: Medium) -> Array:
    """Boolean: where the drawing has the colour of its backdrop."""
    apart = cv2.absdiff(blur(pair.drawing, 0.01 * pair.face_size), cv2.resize(medium.backdrop, pair.canvas.shape[::-1]))
    return np.asarray(apart.max(axis=2) < BARE)


def as_drawn(medium: Medium, pair: DraftPair) -> Medium:
    """The medium that paints this drawing's own colours, softly, so that its texture keeps the artist's planes."""
    modelling = MODELLING * 0.35
    modelling[:, : len(BLENDS)] = [[0.6], [1], [0.8], [0.5]]
    return replace(medium, palette=fit_colours([colouring_of(pair)], Pairing.UNPAIRED), modelling=modelling, bleed=0)


def _palette(pairs: list[DraftPair], backdrop: Image) -> Palette:
    """It keeps a sitter's tones and hues, within the artist's range of lightness and under the artist's cast."""
    gamuts = [gamut_of(to_lab(pair.drawing), pair.draft.faces[0].moved(pair.canvas.matrix)) for pair in pairs]
    gamut = Gamut(*(np.mean(values, axis=0) for values in zip(*gamuts, strict=True)))
    dark, skin, light = gamut.levels
    if gamut.is_one_colour:
        levels = (dark, dark + 0.72 * (skin - dark), skin, light)
        saturation, lightness = 0.0, np.interp(KNOTS, (BLACK + 8, 50, PALE_SKIN + 2, WHITE), levels)
    else:
        saturation = float(np.interp(gamut.variety, (4, 16, 30), (0.7, 1, 1.12)))
        lightness = np.interp(KNOTS, (11, 40, 70, 100), (min(dark, 30), 39, 70, max(light, 88)))
    cast = np.stack([np.interp(lightness, KNOTS, tints) for tints in gamut.tints.T], axis=1)
    shifts = np.tile(np.column_stack([lightness - KNOTS, max(0, 1 - saturation) * cast]), (len(Region), 1, 1))
    palette = replace(Palette.unchanged(), shifts=shifts, saturation=np.array(saturation))
    if gamut.is_one_colour:
        # Features must still show on the darkest skin.
        shifts[Region.SKIN, :, 0] += np.interp(KNOTS, (12, 55), (0.35, 0)) * (skin - lightness)
        return palette

    drawn = fit_colours([colouring_of(pair) for pair in pairs], Pairing.UNPAIRED)
    hues = drawn.usual * drawn.saturation + drawn.shifts[..., 1:]
    # Against a dark backdrop the light falls on the face, and the rest is in shade.
    gloom = np.interp(to_lab(np.median(backdrop, axis=(0, 1)))[0], (15, 70), (0.25, 0))
    shifts[[Region.THINGS, Region.HAIR], :, 0] -= gloom * np.outer((1, 0.6), lightness - lightness[0])
    flesh = (hues - drawn.usual * saturation - shifts[..., 1:])[Region.SKIN, FLESH]
    shifts[Region.SKIN, :, 1:] += flesh * MOST_TINT / max(MOST_TINT, np.hypot(*flesh))
    palette.shading[Region.SKIN] = np.clip(drawn.shading[Region.SKIN], -8, 8) * (0.5, 0.5, 0.5)
    return replace(palette, usual=(hues - shifts[..., 1:]) / saturation)
