"""Making a cartoon style of the readings of an artist's drawings."""

from collections.abc import Iterable, Mapping

import numpy as np
from scipy.ndimage import gaussian_filter1d, median_filter

from synthesis.analysis import Analysis
from synthesis.corrections import rgb_of
from synthesis.errors import ExampleError, StyleError, SynthesisError
from synthesis.imaging.arrays import Array
from synthesis.imaging.colour import to_lab
from synthesis.medium.cartoon import CartoonMedium
from synthesis.options import Options
from synthesis.pipeline import scene_of
from synthesis.shapes.parts.draft import PartShapes
from synthesis.shapes.parts.kit import RAYS, Kit
from synthesis.shapes.parts.traits import Traits, traits_of
from synthesis.sitter.description import measure
from synthesis.styles.cartoon import CartoonStyle
from synthesis.styles.cartoon_file import MOST_DRAWINGS
from synthesis.styles.cartoon_settings import CartoonSettings
from synthesis.training.cartoon.doubts import doubts_about
from synthesis.training.cartoon.handling import Handling
from synthesis.training.cartoon.parts import parts_of_kind, usual_places
from synthesis.training.cartoon.reading import Reading, read_cartoon
from synthesis.training.examples import Example, OnSkip
from synthesis.training.notes import PART_KINDS

SAME_POSE, FRONTAL = 0.13, 0.07  # in half widths of the head
OUTLINED = 0.45  # the share of the head's edge that an artist with outlines draws
USUAL = Handling(1, 0, 0, hair_shade=0, hair_strands=0, black_hair=0, hair_height=12, hair_points=3, hairline=0.7)
VOLUME_BY_HEIGHT, POINTS_BY_COUNT = ((4, 12, 28), (0.85, 1, 1.25)), ((1, 7), (0, 1))
COLOURLESS, SHADED, BLACK_INK = 0.03, 0.05, 16
LEGIBLE = 40  # in L*: the least between one ink and its paper


def train_cartoon(examples: Iterable[Example], settings: CartoonSettings, on_skip: OnSkip) -> CartoonStyle:
    readings: dict[str, Reading] = {}
    sitters: dict[str, Traits] = {}
    unread = 0
    for example in examples:
        try:
            if len(readings) == MOST_DRAWINGS:
                raise ExampleError(f"a cartoon style learns from at most {MOST_DRAWINGS} drawings")
            reading = read_cartoon(example.drawing, example.notes)
            if example.photo is not None:
                sitters[example.name] = _sitter_of(example)
            readings[example.name] = reading
        except SynthesisError as error:
            unread += len(readings) < MOST_DRAWINGS
            on_skip(example.name, str(error))
    if not readings:
        raise StyleError("a style needs at least one drawing that can be used")
    # A stray photo would lend its features, and stay in the file. Whoever sends mostly such pictures means them.
    strays = [name for name, reading in readings.items() if reading.is_realistic]
    for name in strays if len(strays) < len(readings) / 2 else ():
        del readings[name]
        on_skip(name, "it is realistic, and the others are cartoons")
    handling = Handling(*map(_median, zip(*(reading.handling for reading in readings.values()), strict=True), USUAL))
    kit = _kit(readings, sitters, handling)
    return CartoonStyle(
        PartShapes(kit, settings.character),
        _medium(list(readings.values()), kit, handling, settings),
        {name: reading.picture for name, reading in readings.items()},
        settings,
        doubts_about(kit, list(readings.values()), handling, unread),
    )


def _sitter_of(example: Example) -> Traits:
    assert example.photo is not None
    analysis = Analysis.of_face(example.photo, example.photo_face) if example.photo_face else Analysis(example.photo)
    return traits_of(measure(scene_of(analysis, Options()).sitters[0]))


def _kit(readings: Mapping[str, Reading], sitters: Mapping[str, Traits], handling: Handling) -> Kit:
    # A mean of two poses would be neither.
    turns = np.array([reading.turn for reading in readings.values()])
    turn = float(turns[np.abs(turns[:, None] - turns).sum(axis=1).argmin()])
    posed = [reading for reading in readings.values() if abs(reading.turn - turn) < SAME_POSE]
    radii, outline = _head(posed)
    if is_frontal := abs(turn) < FRONTAL:
        mirror = (RAYS // 2 - np.arange(RAYS)) % RAYS
        radii, outline = (radii + radii[mirror]) / 2, np.maximum(outline, outline[mirror])
    kinds = {kind: parts_of_kind(kind, readings, sitters, radii) for kind in PART_KINDS}
    left, right, nose, mouth, _ = np.median([reading.key_points for reading in posed], axis=0)
    places = {"eyes": np.array([left, right]), "nose": nose[None], "mouth": mouth[None]}
    for kind in ("eyes", "brows", "nose", "mouth"):
        if kinds[kind] and len(found := usual_places(kinds[kind])) == (2 if kind in ("eyes", "brows") else 1):
            places[kind] = (found + found[::-1] * (-1, 1)) / 2 if is_frontal else found
    # What an artist nearly always leaves out was more likely a bad cut than a part.
    parts = [part for kind, found in kinds.items() if _is_usual(kind, readings) for part in found]
    return Kit(
        radii,
        outline,
        places,
        tuple(parts),
        0 if is_frontal else turn,
        float(np.median([reading.head_share for reading in readings.values()])),
        float(np.interp(handling.hair_height, *VOLUME_BY_HEIGHT)),
        float(np.interp(handling.hair_points, *POINTS_BY_COUNT)),
        handling.hairline,
    )


def _is_usual(kind: str, readings: Mapping[str, Reading]) -> bool:
    share = np.mean([kind in reading.parts for reading in readings.values()])
    return kind in ("eyes", "mouth") or bool(share > {"body": 0.5, "cheeks": 0.55}.get(kind, 0.3))


def _head(readings: list[Reading]) -> tuple[Array, Array]:
    """Its radii, and the half widths of its outline."""
    outlines = [reading.outline for reading in readings]
    radii = np.median([outline.radii for outline in outlines], axis=0)
    radii = gaussian_filter1d(radii, 1.2, mode="wrap")
    widths = np.array([outline.half_widths for outline in outlines])
    known = widths[~np.isnan(widths)]
    if not len(known) or (known > 0).mean() < OUTLINED:
        return radii, np.zeros(RAYS)
    pen = float(np.median(known[known > 0]))
    usual = np.array([_median(column, pen) if (~np.isnan(column)).mean() > 0.3 else pen for column in widths.T])
    usual = median_filter(usual, 5, mode="wrap")
    return radii, gaussian_filter1d(np.clip(usual, 0.7 * pen, 1.35 * pen), 2, mode="wrap") * (usual > 0.3 * pen)


def _medium(readings: list[Reading], kit: Kit, handling: Handling, settings: CartoonSettings) -> CartoonMedium:
    inks = [reading.outline.ink for reading in readings if reading.outline.ink is not None]
    ink = np.median(inks, axis=0) if inks and kit.pen else np.array([8.0, 0, 0])
    paper = np.percentile([reading.skin for reading in readings], 75, axis=0)
    is_monochrome = handling.colour < COLOURLESS and kit.pen > 0 and paper[0] - ink[0] > LEGIBLE
    has_one_ink = is_monochrome or bool(kit.pen and ink[0] < BLACK_INK)
    grounds = np.array([reading.ground for reading in readings])
    ground = grounds[np.linalg.norm(grounds[:, None] - grounds, axis=2).sum(axis=1).argmin()]
    return CartoonMedium(
        pen=kit.pen,
        ink=tuple(ink.tolist()) if has_one_ink else None,
        paper=tuple(paper.tolist()) if is_monochrome else None,
        ground=tuple((to_lab(np.array(chosen)) if (chosen := rgb_of(settings.ground)) else ground).tolist()),
        has_shade=handling.skin_shade > SHADED,
        has_hair_shade=handling.hair_shade > SHADED,
        has_black_hair=handling.black_hair > 0.5,
        strands=handling.hair_strands,
    )


def _median(values: Iterable[float], otherwise: float) -> float:
    known = [float(value) for value in values if not np.isnan(value)]
    return float(np.median(known)) if known else otherwise
