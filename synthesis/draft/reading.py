"""What the draft reads from a picture's pixels, worked out once for all of its parts."""

from dataclasses import dataclass

import numpy as np

from synthesis.arrays import Field, Image
from synthesis.colour.spaces import to_lab
from synthesis.draft.flow import orientation, tangents
from synthesis.draft.tracing import valleys
from synthesis.fields import blur


@dataclass(frozen=True, eq=False)
class Reading:
    lab: Field
    tone: Field  # log lightness, so that dark and pale skin give the same contrasts
    flow: Field
    valleys: Field


def read(image: Image) -> Reading:
    lab = to_lab(image)
    tone = tone_of(lab[..., 0])
    return Reading(lab, tone, tangents(orientation(blur(tone, 1.0), 2.6)), valleys(tone))


def tone_of(lightness: Field) -> Field:
    return np.asarray(np.log(lightness + 14))
