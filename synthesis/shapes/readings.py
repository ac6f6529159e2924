"""What constructed shapes read from a head beyond its description. Each is kept with the head, for the next style."""

from synthesis.face.shape_model import frontal, shape_model
from synthesis.imaging.arrays import Array
from synthesis.imaging.polygons import Shape, traced_shape
from synthesis.latest import kept_with
from synthesis.sitter.head import Head
from synthesis.sitter.headwear import measure_headwear, measure_mask, whole_hair
from synthesis.sitter.hollows import measure_hollows
from synthesis.sitter.outfit import measure_outfit

outfit_of, headwear_of, mask_of = kept_with(measure_outfit), kept_with(measure_headwear), kept_with(measure_mask)
hollows_of = kept_with(measure_hollows)


@kept_with
def face_traits_of(head: Head) -> Array:
    return shape_model().traits(head.sitter.face)


@kept_with
def frontal_mesh_of(head: Head) -> Array:
    return frontal(head.sitter.face, shape_model().mean)


@kept_with
def hair_outline_of(head: Head) -> Shape:
    """This and the next are in the sitter's pixels."""
    return traced_shape(whole_hair(head))


@kept_with
def skin_outline_of(head: Head) -> Shape:
    return traced_shape(head.skin)
