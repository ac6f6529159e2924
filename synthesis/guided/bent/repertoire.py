"""A style's large patches, laid out for choosing."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from synthesis.guided.bent.cuttings import Cuttings, Source
from synthesis.guided.bent.parts import size_of
from synthesis.guided.bent.strips import Stock
from synthesis.guided.detailed.library import Exemplar
from synthesis.guided.detailed.settings import DetailedSettings
from synthesis.imaging.arrays import Field


class Manner(NamedTuple):
    """How the artist lays marks down."""

    reach: float  # how far from the chin they paint, in face sizes
    bareness: float  # from 0 to 1: how far their strokes lie on bare paper, and so make the tone by themselves
    hatching: Field  # how heavily they shade each tone of skin, up to 1
    shading: float  # and a shadow on any skin


class Repertoire:
    def __init__(
        self,
        exemplars: Sequence[Exemplar],
        cuttings: Mapping[int, Cuttings],
        settings: DetailedSettings,
        manner: Manner,
    ) -> None:
        """`cuttings` are by the numbers of their exemplars."""
        self.settings, self.manner = settings, manner
        self.sources = [_source(number, exemplars[number], each) for number, each in cuttings.items()]
        self.strokes = Stock.of(self.sources, [each.strokes for each in cuttings.values()])
        self.lines = Stock.of(self.sources, [each.lines for each in cuttings.values()])
        self.inks = [ink for each in cuttings.values() for ink in each.inks]
        self.edges = Stock.of(self.sources, [each.edges for each in cuttings.values()])
        self.mattes = [matte for each in cuttings.values() for matte in each.mattes]

    @property
    def nbytes(self) -> int:
        return sum(each.nbytes for each in (*(source.texture for source in self.sources), *self.inks, *self.mattes))


def _source(number: int, exemplar: Exemplar, cuttings: Cuttings) -> Source:
    is_grey = np.ptp(exemplar.texture[::8, ::8], axis=2).max() < 4
    texture = np.ascontiguousarray(exemplar.texture[..., 1:2] if is_grey else exemplar.texture).copy()
    return Source(number, texture, cuttings, 2 / exemplar.guides.coarseness, size_of(cuttings.points))
