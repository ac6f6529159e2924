"""An artist's way with traits. As in the 2002 paper, a trait's prototype is the examples that push it hardest."""

from collections.abc import Sequence

import numpy as np

from synthesis.caricature.pairs import ShapePair
from synthesis.caricature.traits.face_moves import amounts_in
from synthesis.caricature.traits.outer_moves import GROWTHS
from synthesis.imaging.arrays import Array
from synthesis.options import FACE_TRAITS, TRAITS

FEWEST = 4  # examples that show a trait; with fewer, it is pushed as far as the artist pushes the face
# How far a trait is pushed, by how far its prototype pushes it. What an artist never touches is still pushed a little.
REACH = ((0, 0.5, 1.5), (0.4, 1, 1.4))
OF_EXPRESSION = ("wide-mouth", "small-mouth", "arched-brows")  # A habit of these would give everybody one look.
MOST_HABIT = 1.3  # in pushes
WILDEST = 3  # pushes; more is a slip in measuring


class Manner:
    def __init__(self, pairs: Sequence[ShapePair], support: int) -> None:
        self._pushes = np.array([[each.get(name, np.nan) for name in TRAITS] for each in map(_pushes_in, pairs)])
        self._pushes = self._pushes.clip(-WILDEST, WILDEST)
        # The numbers of each trait's examples, the most marked first.
        self.support: dict[str, Array] = {}
        for name, pushes in zip(TRAITS, self._pushes.T, strict=True):
            if (known := int(np.isfinite(pushes).sum())) >= FEWEST:
                self.support[name] = np.argsort(-pushes, kind="stable")[: min(support, max(known // 3, 2))]
        reach = {
            name: float(np.interp(self._pushes[examples, TRAITS.index(name)].mean(), *REACH))
            for name, examples in self.support.items()
        }
        self.reach = dict.fromkeys(TRAITS, float(np.mean([reach[name] for name in FACE_TRAITS]))) | reach
        self.habits = _agreed(self._pushes)  # how far each is pushed on everybody

    def company(self, trait: str) -> dict[str, float]:
        """How far the artist pushes each trait along with this one. What only some of its examples do counts little."""
        return _agreed(self._pushes[self.support.get(trait, np.s_[:])])


def _agreed(pushes: Array) -> dict[str, float]:
    pushes = np.nan_to_num(pushes)
    mean = pushes.mean(axis=0).clip(0)
    agreement = mean**2 / (np.mean(pushes**2, axis=0) + 1e-9)
    agreed = dict(zip(TRAITS, np.minimum(mean * agreement**2, MOST_HABIT).tolist(), strict=True))
    return agreed | dict.fromkeys(OF_EXPRESSION, 0)


def _pushes_in(pair: ShapePair) -> dict[str, float]:
    return amounts_in(pair.movement) | {name: growth / GROWTHS[name] for name, growth in pair.growths.items()}
