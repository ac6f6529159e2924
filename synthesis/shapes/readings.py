"""What constructed shapes read from a head beyond its description. Each is kept with the head, for the next style."""

from collections.abc import Callable
from typing import TypeVar
from weakref import WeakKeyDictionary

from synthesis.face.shape_model import frontal, shape_model
from synthesis.imaging.polygons import traced_shape
from synthesis.sitter.head import Head
from synthesis.sitter.headwear import measure_headwear, measure_mask, whole_hair
from synthesis.sitter.hollows import measure_hollows
from synthesis.sitter.outfit import measure_outfit

Reading = TypeVar("Reading")


def _kept(read: Callable[[Head], Reading]) -> Callable[[Head], Reading]:
    """A reading must not refer to its head, or neither would ever be freed."""
    readings: WeakKeyDictionary[Head, Reading] = WeakKeyDictionary()

    def reading_of(head: Head) -> Reading:
        if head not in readings:
            readings[head] = read(head)
        return readings[head]

    return reading_of


outfit_of, headwear_of, mask_of = _kept(measure_outfit), _kept(measure_headwear), _kept(measure_mask)
hollows_of, face_traits_of = _kept(measure_hollows), _kept(lambda head: shape_model().traits(head.sitter.face))
frontal_mesh_of = _kept(lambda head: frontal(head.sitter.face, shape_model().mean))
# In the sitter's pixels.
hair_outline_of = _kept(lambda head: traced_shape(whole_hair(head)))
skin_outline_of = _kept(lambda head: traced_shape(head.skin))
