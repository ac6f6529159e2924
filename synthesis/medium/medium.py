"""A medium: all that a `detailed` style has learned from its examples."""

from dataclasses import dataclass, field, replace

import numpy as np

from synthesis.guided.bent.cuttings import Cuttings
from synthesis.guided.bent.repertoire import Manner, Repertoire
from synthesis.guided.detailed.library import Exemplar, Library
from synthesis.guided.detailed.settings import DetailedSettings
from synthesis.guided.detailed.texture import NO_CEILING
from synthesis.imaging.arrays import Array, Field, Image
from synthesis.imaging.fields import ramp
from synthesis.medium.grain import NO_GRAIN
from synthesis.medium.habits import NO_HABITS
from synthesis.medium.modelling import UNMODELLED
from synthesis.medium.palette import KNOTS, Palette
from synthesis.render.marks import Line, Region

WEIGHT, ROUGHNESS, SHOW_THROUGH = range(3)  # columns of `Medium.pens`
ROUGH_PEN, UNEVEN = 0.12, 0.012  # Beyond either, a medium is not flat.
PALE, HATCHED = 6, (1.5, 24)  # a knot of the palette, and a range of lightness
HATCHED_GROUNDS = (80, 215)  # in grey levels
SHADING = 0.7  # how heavily a grey medium hatches a shadow
DARK_SKIN = (66, 25)  # a range of lightness
FAINT_PEN = 0.7  # One that lets more than this show through draws no firm line.


@dataclass(frozen=True, eq=False)
class Medium:
    palette: Palette
    # A row for each kind of line: its weight, its roughness, the share of the colour beneath that shows through, and
    # the ink's red, green and blue.
    pens: Array
    bleed: float  # how far colours run into each other, in texture pixels of a usual portrait
    tones: Image  # (1, 256, 3): for a grey medium, the colour that it gives each tone
    backdrop: Image  # small: only its broad colours
    modelling: Array  # see `synthesis.medium.modelling`
    grain: Field  # see `synthesis.medium.grain`
    habits: Field  # see `synthesis.medium.habits`
    ceiling: float  # see `synthesis.guided.detailed.texture`
    coarseness: int  # 2 when the drawings were so small that their textures are kept at half size
    names: list[str]  # of the examples
    exemplars: list[Exemplar]
    settings: DetailedSettings
    cuttings: dict[int, Cuttings] = field(default_factory=dict)  # of the freehand exemplars, by their numbers
    reach: float = np.inf  # how far from the chin the artist paints, in face sizes
    bareness: float = 0  # from 0 to 1: how far an artist in grey leaves the paper bare between firm lines
    # See `for_drawing`.
    library: Library | None = None
    repertoire: Repertoire | None = None

    @property
    def colours(self) -> str:
        """Whose colours a drawing has unless the options say."""
        return "style" if self.palette.is_grey else "own"

    @property
    def has_soft_edges(self) -> bool:
        """An artist who blends, and draws no firm outline, lets the figure melt into the backdrop."""
        return bool(self.modelling.any() and self.pens[Line.OUTLINE, SHOW_THROUGH] > FAINT_PEN)

    @property
    def is_flat(self) -> bool:
        """Whether it paints the figure in even colours and clean lines. It must be ready `for_drawing`."""
        blends = self.bleed or self.modelling.any() or self.grain.any() or self.habits.any() or self.repertoire
        is_rough = (self.pens[:, ROUGHNESS] * (self.pens[:, WEIGHT] > 0)).max() > ROUGH_PEN
        return not (blends or is_rough or (self.library and self.library.unevenness > UNEVEN))

    @property
    def own_shading(self) -> float:
        """An artist in grey who shades in soft tones, and draws from photos, follows each sitter's own."""
        return (1 - self.bareness) * bool(self.repertoire and self.palette.is_grey and self.habits.any())

    def _hatching(self) -> Field:
        """For each of the guides' tones: how much darker than its palest a grey medium draws such skin, up to 1."""
        drawn, tones = KNOTS + self.palette.shifts[Region.SKIN, :, 0], np.arange(256) / 2.55
        depths = ramp(drawn[PALE] - np.interp(tones, KNOTS, drawn), *HATCHED) ** 0.6
        # On bare paper, only hatching can show that skin is dark or in shade.
        depths = np.maximum(depths, self.bareness * ramp(tones, *DARK_SKIN))
        return depths.astype(np.float32)

    def for_drawing(self) -> "Medium":
        """With its exemplars laid out as a library, which takes their place to halve the memory. It cannot be saved."""
        # On a toned ground the same marks would show far more than they do on white paper.
        weight = self.palette.is_grey * float(ramp(np.median(self.backdrop), *HATCHED_GROUNDS))
        manner = Manner(self.reach, self.bareness, weight * self._hatching(), weight * SHADING)
        repertoire = Repertoire(self.exemplars, self.cuttings, self.settings, manner) if self.cuttings else None
        library = Library(self.exemplars, self.settings)
        return replace(self, exemplars=[], cuttings={}, library=library, repertoire=repertoire)


# Shows the draft as it is.
PLAIN = Medium(
    palette=Palette.unchanged(),
    pens=np.array([[1, 0, 0.5, 20, 10, 10], [1, 0, 0.35, 16, 10, 12], [1, 0, 0.06, 22, 14, 14], [1, 0, 0, 24, 18, 20]]),
    bleed=0,
    tones=np.arange(256, dtype=np.uint8).repeat(3).reshape(1, 256, 3),
    backdrop=np.full((1, 1, 3), 255, np.uint8),
    modelling=UNMODELLED,
    grain=NO_GRAIN,
    habits=NO_HABITS,
    ceiling=NO_CEILING,
    coarseness=1,
    names=[],
    exemplars=[],
    settings=DetailedSettings(),
)
