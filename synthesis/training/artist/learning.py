"""Learning an artist from pairs of photo and caricature."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial

import numpy as np

from synthesis.caricature.artist import Artist
from synthesis.caricature.pairs import ShapePair
from synthesis.caricature.settings import artist_settings
from synthesis.caricature.traits.measures import read
from synthesis.errors import ExampleError
from synthesis.face.key_points import KEY_POINTS
from synthesis.face.landmarks import Face
from synthesis.imaging.arrays import Image, Points
from synthesis.imaging.spline import thin_plate
from synthesis.options import OUTER_TRAITS
from synthesis.sitter.crop import crop_sitter
from synthesis.sitter.description import measure
from synthesis.training.artist.landmark_transfer import transferred_points
from synthesis.training.examples import Example, OnSkip, study_each

STIFFNESS = 0.001


def train_artist(
    examples: Iterable[Example],
    settings: Mapping[str, object] | None = None,
    on_skip: OnSkip = lambda name, reason: None,
    known: Iterable[ShapePair] = (),
) -> Artist:
    """`known` are pairs measured before, such as another artist's. Raises `StyleError` if there are too few in all."""
    checked, pairs = artist_settings(settings or {}), list(known)
    for example in examples:
        pairs += study_each([example], partial(_measured, placed=example.drawing_face is not None), on_skip)
    return Artist.of(pairs, checked)


def _measured(example: Example, placed: bool) -> ShapePair:
    """Landmarks that a curator has `placed` on the drawing are taken as they are."""
    photo, face, guess = example.photo, example.photo_face, example.drawing_face
    if photo is None or face is None or guess is None:
        raise ExampleError("it has no photo, and an artist is learned from pairs")
    pair = ShapePair(example.name, face, guess.points[KEY_POINTS].astype(np.float32)).checked()
    drawn = None if placed else transferred_points(photo, face, example.drawing, guess)
    pair = pair if drawn is None else ShapePair(example.name, face, drawn).checked()
    before, after = _amounts(photo, face), _amounts(example.drawing, _through(guess, pair.drawn))
    return replace(
        pair, growths={name: after[name] - before[name] for name in OUTER_TRAITS if name in before.keys() & after}
    )


def _through(face: Face, key_points: Points) -> Face:
    """The mesh, bent to pass through other key points."""
    knots, places = ((points - face.centre) / face.size for points in (face.points[KEY_POINTS], face.points))
    return replace(
        face, points=face.points + thin_plate(knots, key_points - face.points[KEY_POINTS], places, STIFFNESS)
    )


def _amounts(picture: Image, face: Face) -> dict[str, float]:
    return read(measure(crop_sitter(picture, face, []))).amounts
