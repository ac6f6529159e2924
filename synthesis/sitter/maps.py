"""Maps of a picture's tone, lines and directions, worked out once for all that read them."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from synthesis.imaging.arrays import Field, Image
from synthesis.imaging.colour import to_lab
from synthesis.imaging.fields import blur
from synthesis.imaging.flow import edge_flow, valleys


@dataclass(frozen=True, eq=False)
class ImageMaps:
    lab: Field
    tone: Field  # log lightness, so that dark and pale skin give the same contrasts
    valleys: Field

    @cached_property
    def flow(self) -> Field:
        """Worked out when first read, since only traced shapes follow it."""
        return edge_flow(blur(self.tone, 1.0), 2.6)


def image_maps(image: Image) -> ImageMaps:
    lab = to_lab(image)
    tone = tone_of(cv2.extractChannel(lab, 0))
    return ImageMaps(lab, tone, valleys(tone))


def tone_of(lightness: Field) -> Field:
    raised = np.asarray(lightness + 14, np.float32)
    return cv2.log(raised.reshape(1, -1)).reshape(raised.shape)
