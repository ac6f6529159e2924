"""One person, cut from the photo at the scale at which every face is drafted."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import cv2
import numpy as np

from synthesis.face.detection.verification import has_unreliable_landmarks
from synthesis.face.landmarks import Face
from synthesis.face.parsing import look_at, parts_of
from synthesis.face.parsing.judging import judge
from synthesis.face.person import person_mask
from synthesis.imaging.arrays import Array, Image, Mask
from synthesis.imaging.fields import grown
from synthesis.imaging.view import View, overlap
from synthesis.sitter.appearance import Appearance, appearance_of
from synthesis.sitter.light import Light, exposed_lightness, measure_light

# Lengths in the draft are in pixels of a face this size.
FACE_SIZE = 240
GRAZING = 0.24 * FACE_SIZE  # Hair that touches an edge for less than this is not cut off by it.
# How far hats, hair and shoulders reach from the centre of the face, in face sizes: left, top, right, bottom.
REACH = np.array([-1.45, -1.55, 1.45, 1.45])
# Of the dome to which a topknot is rounded off, in pixels.
DOME_RADIUS, TALLEST_TOPKNOT = 72, 40
PERSON, HAIR, SKIN, BEARD, COVER = range(5)  # a sitter's masks


def _mask(number: int) -> Any:
    return property(lambda sitter: sitter.masks[number] * np.float32(1 / 255))


@dataclass(frozen=True, eq=False)
class Sitter:
    view: View
    image: Image  # with the light corrected
    face: Face  # in the view's pixels
    light: Light
    masks: Array  # (5, height, width), as bytes, so that a crowd fits in memory
    in_profile: bool  # so far that the landmarks are no guide to the features
    appearance: Appearance

    person = _mask(PERSON)
    hair = _mask(HAIR)
    skin = _mask(SKIN)
    beard = _mask(BEARD)
    cover = _mask(COVER)  # sunglasses, hands and scarves in front of the face

    def within(self, box: Array) -> "Sitter":
        """Only the part inside a box of the photo."""
        corners = (overlap(box, self.view.box).reshape(2, 2) - self.view.box[:2]) * self.view.scale
        (left, top), (right, bottom) = np.floor(corners[0]).astype(int), np.ceil(corners[1] - 1e-6).astype(int)
        x, y = self.view.box[:2] + np.array([left, top]) / self.view.scale
        view = View(x, y, self.view.scale, int(right - left), int(bottom - top))
        image, masks = np.ascontiguousarray(self.image[top:bottom, left:right]), self.masks[:, top:bottom, left:right]
        return replace(self, view=view, image=image, face=self.face.moved(self.view.to(view)), masks=masks)

    def in_light(self, light: Light, photo: Image) -> "Sitter":
        """With another correction of the same photo."""
        lightness, a, b = self.appearance.skin
        skin = exposed_lightness(lightness, light.exposure / self.light.exposure), a, b
        image = light.corrected(self.view.take(photo))
        return replace(self, image=image, light=light, appearance=replace(self.appearance, skin=skin))


def crop_sitter(photo: Image, face: Face, others: Sequence[Face]) -> Sitter:
    box = overlap(np.tile(face.centre, 2) + REACH * face.size, View.whole(photo).box)
    view = View.of_box(box, FACE_SIZE / face.size)
    image, face, in_profile = view.take(photo), face.moved(view.matrix), has_unreliable_landmarks(face)
    person = without_topknot(person_mask(image, face, [other.moved(view.matrix) for other in others]))
    look = look_at(image, face)
    parts, judgement = parts_of(image, look), judge(look.cues)
    light, skin = measure_light(image, look.cues, judgement)
    masks = [
        cv2.convertScaleAbs(mask, alpha=255) for mask in (person, parts.hair, parts.skin, parts.beard, parts.cover)
    ]
    return Sitter(
        view, light.corrected(image), face, light, np.array(masks), in_profile, appearance_of(judgement, skin)
    )


def without_topknot(person: Mask) -> Mask:
    """A person mask tends to rise to a point above a parting, or to reach for the photo's top edge if that is near."""
    widths = (person > 0.5).sum(axis=1)
    top = int(np.argmax(widths > 0))
    at_top, lower = widths[top], widths[min(top + 10, len(widths) - 1)]
    # A real head widens quickly below its crown.
    if lower > max(55, at_top + 32) or at_top > 120:
        return person
    small = cv2.resize(person, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
    dome = grown(grown(np.pad(small, ((1, 0), (0, 0))), -DOME_RADIUS // 4), DOME_RADIUS // 4)[1:]
    rounded = person.copy()
    rounded[: top + TALLEST_TOPKNOT] = np.minimum(person, cv2.resize(dome, person.shape[::-1]))[: top + TALLEST_TOPKNOT]
    return rounded
