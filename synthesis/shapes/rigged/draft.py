"""The shapes of one rigged design."""

from collections.abc import Iterable
from dataclasses import dataclass

from synthesis.render.marks import Draft
from synthesis.scene.composition import Scene
from synthesis.shapes.constructed.draft import construct
from synthesis.shapes.rigged.bust import draw_bust
from synthesis.shapes.rigged.design import Design
from synthesis.shapes.rigged.expression import OWN_EXPRESSION, Expression
from synthesis.shapes.rigged.rig import Rig
from synthesis.sitter.description import Description


@dataclass(frozen=True)
class RiggedShapes:
    design: Design
    expression: Expression = OWN_EXPRESSION

    @property
    def name(self) -> str:
        return self.design.name

    def draw(self, scene: Scene, sitters: Iterable[Description]) -> Draft:
        return construct(
            scene, sitters, lambda sitter, placing: draw_bust(Rig(sitter, self.design, self.expression), placing)
        )
