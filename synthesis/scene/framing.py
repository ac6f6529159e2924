"""Choosing the square of a portrait or a bust.

A figure that has been completed can be framed freely. Where the photo's own pixels show, the square crosses an edge of
the photo only if that edge cuts nothing off, or if the face would not fit otherwise.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from synthesis.face.landmarks import CHIN, EYES, OVAL
from synthesis.imaging.arrays import Array, Mask, Points
from synthesis.imaging.fields import blur, ramp, sample
from synthesis.imaging.view import View, around, overlap
from synthesis.scene.viewport import Viewport, rotation
from synthesis.sitter.crop import FACE_SIZE, GRAZING, HAIR, PERSON, SKIN, Sitter

# In face sizes.
HEADROOM = 0.12
BELOW_CHIN, LEAST_BELOW_CHIN, LEAST_HEADROOM = 0.45, 0.32, 0.04
COLLAR = 0.17  # more below the chin when `collar` is 1: in a caricature, a tie or a necklace is part of the joke
USUAL_SIDE, LARGEST_SIDE = 1.95, 2.8
MOUTH_LEVEL = 0.3  # below the centre of the face
OFF_CENTRE = 0.08  # the furthest that a face is moved from the middle of a bust, to centre its head
INK_MARGIN = 0.04  # how far a head's ink and stray locks reach beyond its mask
# A bust, in shares of the picture.
BUST_FACE, BUST_EYE_LINE, BUST_MARGIN = 0.44, 0.46, 0.015


def bust(sitter: Sitter) -> Viewport:
    """The head level and centred, with its eyes on the eye line. It is smaller only if hair or a hat would not fit."""
    face = sitter.face.moved(cv2.invertAffineTransform(sitter.view.matrix))
    axes = rotation(-face.roll)
    eyes = np.mean([face.points[eye.outline] for eye in EYES], axis=(0, 1))
    anchor = np.array([face.centre @ axes[0], eyes @ axes[1]])
    head = head_outline(sitter) @ axes.T - anchor
    # The skull of a turned head lies to one side of its face.
    aside = np.clip((head[:, 0].min() + head[:, 0].max()) / 2, -OFF_CENTRE * face.size, OFF_CENTRE * face.size)
    side = max(
        face.size / BUST_FACE,
        -head[:, 1].min() / (BUST_EYE_LINE - BUST_MARGIN),
        np.abs(head[:, 0] - aside).max() / (0.5 - BUST_MARGIN),
    )
    centre = (anchor + np.array([aside, (0.5 - BUST_EYE_LINE) * side])) @ axes + 0.5
    return Viewport(View.of_box(np.concatenate([centre - side / 2, centre + side / 2]), sitter.view.scale), -face.roll)


def portrait_box(sitters: Sequence[Sitter], foot: float, collar: float) -> Array:
    """A head-and-shoulders square that holds every head whole. It goes no further below `foot` than it must."""
    wanted = around([_head_and_shoulders(sitter, collar) for sitter in sitters])
    needed = around([_head_and_neck(sitter) for sitter in sitters])
    wanted = around([wanted, needed])
    side = max(wanted[2] - wanted[0], np.clip(foot, needed[3], wanted[3]) - wanted[1])
    # Room above a figure looks better than a long body that the photo does not show.
    bottom = np.clip(foot, needed[3], wanted[1] + side)
    left = (wanted[0] + wanted[2] - side) / 2
    return np.array([left, bottom - side, left + side, bottom])


def box_in_photo(sitters: Sequence[Sitter], photo_box: Array, keep_inside: bool, collar: float) -> Array:
    """A head-and-shoulders square for figures that end with the photo.

    `keep_inside` counts every edge as cutting something off.
    """
    cut = np.any([_cut_edges(sitter, photo_box) for sitter in sitters], axis=0) | keep_inside
    limits = np.where(cut, photo_box, [-np.inf, -np.inf, np.inf, np.inf])
    # Bodies run on to the foot of the photo, and a lone sitter's was studied only so far down.
    limits[3] = min(sitters[0].view.box[3], photo_box[3]) if len(sitters) == 1 else photo_box[3]
    low, high = limits[:2], limits[2:]
    wanted = overlap(around([_head_and_shoulders(sitter, collar) for sitter in sitters]), limits)
    needed = around([_face_box(sitter) for sitter in sitters])
    if len(sitters) > 1:  # The outer people of a group keep their whole heads.
        heads = np.vstack([head_outline(sitter) for sitter in sitters])
        needed = around([needed, overlap(np.concatenate([heads.min(axis=0), heads.max(axis=0)]), photo_box)])
    side = min(np.max(wanted[2:] - wanted[:2]), *(high - low))
    # Some of the shoulders are given up to keep the head in the middle.
    middle = (needed[0] + needed[2]) / 2
    foot = needed[3] + collar * (wanted[3] - needed[3])
    side = min(side, max(2 * min(middle - low[0], high[0] - middle), foot - wanted[1], wanted[2] - wanted[0]))
    side = max(side, *(needed[2:] - needed[:2]))

    # When the square is smaller than wanted, the shoulders go before the hair does.
    start = np.array([(wanted[0] + wanted[2] - side) / 2, wanted[1]])
    start = np.clip(start, needed[2:] - side, needed[:2])
    for axis in (0, 1):
        if high[axis] - low[axis] >= side - 1e-6:
            start[axis] = np.clip(start[axis], low[axis], high[axis] - side)
        elif axis == 1:
            start[axis] = high[axis] - side  # room above a figure looks natural; a gap below it does not
        else:
            start[axis] = (low[axis] + high[axis] - side) / 2
    return np.concatenate([start, start + side])


def head_outline(sitter: Sitter) -> Points:
    """The convex outline of the face, ears, hair and hat, in the photo. Hair below the mouth counts as body."""
    face = sitter.face
    outlines, _ = cv2.findContours(
        (sitter.masks[PERSON] > 127).view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE
    )
    edge = np.vstack([face.points[OVAL], *(outline[:, 0] for outline in outlines)])
    roll = np.radians(face.roll)
    drop = (edge - face.centre) @ (-np.sin(roll), np.cos(roll)) / FACE_SIZE
    is_head = (drop < MOUTH_LEVEL) & (sample(cv2.max(sitter.masks[HAIR], sitter.masks[SKIN]), edge) > 50)
    head = np.vstack([face.points[OVAL], edge[is_head | (drop < 0)]])
    head += INK_MARGIN * FACE_SIZE * (head - face.centre) / np.linalg.norm(head - face.centre, axis=1, keepdims=True)
    hull = cv2.convexHull(head.astype(np.float32))
    return cv2.transform(hull, cv2.invertAffineTransform(sitter.view.matrix))[:, 0]


def within_picture(outline: Points) -> Points:
    """The part of a convex outline between (0, 0) and (1, 1), which may be empty."""
    side = 1000  # OpenCV's tolerances are meant for pixels
    picture = np.array([(0, 0), (side, 0), (side, side), (0, side)], np.float32)
    area, part = cv2.intersectConvexConvex((outline * side).astype(np.float32), picture)
    return (part[:, 0].astype(float) / side).clip(0, 1).round(4) if area > 0 else outline[:0]


def panel(view: View, box: Array) -> Mask:
    """The part of a view that lies in a box of the photo, with round corners: a deliberate end for a drawing."""
    margin = 60
    beyond = (view.box - box) * (-1, -1, 1, 1) * view.scale
    if (beyond <= 2).all():
        return np.ones(view.shape, np.float32)
    # An edge of the box that is not inside the view is moved out of sight.
    left, top, right, bottom = np.where(beyond > 2, beyond + margin, 0).astype(int)
    real = np.zeros((view.height + 2 * margin, view.width + 2 * margin), np.float32)
    real[top : real.shape[0] - bottom, left : real.shape[1] - right] = 1
    return ramp(blur(real, 16), 0.44, 0.52)[margin:-margin, margin:-margin]


def _head_and_shoulders(sitter: Sitter, collar: float) -> Array:
    face = sitter.face
    x, y, width, _ = cv2.boundingRect((sitter.masks[PERSON, : max(1, int(face.centre[1]))] > 127).view(np.uint8))
    outline = face.points[OVAL]
    head = np.vstack([outline, [(x, y), (x + width, y)]]) if width else outline
    (left, top), right = head.min(axis=0) - HEADROOM * FACE_SIZE, head[:, 0].max() + HEADROOM * FACE_SIZE
    below_chin = BELOW_CHIN + collar * COLLAR
    bottom = max(outline[:, 1].max() + below_chin * FACE_SIZE, top + USUAL_SIDE * FACE_SIZE)
    # The face pulls the frame towards itself, and a raised arm or a very wide hat does not push it away.
    middle = (face.centre[0] + (left + right) / 2) / 2
    half = min(max(middle - left, right - middle), (LARGEST_SIDE * FACE_SIZE) / 2 - abs(middle - face.centre[0]))
    return _in_photo(
        sitter, np.array([middle - half, max(top, bottom - LARGEST_SIDE * FACE_SIZE), middle + half, bottom])
    )


def _head_and_neck(sitter: Sitter) -> Array:
    outline, size = head_outline(sitter), FACE_SIZE / sitter.view.scale
    chin = sitter.view.top + sitter.face.points[OVAL, 1].max() / sitter.view.scale
    box = np.concatenate([outline.min(axis=0) - LEAST_HEADROOM * size, outline.max(axis=0) + LEAST_HEADROOM * size])
    return np.append(box[:3], max(box[3], chin + LEAST_BELOW_CHIN * size))


def _face_box(sitter: Sitter) -> Array:
    outline = sitter.face.points[OVAL]
    margin = np.array([-0.05, -0.14, 0.05, 0.13]) * FACE_SIZE
    box = np.concatenate([outline.min(axis=0), outline.max(axis=0)]) + margin
    return _in_photo(sitter, np.clip(box, 0, [sitter.view.width, sitter.view.height] * 2))


def _cut_edges(sitter: Sitter, photo_box: Array) -> Array:
    """Whether the photo's left, top, right and bottom edges run through the sitter."""
    person = sitter.person[: int(sitter.face.points[CHIN, 1] + 1.3 * BELOW_CHIN * FACE_SIZE)] > 0.5
    # Hair that only grazes the top is drawn whole, with room above it.
    touching = np.array([person[:, 1].sum() > 8, person[1].sum() > GRAZING, person[:, -2].sum() > 8, True])
    return np.asarray(touching & (np.abs(sitter.view.box - photo_box) * sitter.view.scale < 2))


def _in_photo(sitter: Sitter, box: Array) -> Array:
    return np.asarray(box / sitter.view.scale + np.tile(sitter.view.box[:2], 2))
