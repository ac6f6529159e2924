"""The shapes of one cartoonist."""

from dataclasses import dataclass

from synthesis.options import EXPRESSIONS
from synthesis.shapes.constructed.draft import ConstructedShapes
from synthesis.shapes.constructed.placing import Placing
from synthesis.shapes.parts.bust import Bust
from synthesis.shapes.parts.kit import Kit
from synthesis.sitter.description import Description


@dataclass(frozen=True)
class PartShapes(ConstructedShapes):
    kit: Kit
    character: float  # how much of a sitter's difference from the mean face goes onto the artist's

    name, expressions = "parts", EXPRESSIONS

    def bust(self, sitter: Description, placing: Placing) -> Bust:
        return Bust(self.kit, self.character, sitter, placing)
