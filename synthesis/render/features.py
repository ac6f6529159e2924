"""A face that is drawn to life, so that an artist's own eyes, nose and lips can take the place of its marks."""

from dataclasses import dataclass
from enum import IntEnum

import cv2
import numpy as np

from synthesis.imaging.arrays import Image, Points
from synthesis.imaging.view import View
from synthesis.render.marks import Draft, Layer


class Feature(IntEnum):
    LEFT_BROW = 0
    RIGHT_BROW = 1
    LEFT_EYE = 2
    RIGHT_EYE = 3
    NOSE = 4
    MOUTH = 5


@dataclass(eq=False, kw_only=True)
class LifelikeFace(Layer):
    points: Points  # the mesh, with the brows as they were measured
    ordinary: set[Feature]  # those that show as most people's do: no shut eye, and no tongue that sticks out
    in_front: Image  # how far each pixel is covered by what must stay: glasses, moles and paint

    def points_in(self, view: View) -> Points:
        return np.asarray(cv2.transform(self.points[None], self.view.to(view))[0])


def lifelike_faces(draft: Draft) -> list[LifelikeFace]:
    return [layer for layer in draft.layers if isinstance(layer, LifelikeFace)]
