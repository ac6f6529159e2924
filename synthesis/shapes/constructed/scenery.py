"""Whole bodies and scenery, which are traced, with room left for the constructed heads."""

import numpy as np

from synthesis.face.landmarks import CHIN
from synthesis.imaging.areas import where_positive
from synthesis.imaging.arrays import Field, Mask
from synthesis.imaging.fields import blur, blur_within, grown, ramp
from synthesis.imaging.spline import pixel_grid
from synthesis.render.marks import Layer, Line, Part
from synthesis.scene.composition import Scene
from synthesis.shapes.sheet import tagged
from synthesis.shapes.traced.clothes import clothes_fills, clothes_lines
from synthesis.shapes.traced.outlines import outline
from synthesis.sitter.crop import FACE_SIZE
from synthesis.sitter.head import Head
from synthesis.sitter.maps import image_maps

CLOTHES_COLOURS, SCENERY_COLOURS = 10, 14
FINEST_DETAIL = 0.6
LONGEST_BUST = 2.7  # in faces, below the chin
# In pixels.
SILHOUETTE, HALO, ABOVE_CHIN = 1.4, 7, 40


def shows_bodies(scene: Scene) -> bool:
    """Whether people keep their own bodies, since a bust would not stand where they do."""
    longest = max((scene.frame.box[3] - face.points[CHIN, 1]) / face.size for face in scene.faces)
    return scene.has_scenery or scene.is_whole_photo or (len(scene.faces) > 1 and longest > LONGEST_BUST)


def head_mask(head: Head) -> Mask:
    """What a constructed head replaces."""
    above = (pixel_grid(head.oval.shape) - head.points[CHIN]) @ head.axes[1] < -ABOVE_CHIN
    return grown(((head.figure > 0) & above | (head.hair > 0) | (head.oval > 0)).astype(np.float32), HALO)


def draw_scenery(scene: Scene, heads: Mask) -> tuple[Layer, Field]:
    """The layer, and the distance field of all that it should cover."""
    detail_scale = float(np.clip(scene.faces[0].size * scene.view.scale / FACE_SIZE, FINEST_DETAIL, 1))
    rest = scene.figure * (heads < 0.5)
    behind = blur_within(scene.image.astype(np.float32), rest, 14 * detail_scale)
    image = np.where(heads[..., None] > 0.5, behind, scene.image).astype(np.uint8)
    maps, colours = image_maps(image), SCENERY_COLOURS if scene.has_scenery else CLOTHES_COLOURS
    fills = clothes_fills(image, maps, scene.figure, colours, detail_scale)
    layer = Layer(scene.view, fills=tagged(Part.BACKGROUND if scene.has_scenery else Part.CLOTHES, fills))
    layer.lines[Line.DETAIL] += clothes_lines(maps, grown(rest, -3), detail_scale)
    # Where a head stood in front of someone, their body goes on behind it.
    round_heads = blur(rest, 8 * detail_scale) / (blur((heads < 0.5).astype(np.float32), 8 * detail_scale) + 1e-3)
    bodies = np.where(heads < 0.5, rest, ramp(round_heads, 0.6, 0.8))
    figure = where_positive(blur(scene.figure if scene.has_scenery else bodies, 3 * detail_scale) - 0.5, 200)
    layer.lines[Line.OUTLINE] += outline(figure, SILHOUETTE * detail_scale, smoothing=2)
    return layer, figure
