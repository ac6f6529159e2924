"""A style: all that was learned from a set of examples."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from synthesis.arrays import Array, Image
from synthesis.colour.palette import Palette
from synthesis.guided.library import Example, Library
from synthesis.guided.settings import Settings


@dataclass(frozen=True, eq=False)
class Style:
    palette: Palette
    # A row for each kind of line: its weight, its grain, the share of the colour beneath that shows through, and
    # the ink's red, green and blue.
    pens: Array
    bleed: float  # how far colours run into each other, in texture pixels of a usual portrait
    tones: Image  # (1, 256, 3): for a grey medium, the colour that it gives each tone
    backdrop: Image  # small: only its broad colours
    examples: list[Example]
    settings: Settings

    @property
    def colours(self) -> str:
        """Whose colours a drawing has unless the options say."""
        return "style" if self.palette.is_grey else "own"

    @cached_property
    def library(self) -> Library:
        return Library(self.examples, self.settings)


# Shows the draft as it is.
PLAIN = Style(
    Palette.unchanged(),
    np.array([[1, 0, 0.5, 20, 10, 10], [1, 0, 0.35, 16, 10, 12], [1, 0, 0.06, 22, 14, 14], [1, 0, 0, 24, 18, 20]]),
    0,
    np.arange(256, dtype=np.uint8).repeat(3).reshape(1, 256, 3),
    np.full((1, 1, 3), 255, np.uint8),
    [],
    Settings(),
)
