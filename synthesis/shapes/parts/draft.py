"""The shapes of one cartoonist."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from synthesis.render.marks import Draft
from synthesis.scene.composition import Scene
from synthesis.shapes.constructed.draft import construct
from synthesis.shapes.parts.bust import draw_bust
from synthesis.shapes.parts.kit import Kit
from synthesis.sitter.description import Description


@dataclass(frozen=True)
class PartShapes:
    kit: Kit
    character: float  # how much of a sitter's difference from the mean face goes onto the artist's

    name = "parts"

    def draw(self, scene: Scene, sitters: Iterable[Description]) -> Draft:
        return construct(scene, sitters, partial(draw_bust, self.kit, self.character))
