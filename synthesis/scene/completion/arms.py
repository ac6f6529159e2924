"""Painting out the arm that a neighbour has put round a sitter."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from synthesis.face.landmarks import CHIN, OVAL, Face
from synthesis.face.person.ownership import closest_rival, on_body
from synthesis.imaging.arrays import Array
from synthesis.imaging.colour import to_lab
from synthesis.imaging.fields import blur, grown, polygon_mask, typical
from synthesis.scene.completion.body import BODY, LEAST_CLOTH
from synthesis.scene.completion.filling import cloth_fill
from synthesis.scene.completion.head import NECK
from synthesis.sitter.crop import FACE_SIZE, HAIR, PERSON, SKIN, Sitter

STEP = 4  # Arms are looked for on a picture this many times smaller.
SIZE = FACE_SIZE / STEP
ARMS_LENGTH = 3.2  # face sizes between two faces
WRIST = 4  # pixels: the radius of a link that does not join a hand to the neck
EASING = 0.1  # face sizes
LARGEST_HANDS = 0.4  # square face sizes
UPPER_CHEST = np.array([(-0.4, 0.85), (0.4, 0.85), (0.9, 1.65), (-0.9, 1.65)])


def without_neighbours_arms(sitter: Sitter, others: Sequence[Face]) -> Sitter:
    """Near another person, a hand on the sitter's clothes may not be theirs. It goes, and so does its sleeve."""
    others = [other.moved(sitter.view.matrix / STEP) for other in others]
    face = sitter.face.moved(np.eye(2, 3) / STEP)
    near = [other for other in others if np.linalg.norm(other.centre - face.centre) < ARMS_LENGTH * SIZE]
    if not near:
        return sitter
    person, hair, skin = (sitter.masks[part, ::STEP, ::STEP] > 127 for part in (PERSON, HAIR, SKIN))
    cloth = person & ~hair & ~skin & (np.arange(len(person))[:, None] > face.centre[1])
    hands = _hands(person & skin, face)
    sleeves = _sleeves(blur(to_lab(sitter.image[::STEP, ::STEP]), 1.5), cloth, person, near)
    # Cloth of a neighbour's colour is their sleeve if it has a hand, or comes round the neck from close by.
    is_embraced = closest_rival(face, near) is not None
    outline = (grown((~person).view(np.uint8), 3) > 0) & (polygon_mask(person.shape, on_body(BODY, face)) == 0)
    sleeves = _touching(sleeves, hands | (outline & is_embraced))
    neck = polygon_mask(person.shape, on_body(NECK, face), face.points[OVAL]) > 0
    hands |= _touching(person & skin & ~neck & (np.arange(len(person))[:, None] > face.points[CHIN, 1]), sleeves)
    arms = (grown((hands | sleeves).view(np.uint8), 4) > 0) & ~(hair & ~sleeves) & ~(neck & skin)
    if not arms.any():
        return sitter
    own = grown((cloth & ~arms).view(np.uint8), -2) > 0
    if own.sum() < 4 * LEAST_CLOTH * SIZE**2:
        return sitter

    gone, own = (cv2.resize(each * np.uint8(255), sitter.view.shape[::-1]) > 127 for each in (arms, own))
    image, masks = sitter.image.copy(), sitter.masks.copy()
    np.copyto(image, cloth_fill(image, own, gone, FACE_SIZE), where=gone[..., None])
    body = polygon_mask(gone.shape, on_body(BODY, sitter.face)) > 0
    masks[PERSON + 1 :, gone] = 0
    # The shoulder under the arm is given the usual slope, and eased into the rest of the outline.
    eased = blur((masks[PERSON] * (body | ~gone)).astype(np.float32), EASING * FACE_SIZE) > 127
    is_near = blur(gone.astype(np.float32), 2 * EASING * FACE_SIZE) > 0.05
    masks[PERSON, is_near & ~eased & (masks[PERSON + 1 :].max(axis=0) < 128)] = 0
    return replace(sitter, image=image, masks=masks)


def _hands(skin: Array, face: Face) -> Array:
    """Small pieces of skin below the chin, apart from the neck. The sitter's own bare arms reach the picture's foot."""
    count, pieces, boxes, centres = cv2.connectedComponentsWithStats(grown(skin.view(np.uint8), -WRIST))
    is_hand = (centres[:, 1] > face.points[CHIN, 1] - 0.1 * SIZE) & (boxes[:, 4] < LARGEST_HANDS * SIZE**2)
    is_hand &= (boxes[:, 1] > face.centre[1]) & (boxes[:, 1] + boxes[:, 3] < len(skin)) & (np.arange(count) > 0)
    return np.asarray(skin & (grown(is_hand[pieces].view(np.uint8), WRIST + 2) > 0))


def _sleeves(lab: Array, cloth: Array, person: Array, others: Sequence[Face]) -> Array:
    """Cloth, as thick as an arm, that is more like a neighbour's top than the sitter's."""
    if not cloth.any():
        return cloth
    own = np.linalg.norm((lab - typical(lab, cloth)) * (0.3, 1, 1), axis=2)
    theirs = np.zeros(cloth.shape, bool)
    for other in others:
        chest = (polygon_mask(cloth.shape, on_body(UPPER_CHEST, other)) > 0) & ~person
        if chest.sum() > LEAST_CLOTH * SIZE**2:
            theirs |= np.linalg.norm((lab - typical(lab, chest)) * (0.3, 1, 1), axis=2) < 0.8 * own
    return grown(grown((theirs & cloth).view(np.uint8), -WRIST), WRIST) > 0


def _touching(area: Array, other: Array) -> Array:
    """The pieces of one boolean area that touch another."""
    pieces = cv2.connectedComponents(area.view(np.uint8))[1]
    return np.asarray(np.isin(pieces, pieces[grown(other.view(np.uint8), WRIST) > 0]) & area)
