"""One person, cut from the photo at the scale at which every face is drafted."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from synthesis.arrays import Array, Image, Mask
from synthesis.colour.light import Light, measure_light
from synthesis.face.landmarks import OVAL, Face
from synthesis.face.parsing import Parts, parse
from synthesis.face.person import person_mask
from synthesis.fields import blur, grown, polygon_mask
from synthesis.view import View, overlap

# Lengths in the draft are in pixels of a face this size.
FACE_SIZE = 240
# How far hats, hair and shoulders reach from the centre of the face, in face sizes: left, top, right, bottom.
REACH = np.array([-1.45, -1.55, 1.45, 1.45])
CROWN_RADIUS, TOPKNOT_HEIGHT = 60, 28  # pixels
SMALLEST_HAT = 1500  # pixels


@dataclass(frozen=True, eq=False)
class Sitter:
    view: View
    image: Image  # with the light corrected
    face: Face  # in the view's pixels
    light: Light
    person: Mask
    hair: Mask
    skin: Mask
    beard: Mask
    cover: Mask  # sunglasses, hands and scarves in front of the face

    def within(self, box: Array) -> "Sitter":
        """Only the part inside a box of the photo."""
        corners = (overlap(box, self.view.box).reshape(2, 2) - self.view.box[:2]) * self.view.scale
        (left, top), (right, bottom) = np.floor(corners[0]).astype(int), np.ceil(corners[1] - 1e-6).astype(int)
        x, y = self.view.box[:2] + np.array([left, top]) / self.view.scale
        view = View(x, y, self.view.scale, int(right - left), int(bottom - top))
        image, *masks = (
            np.ascontiguousarray(layer[top:bottom, left:right])
            for layer in (self.image, self.person, self.hair, self.skin, self.beard, self.cover)
        )
        return Sitter(view, image, self.face.moved(self.view.to(view)), self.light, *masks)


def study_sitter(photo: Image, face: Face, others: Sequence[Face]) -> Sitter:
    box = overlap(np.tile(face.centre, 2) + REACH * face.size, View.whole(photo).box)
    view = View.of_box(box, FACE_SIZE / face.size)
    image, face = view.take(photo), face.moved(view.matrix)
    person = person_mask(image, face, [other.moved(view.matrix) for other in others])
    parts = parse(image, face)
    person = _without_topknot(_trimmed(person, parts, face))
    bare_face = polygon_mask(view.shape, face.points[OVAL]) * parts.skin * (1 - parts.cover) * (1 - parts.beard)
    light = measure_light(image, face, person, parts.skin, bare_face)
    return Sitter(view, light.corrected(image), face, light, person, parts.hair, parts.skin, parts.beard, parts.cover)


def _trimmed(person: Mask, parts: Parts, face: Face) -> Mask:
    """Without scraps of background on the head's outline: neither hair nor skin, and too small to be a hat."""
    unknown = (person > 0.3) & (blur(np.maximum(parts.hair, parts.skin) + parts.cover, 2) < 0.3)
    count, scraps, stats, _ = cv2.connectedComponentsWithStats(
        cv2.morphologyEx(unknown.view(np.uint8), cv2.MORPH_OPEN, np.ones((5, 5)))
    )
    on_outline = np.bincount(scraps[grown(person, -3) < 0.3], minlength=count) > 0
    on_head = stats[:, cv2.CC_STAT_TOP] + stats[:, cv2.CC_STAT_HEIGHT] < face.centre[1]
    dropped = on_outline & on_head & (stats[:, cv2.CC_STAT_AREA] < SMALLEST_HAT)
    return np.asarray(person * (1 - grown(dropped[scraps].astype(np.float32), 3) * unknown))


def _without_topknot(person: Mask) -> Mask:
    """The mask tends to reach for the photo's top edge when the head comes close to it."""
    if not 0 < (person[1] > 0.5).sum() < 2 * CROWN_RADIUS:
        return person
    top = cv2.resize(person[: 4 * CROWN_RADIUS], None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
    dome = grown(grown(np.pad(top, ((1, 0), (0, 0))), -CROWN_RADIUS // 4), CROWN_RADIUS // 4)[1:]
    dome = cv2.resize(dome, person[: 4 * CROWN_RADIUS].shape[::-1])[:TOPKNOT_HEIGHT]
    return np.vstack([np.minimum(person[:TOPKNOT_HEIGHT], dome), person[TOPKNOT_HEIGHT:]])
