"""The shapes of one rigged design."""

from dataclasses import dataclass

from synthesis.options import EXPRESSIONS
from synthesis.shapes.constructed.draft import ConstructedShapes
from synthesis.shapes.constructed.placing import Placing
from synthesis.shapes.rigged.bust import Bust
from synthesis.shapes.rigged.design import Design
from synthesis.shapes.rigged.rig import Rig
from synthesis.sitter.description import Description


@dataclass(frozen=True)
class RiggedShapes(ConstructedShapes):
    design: Design

    expressions = EXPRESSIONS

    @property
    def name(self) -> str:
        return self.design.name

    def bust(self, sitter: Description, placing: Placing) -> Bust:
        return Bust(Rig(sitter, self.design), placing)
