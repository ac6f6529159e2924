"""Painting things out of a sitter's photo, so that they leave no ghost in the shading or the creases."""

from dataclasses import replace

import cv2
import numpy as np

from synthesis.face.glasses import Glasses
from synthesis.face.landmarks import EYES, OVAL
from synthesis.imaging.arrays import Array, Field, Mask
from synthesis.imaging.colour import to_rgb
from synthesis.imaging.fields import blur, blur_within, box_round, grown, polygon_mask, ramp
from synthesis.imaging.flow import valleys
from synthesis.sitter.crop import Sitter
from synthesis.sitter.glasses import frame_mask, has_dark_lenses
from synthesis.sitter.head import Head
from synthesis.sitter.maps import tone_of

# Lengths are in pixels.
MARGIN = 24  # of skin round a patch, from which it is filled
FRAME_SHADOW = 4
SOCKET_SHADE = 0.13  # the share of its light that the skin loses round an eye
WIDEST_LINE = 11
PERSON, HAIR, SKIN, BEARD, COVER = range(5)


def without_glasses(sitter: Sitter, glasses: Glasses) -> tuple[Sitter, Mask]:
    """The sitter with a bare face, and where nothing of the real face could be seen."""
    shape, points = sitter.view.shape, sitter.face.points
    eyes = polygon_mask(shape, *(points[eye.outline] for eye in EYES))
    frames = frame_mask(glasses, shape, FRAME_SHADOW)
    lenses = polygon_mask(shape, *(rim.points for rim in glasses.rims))
    is_dark = has_dark_lenses(sitter, glasses)
    if is_dark:
        gone = grown(np.maximum(np.maximum(frames, lenses), (sitter.cover > 0.2) * grown(lenses, 16)), 3)
    else:
        gone = frames * (1 - grown(eyes, 2))
    oval = polygon_mask(shape, points[OVAL])
    window = box_round(gone > 0, MARGIN)
    hole = gone[window]

    masks = sitter.masks.copy()
    for number in (PERSON, HAIR, SKIN):
        mask = masks[number][window].astype(np.float32)
        masks[number][window] = _filled(mask, hole, 1 - hole)
    on_face = (np.maximum(gone, lenses) * oval) > 0
    if is_dark:
        masks[HAIR][on_face] = 0
    masks[PERSON][on_face] = 255
    masks[SKIN][on_face] = 255 - masks[HAIR][on_face]
    masks[COVER][np.maximum(gone, lenses) > 0] = 0

    image = sitter.image.copy()
    features = grown(polygon_mask(shape, *(points[eye.brow_outline] for eye in EYES)) + eyes, 3) > 0
    skin = ((sitter.skin > 0.7) & ~features)[window] * (1 - hole)
    part = image[window].astype(np.float32)
    on_skin = np.maximum(oval[window], masks[SKIN][window] / np.float32(255))[..., None]
    behind = _filled(part, hole, (1 - sitter.skin[window]) * (1 - hole))
    part = _filled(part, hole, skin) * on_skin + behind * (1 - on_skin)
    if is_dark:
        part *= 1 - SOCKET_SHADE * ramp(blur(eyes[window], 7), 0, 0.4)[..., None]
    image[window] = part.round().clip(0, 255)
    return replace(sitter, image=image, masks=masks), gone * is_dark


def painted_out(head: Head, patches: Mask) -> Head:
    """With whatever lies round some patches in their place."""
    if not patches.any():
        return head
    window = box_round(patches > 0, MARGIN)
    hole = patches[window]
    source = np.maximum(head.bare[window], 1 - head.oval[window]) * (1 - hole)
    return _with_part(head, window, _filled(head.maps.lab[window], hole, source))


def unlined(head: Head) -> Head:
    """With the narrow dark lines of the bare skin filled in. The nose keeps its form."""
    window = box_round(head.bare > 0, MARGIN)
    shape, points = head.oval.shape, head.points
    kept = grown(polygon_mask(shape, points[[168, 358, 327, 2, 98, 129]]), 4)
    where = blur(head.bare[window] * (1 - kept[window]), 1.5)
    lab = head.maps.lab[window].copy()
    lightness = blur(np.ascontiguousarray(lab[..., 0]), 1)
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (WIDEST_LINE,) * 2)
    closed = cv2.morphologyEx(lightness, cv2.MORPH_CLOSE, disc)
    lab[..., 0] += (blur_within(closed, head.bare[window], 4.5) - lab[..., 0]) * where
    return _with_part(head, window, lab)


def _filled(picture: Field, hole: Mask, source: Mask) -> Array:
    """The hole takes the colour of the nearest part of `source`, and of more of it the farther that is."""
    source = source.astype(np.float32)

    def planes(mask: Mask) -> Mask:
        return mask[..., None] if picture.ndim == 3 else mask

    fill = blur_within(picture, source, 24)
    for sigma in (10, 4):
        fill += (blur_within(picture, source, sigma) - fill) * planes(ramp(blur(source, sigma), 0.02, 0.35))
    return np.asarray(picture + (fill - picture) * planes(ramp(blur(hole, 1.5), 0.05, 0.6)), np.float32)


def _with_part(head: Head, window: tuple[slice, slice], part: Field) -> Head:
    lab, tone, lines = head.maps.lab.copy(), head.maps.tone.copy(), head.maps.valleys.copy()
    lab[window], tone[window] = part, tone_of(part[..., 0])
    lines[window] += valleys(np.ascontiguousarray(tone[window])) - valleys(np.ascontiguousarray(head.maps.tone[window]))
    image = head.sitter.image.copy()
    changed = np.abs(part - head.maps.lab[window]).max(axis=2) > 0.5
    image[window][changed] = to_rgb(part).round().clip(0, 255)[changed]
    return replace(
        head, sitter=replace(head.sitter, image=image), maps=replace(head.maps, lab=lab, tone=tone, valleys=lines)
    )
