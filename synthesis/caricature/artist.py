"""An artist: measured pairs, and what is learned from them. Learning is quick, so only the pairs are stored."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from synthesis.caricature.pairs import ShapePair
from synthesis.caricature.prototypes import Prototypes
from synthesis.caricature.regression import Regression
from synthesis.caricature.settings import LEAST_PAIRS, MOST_PAIRS, ArtistSettings
from synthesis.caricature.traits.manner import Manner
from synthesis.errors import StyleError
from synthesis.imaging.arrays import Array


@dataclass(frozen=True, eq=False)
class Artist:
    pairs: list[ShapePair]
    settings: ArtistSettings

    @classmethod
    def of(cls, pairs: list[ShapePair], settings: ArtistSettings) -> "Artist":
        """Refuses too few pairs, or too many."""
        if (count := len(pairs)) < LEAST_PAIRS:
            raise StyleError(
                f"an artist needs at least {LEAST_PAIRS} usable pairs of photo and drawing, not {count}; "
                f"add {LEAST_PAIRS - count} more"
            )
        if count > MOST_PAIRS:
            raise StyleError(f"an artist can have at most {MOST_PAIRS} pairs, not {count}")
        return cls(pairs, settings)

    @property
    def names(self) -> list[str]:
        return [pair.name for pair in self.pairs]

    def without(self, names: Collection[str]) -> "Artist":
        return Artist.of([pair for pair in self.pairs if pair.name not in names], self.settings)

    @cached_property
    def traits(self) -> Array:
        return np.array([pair.traits for pair in self.pairs])

    @cached_property
    def movements(self) -> Array:
        return np.array([pair.movement for pair in self.pairs])

    @cached_property
    def prototypes(self) -> Prototypes:
        return Prototypes(self.traits, self.movements, self.settings)

    @cached_property
    def manner(self) -> Manner:
        return Manner(self.pairs, self.settings.support)

    @cached_property
    def regression(self) -> Regression:
        return Regression(self.traits, self.movements)
