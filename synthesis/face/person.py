"""Separate people from their background."""

from collections.abc import Sequence

import cv2
import numpy as np

from synthesis.arrays import Image, Mask
from synthesis.face import networks
from synthesis.face.landmarks import Face


def person_mask(image: Image, face: Face, others: Sequence[Face] = ()) -> Mask:
    return people_mask(image)


def people_mask(image: Image) -> Mask:
    view = cv2.resize(image, (256, 256), interpolation=cv2.INTER_AREA) / np.float32(255)
    return cv2.resize(networks.run("selfie_segmentation", view, "activation_10")[0][0], image.shape[1::-1])
