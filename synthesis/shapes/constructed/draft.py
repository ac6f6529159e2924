"""Putting a draft together: the scenery, if there is any, and then each person from the back."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Protocol

import cv2
import numpy as np

from synthesis.render.marks import Draft, Fill, Layer
from synthesis.scene.composition import Scene
from synthesis.shapes.assembly import assemble
from synthesis.shapes.bodies.joining import Manner
from synthesis.shapes.constructed.embodying import embody
from synthesis.shapes.constructed.placing import Below, Placing
from synthesis.shapes.constructed.scenery import draw_scenery, head_mask, shows_bodies
from synthesis.shapes.expression import OWN_EXPRESSION, Expression
from synthesis.shapes.traced.surroundings import draw_surroundings
from synthesis.sitter.crop import FACE_SIZE
from synthesis.sitter.description import Description

SMALL_FACE, BOLDEST = 0.4, 2  # a share of the frame, and how many times bolder such a face's lines may be


class Bust(Protocol):
    def fills(self, expression: Expression) -> list[Fill]:
        """In the sitter's pixels."""


class ConstructedShapes(ABC):
    @abstractmethod
    def bust(self, sitter: Description, placing: Placing) -> Bust: ...

    def draw(self, scene: Scene, sitters: Iterable[Description], expression: Expression = OWN_EXPRESSION) -> Draft:
        return construct(scene, sitters, lambda sitter, placing: self.bust(sitter, placing).fills(expression))

    def redrawing(self, scene: Scene, sitters: Sequence[Description]) -> Callable[[Expression], Draft]:
        busts = {sitter: self.bust(sitter, _placing(scene, sitter)) for sitter in sitters}
        return lambda expression: construct(scene, sitters, lambda sitter, _: busts[sitter].fills(expression))


def construct(
    scene: Scene,
    sitters: Iterable[Description],
    draw_bust: Callable[[Description, Placing], list[Fill]],
    manner: Callable[[Description, Manner], Manner] = lambda sitter, usual: usual,
) -> Draft:
    """`draw_bust` gives its marks in the sitter's pixels.

    A small body has the skin and the pen that the face was drawn with, on a plain `Sheet`, or as `manner` says.
    """
    view, layers = scene.view, []
    heads = np.zeros(view.shape, np.float32)
    for number, sitter in enumerate(sitters):
        layer = Layer(sitter.head.sitter.view, True, draw_bust(sitter, _placing(scene, sitter)))
        if scene.stands:
            layer = embody(sitter, layer, scene.stands[number], scene.view.top, manner)
        elif shows_bodies(scene):
            heads += view.take(head_mask(sitter.head), sitter.head.sitter.view, outside=0)
        layers.append(layer)
    if scene.stands:
        return assemble(scene, layers, draw_surroundings(scene))
    # Whoever is lower in the picture stands in front.
    layers = [layers[number] for number in np.argsort([face.centre[1] + face.size for face in scene.faces])]
    return assemble(scene, layers, draw_scenery(scene, heads) if shows_bodies(scene) else None)


def _placing(scene: Scene, sitter: Description) -> Placing:
    view, frame = sitter.head.sitter.view, scene.frame
    left, top, right, bottom = frame.box
    corners = np.array([[(left, top), (right, top), (left, bottom), (right, bottom)]])
    share = FACE_SIZE / view.scale * frame.scale / max(frame.shape)
    automatic = scene.viewport.automatic or scene.viewport
    is_portrait = len(scene.faces) == 1 and not automatic.turn
    return Placing(
        cv2.transform(corners, view.matrix)[0],
        Below.NOTHING if scene.stands else Below.OWN_NECK if shows_bodies(scene) else Below.SHOULDERS,
        sitter.head.sitter.face.roll + scene.viewport.turn,
        float(np.clip(np.sqrt(SMALL_FACE / share), 1, BOLDEST)),
        scene.viewport.turn - automatic.turn,
        cv2.transform(automatic.level.box.reshape(1, 2, 2), view.matrix)[0] if is_portrait else None,
    )
