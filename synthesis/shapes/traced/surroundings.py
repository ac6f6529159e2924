"""The photo's scenery as a backdrop for people who stand elsewhere: out of focus, and with nobody in it."""

import numpy as np

from synthesis.imaging.areas import FAR
from synthesis.imaging.arrays import Field
from synthesis.render.marks import Layer, Part
from synthesis.scene.composition import Scene
from synthesis.shapes.sheet import tagged
from synthesis.shapes.traced.clothes import clothes_fills
from synthesis.sitter.maps import image_maps

COLOURS = 12


def draw_surroundings(scene: Scene) -> tuple[Layer, Field] | None:
    """The layer and its distance field, if the scene has scenery."""
    if not scene.has_scenery:
        return None
    fills = clothes_fills(scene.image, image_maps(scene.image), scene.figure, COLOURS, 1)
    return Layer(scene.view, fills=tagged(Part.BACKGROUND, fills)), np.full(scene.view.shape, FAR, np.float32)
