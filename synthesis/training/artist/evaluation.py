"""What an artist does with each trait; and how well their own drawings are predicted, when each is left out."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from synthesis.caricature.artist import Artist
from synthesis.caricature.methods import PREDICTING, movement_for
from synthesis.caricature.pairs import ShapePair
from synthesis.caricature.traits.kindness import goes_with
from synthesis.face.key_points import KEY_POINTS
from synthesis.face.shape_model import shape_model
from synthesis.imaging.arrays import Array
from synthesis.imaging.procrustes import aligned

NOTICEABLE = 0.2  # of a push
MOST_FOLDS = 100  # Beyond this many pairs, several are left out at a time.


class Score(NamedTuple):
    """Means over the pairs."""

    cosine: float  # between the predicted movement and the artist's
    personal: float  # the same, once the artist's average movement is taken from both
    size: float  # the predicted movement over the artist's


class TraitHabit(NamedTuple):
    trait: str
    reach: float  # how far the artist pushes it, where 1 is usual
    is_learned: bool  # Otherwise too few examples show it, and it goes as far as the artist's faces do.
    company: list[str]  # what they push along with it, the most first


def explain_traits(artist: Artist) -> list[TraitHabit]:
    """The furthest pushed first."""
    manner, habits = artist.manner, []
    for trait, reach in sorted(manner.reach.items(), key=lambda item: -item[1]):
        along = manner.company(trait) if trait in manner.support else {}
        company = [name for name in along if along[name] > NOTICEABLE and name != trait and goes_with(name, [trait])]
        habits.append(TraitHabit(trait, reach, trait in manner.support, sorted(company, key=lambda name: -along[name])))
    return habits


def leave_one_out(artist: Artist) -> dict[str, Score]:
    """For each method, and for the artist's average movement. A pair and its mirror image are one example."""
    scores: dict[str, list[Score]] = {method: [] for method in ("average", *PREDICTING)}
    for pair, rest, average in folds(artist):
        scores["average"].append(score(average, seen_movement(pair, pair.drawn), average))
        for method in PREDICTING:
            predicted = predicted_movement(pair, movement_for(rest, pair.face, method))
            scores[method].append(score(predicted, seen_movement(pair, pair.drawn), average))
    return {method: Score(*np.mean(each, axis=0).tolist()) for method, each in scores.items()}


def folds(artist: Artist) -> Iterator[tuple[ShapePair, Artist, Array]]:
    """Each pair, with the artist learned without it, and that artist's average movement."""
    seen = np.array([shape_model().symmetrical(seen_movement(pair, pair.drawn)) for pair in artist.pairs])
    for fold in range(min(len(seen), MOST_FOLDS)):
        kept = np.flatnonzero(np.arange(len(seen)) % MOST_FOLDS != fold)
        rest = Artist([artist.pairs[number] for number in kept], artist.settings)
        for pair in artist.pairs[fold::MOST_FOLDS]:
            yield pair, rest, seen[kept].mean(axis=0)


def seen_movement(pair: ShapePair, drawn: Array) -> Array:
    """In the picture's plane, pose and lopsidedness included, once both shapes are aligned with the mean."""
    mean = shape_model().key_points
    return np.asarray(aligned(drawn, mean) - aligned(pair.face.points[KEY_POINTS], mean))


def predicted_movement(pair: ShapePair, movement: Array) -> Array:
    return seen_movement(pair, pair.face.points[KEY_POINTS] + movement @ shape_model().projection(pair.face))


def score(predicted: Array, real: Array, average: Array) -> Score:
    size = np.linalg.norm(predicted) / np.linalg.norm(real)
    return Score(cosine(predicted, real), cosine(predicted - average, real - average), float(size))


def cosine(first: Array, second: Array) -> float:
    return float(np.sum(first * second) / (np.linalg.norm(first) * np.linalg.norm(second) + 1e-12))
