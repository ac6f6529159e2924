"""From a face to the movement of its key points: by our blend, by the 2002 paper's method, or by its two baselines."""

import numpy as np

from synthesis.caricature.artist import Artist
from synthesis.caricature.blend import blend, suitability
from synthesis.caricature.pairs import is_wild
from synthesis.caricature.prototypes import Prototype
from synthesis.caricature.words import describe
from synthesis.face.landmarks import Face
from synthesis.face.shape_model import shape_model
from synthesis.imaging.arrays import Array
from synthesis.options import EXAGGERATIONS, VARIANTS

PREDICTING = EXAGGERATIONS[1:]  # The default, in `traits/`, does not try to tell what the artist would have chosen.


def movement_for(artist: Artist, face: Face, method: str = "blend", variant: int | None = None) -> Array:
    """(100, 2) at strength 1, as on the mean face. `ShapeModel.projection` puts the pose back."""
    traits = shape_model().traits(face)
    if method == "blend":
        return blend(artist, traits, _ranked(artist, suitability(artist, traits))[variant - 1] if variant else None)
    if method == "prototype":
        ranked = _ranked(artist, artist.prototypes.evidence(traits))
        return artist.prototypes.movement(ranked[(variant or 1) - 1], traits)
    return {"scaling": scaling, "neighbours": neighbours}[method](artist, traits)


def variant_words(artist: Artist, face: Face, method: str) -> list[str]:
    """What sets each variant apart from the others."""
    movements = [movement_for(artist, face, method, variant) for variant in VARIANTS]
    phrases: list[str] = []
    for movement in movements:
        phrases.append(describe(movement, np.mean(movements, axis=0), phrases))
    return phrases


def _ranked(artist: Artist, merits: Array) -> list[Prototype]:
    return [artist.prototypes.all[number] for number in np.argsort(-merits, kind="stable")]


def scaling(artist: Artist, traits: Array) -> Array:
    """Section 3.1: ΔS' = b ΔS."""
    return artist.settings.scaling * shape_model().deviation(traits - artist.traits.mean(axis=0))


def neighbours(artist: Artist, traits: Array) -> Array:
    """Section 3.2: mix the nearest faces to resemble this one, and move it likewise."""
    nearest = np.argsort(np.linalg.norm(artist.traits - traits, axis=1))[: artist.settings.neighbours]
    faces, movements = artist.traits[nearest], artist.movements[nearest]
    # The weights add up to 1. Otherwise an ordinary face, whose traits are near 0, would not be moved at all.
    weights = np.linalg.lstsq((faces - faces.mean(axis=0)).T, traits - faces.mean(axis=0), rcond=1e-6)[0]
    mean = movements.mean(axis=0)
    mixed = mean + np.tensordot(weights, movements - mean, 1)
    return np.asarray(mean if is_wild(mixed, artist.movements) else mixed)
