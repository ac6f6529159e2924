"""Separate people from their background."""

from collections.abc import Sequence

from synthesis.arrays import Image, Mask
from synthesis.face import tasks
from synthesis.face.landmarks import Face


def person_mask(image: Image, face: Face, others: Sequence[Face] = ()) -> Mask:
    return tasks.segment(image)


def people_mask(image: Image) -> Mask:
    return tasks.segment(image)
