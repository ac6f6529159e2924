"""Completing a figure where the photo ends, as an artist would.

Heads are closed first (head.py), since the frame must hold them. Bodies are then carried on to the frame's foot
(body.py). Both follow the outlines that the photo's edge cuts (cuts.py), and colour what they add from what the photo
shows next to it (filling.py). The arm of someone who is not drawn is painted out beforehand (arms.py).
"""

from collections.abc import Sequence

import cv2
import numpy as np

from synthesis.face.landmarks import Face
from synthesis.face.person.ownership import USUAL_BODY, on_body
from synthesis.imaging.arrays import Array, Image, Mask
from synthesis.imaging.fields import NOISE_SIDE, polygon_mask
from synthesis.imaging.view import View, around, overlap
from synthesis.scene.completion.body import carry_on
from synthesis.scene.completion.grids import part_of, view_of, widened
from synthesis.scene.framing import head_outline
from synthesis.sitter.crop import HAIR, PERSON, REACH, SKIN, Sitter


def whole_figure(
    view: View, image: Image, figure: Mask, real: Array, sitters: Sequence[Sitter], others: Sequence[Face]
) -> tuple[Image, Mask, list[Sitter]]:
    """The picture, the figure and the sitters, with bodies carried on beyond `real`. Their heads are whole already."""
    seen = part_of(view, real)
    is_shared = image is sitters[0].image
    image, figure, heads = image.copy(), figure.copy(), np.zeros(view.shape, np.uint8)
    is_beyond = np.ones(view.shape, bool)
    is_beyond[seen] = False
    figure[is_beyond] = 0
    for sitter in reversed(sitters):
        part = part_of(view, sitter.view.box)
        own = view_of(view, part)
        person = own.take(sitter.masks[PERSON], sitter.view) * is_beyond[part]
        heads[part] |= (
            own.take(np.minimum(sitter.masks[[HAIR, SKIN]].max(axis=0), sitter.masks[PERSON]), sitter.view) > 100
        )
        if person.any():
            cv2.copyTo(own.take(sitter.image, sitter.view), person, image[part])
            figure[part] = np.maximum(figure[part], person / np.float32(255))
    faces = [sitter.face.moved(sitter.view.to(view)) for sitter in sitters]
    added = carry_on(image, figure, heads > 0, seen, faces, [other.moved(view.matrix) for other in others])
    sitters = [_with_body(sitter, view, image, added, len(sitters) == 1) for sitter in sitters]
    return sitters[0].image if is_shared and sitters[0].view == view else image, figure, sitters


def _with_body(sitter: Sitter, view: View, image: Image, added: Array, is_alone: bool) -> Sitter:
    """The sitter with their share of what was added to the scene."""
    face = sitter.face.moved(cv2.invertAffineTransform(sitter.view.matrix))
    reach = overlap(np.tile(face.centre, 2) + REACH * face.size, view.box)
    if added[part_of(view, around([reach, sitter.view.box]))].any():
        sitter = widened(sitter, reach)
        own = sitter.view.take(added * np.uint8(255), view, outside=0)
        if not is_alone:
            own *= polygon_mask(own.shape, on_body(USUAL_BODY, sitter.face)) > 0
        # Hair and skin lie in front of the clothes.
        is_cloth = own > np.minimum(np.maximum(sitter.masks[HAIR], sitter.masks[SKIN]), sitter.masks[PERSON])
        cv2.copyTo(sitter.view.take(image, view), is_cloth.view(np.uint8), sitter.image)
        sitter.masks[PERSON + 1 :] *= ~is_cloth
        sitter.masks[PERSON] = np.maximum(sitter.masks[PERSON], own)
    if max(sitter.view.shape) <= NOISE_SIDE:
        return sitter
    # No more than this can be measured. The rest is drawn as clothes are.
    side = (NOISE_SIDE - 2) / sitter.view.scale
    start = np.array([face.centre[0] - side / 2, head_outline(sitter)[:, 1].min()])
    return sitter.within(np.concatenate([start, start + side]))
