"""What every kind of shapes provides."""

from collections.abc import Callable, Iterable, Sequence
from typing import Protocol

from synthesis.render.marks import Draft
from synthesis.scene.composition import Scene
from synthesis.shapes.expression import OWN_EXPRESSION, Expression
from synthesis.sitter.description import Description


class Shapes(Protocol):
    @property
    def name(self) -> str:
        """Its key in `catalogue.SHAPES`, and in `versions.VERSIONS`."""

    @property
    def expressions(self) -> Sequence[str]:
        """The names of those that it can show."""

    def draw(self, scene: Scene, sitters: Iterable[Description], expression: Expression = OWN_EXPRESSION) -> Draft:
        """`sitters` are the scene's, in order. They are measured one at a time, so a crowd need not fit in memory."""

    def redrawing(self, scene: Scene, sitters: Sequence[Description]) -> Callable[[Expression], Draft]:
        """Gives what `draw` would for any expression, and keeps whatever makes the next one quick."""
