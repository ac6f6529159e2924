"""A prediction: the artist's habit, and what regression, the prototypes and scaling each find in this face."""

import numpy as np

from synthesis.caricature.artist import Artist
from synthesis.caricature.pairs import size_of
from synthesis.caricature.prototypes import Prototype
from synthesis.caricature.restraint import restrained
from synthesis.face.shape_model import shape_model
from synthesis.imaging.arrays import Array

# The weights of the three opinions. That of scaling is for each face size that the artist moves a point.
REGRESSION, PROTOTYPES, SCALING = 0.8, 0.12, 7.0
# How far a variant leans towards its prototype, and its size in the end, as shares of the artist's movement.
LEAN, VARIANT_SIZE = 1.7, 1.1


def blend(artist: Artist, traits: Array, leaning: Prototype | None = None) -> Array:
    size = artist.regression.size
    movement = artist.regression.habit + artist.settings.personal * personal(artist, traits)
    # An average of guesses is timid, and more so for an ordinary face, whose owner also wants a caricature.
    movement = _sized(movement, size)
    if leaning:
        movement = _sized(movement + _sized(artist.prototypes.departure(leaning), LEAN * size), VARIANT_SIZE * size)
    return restrained(movement, traits)


def personal(artist: Artist, traits: Array) -> Array:
    """The best guess at what the artist would do with this face beyond habit."""
    prototypes = artist.prototypes
    return np.asarray(
        REGRESSION * artist.regression.personal(traits)
        + PROTOTYPES * np.tensordot(suitability(artist, traits), prototypes.departures, 1)
        + SCALING * artist.regression.size * shape_model().deviation(traits - prototypes.mean_traits)
    )


def suitability(artist: Artist, traits: Array) -> Array:
    """Each prototype's evidence above chance. Slight prototypes count less, being mostly accidents of the set."""
    prototypes = artist.prototypes
    chance = len(prototypes.all[0].support) / len(artist.pairs)
    sizes = size_of(prototypes.departures)
    return np.asarray(np.maximum(prototypes.evidence(traits) - chance, 0) * sizes / (sizes.max() + 1e-9))


def _sized(movement: Array, size: float) -> Array:
    return np.asarray(movement * size / (size_of(movement) + 1e-9))
