"""A `rigged` style: constructed shapes, in flat colour or lit like clay. It is designed, and has no examples."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from synthesis.errors import StyleError
from synthesis.guided.influence import Influence
from synthesis.imaging.arrays import Array, Image
from synthesis.medium.flat import paint_flat
from synthesis.medium.lighting import paint_lit
from synthesis.options import Options
from synthesis.render.backdrops import Backdrop, clouds, disc, dots, rays, sparkles
from synthesis.render.finishing import Painting
from synthesis.scene.composition import Scene
from synthesis.shapes.catalogue import SHAPES
from synthesis.shapes.protocol import Shapes
from synthesis.shapes.versions import shapes_version
from synthesis.styles.grounds import paint_on
from synthesis.styles.photo import UsualFraming
from synthesis.styles.protocol import Drafter
from synthesis.styles.vectors import in_flat_colour
from synthesis.vector.artwork import Patch


@dataclass(frozen=True)
class RiggedSettings:
    """It has none."""


@dataclass(frozen=True, eq=False)
class RiggedStyle(UsualFraming):
    shapes: Shapes
    backdrops: Mapping[str, Backdrop]  # the default first
    is_lit: bool = False

    settings = RiggedSettings()
    trained_against = ""
    is_outdated = False
    nbytes = 0

    def paint(self, scene: Scene, drafter: Drafter, options: Options, quick: bool) -> Painting:
        medium = paint_lit if self.is_lit else paint_flat
        return paint_on(self._backdrop(options), drafter(self.shapes), scene, options, medium)

    def patches(self, scene: Scene, drafter: Drafter, options: Options) -> Iterable[Patch]:
        return in_flat_colour(self._backdrop(options), drafter(self.shapes), scene.viewport, options)

    def _backdrop(self, options: Options) -> Backdrop:
        return self.backdrops[options.backdrop or next(iter(self.backdrops))]

    @property
    def is_flat(self) -> bool:
        return not self.is_lit

    def explain(self, scene: Scene, drafter: Drafter, options: Options, point: tuple[float, float]) -> list[Influence]:
        return []

    @property
    def names(self) -> list[str]:
        return []

    def example_pictures(self) -> list[tuple[str, Image]]:
        return []

    def for_drawing(self) -> "RiggedStyle":
        return self

    def pack(self) -> tuple[dict[str, Any], dict[str, Array]]:
        """The look's version is there so that the file changes with it: the site knows a style by its file."""
        return {"method": "rigged", "design": self.shapes.name, "look": shapes_version(self.shapes.name)}, {}

    @staticmethod
    def unpack(header: Mapping[str, Any], arrays: Mapping[str, Array]) -> "RiggedStyle":
        if header["design"] not in RIGGED_STYLES:
            raise StyleError("the style's shapes were made by a newer Toonsite; upgrade to use it")
        return RIGGED_STYLES[header["design"]]


RIGGED_STYLES = {
    "toon": RiggedStyle(
        SHAPES["toon"],
        {
            "lagoon": Backdrop("#8fdde3", "#4fb6d0", disc, 0.3),
            "sunshine": Backdrop("#ffe9a0", "#ffbe4d", rays),
            "coral": Backdrop("#ffcdb8", "#ff9a8f", dots),
            "meadow": Backdrop("#cdeeb4", "#86cf9a", disc, 0.3),
        },
    ),
    "anime": RiggedStyle(
        SHAPES["anime"],
        {
            "sky": Backdrop("#e2f4ff", "#63b0f2", clouds, 0.85, is_round=False),
            "sunset": Backdrop("#ffdca8", "#b58be0", clouds, 0.4, is_round=False),
            "blossom": Backdrop("#fff0f3", "#ffb3cd", sparkles, 0.9),
            "night": Backdrop("#7f86d8", "#2c2f6e", sparkles, 0.85),
        },
    ),
    "clay": RiggedStyle(
        SHAPES["clay"],
        {
            "lilac": Backdrop("#e6dcff", "#ac9cec"),
            "peach": Backdrop("#ffe9d6", "#f7b79b"),
            "mint": Backdrop("#dcf7ea", "#8fd4bd"),
            "slate": Backdrop("#8d9bb5", "#46516b"),
        },
        is_lit=True,
    ),
}
