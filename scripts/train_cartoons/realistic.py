"""Examples that are not cartoons: synthetic faces, and the starter styles' drawings of their traced shapes."""

from pathlib import Path

import cv2
import numpy as np

import synthesis
from scripts.train_cartoons.chance import about, between, one_of, weighted
from scripts.train_cartoons.example import ANYTHING, SIDE, Example, any_of
from synthesis.face import landmarks
from synthesis.face.detection import find_largest_face
from synthesis.face.glasses import find_glasses
from synthesis.face.parsing import parse
from synthesis.face.person import person_mask
from synthesis.imaging.arrays import Array, Image, Points
from synthesis.training.cartoon.parsing import Label
from toonsite.photos.decoding import read_photo

STYLES = ("pencil", "ink", "watercolour", "ink", "paint", "pencil", "comic")
SKULL_RISE = 0.22  # how far the crown is above the mesh, in heights of the mesh
NOSE = [64, 4, 294, landmarks.NOSE_BASE]  # its tip and wings
SURROUNDINGS = any_of(Label.GROUND, Label.CLOTHES, Label.NECK, Label.HAIR, Label.HAT)
LIPS = landmarks.UPPER_LIP_TOP + landmarks.LOWER_LIP_BOTTOM[::-1]


def realistic_examples(data: Path, cache: Path) -> list[Example]:
    cache.mkdir(parents=True, exist_ok=True)
    examples = []
    for number, path in enumerate(sorted(data.glob("portraits/synthetic-*/*.jpg"))):
        kept = cache / f"{path.stem}.npz"
        if not kept.exists():
            np.savez(kept, *_labels_and_pictures(path, [STYLES[(number + n) % len(STYLES)] for n in range(2)]))
        with np.load(kept) as arrays:
            stored = list(arrays.values())
        examples += [Example(picture, stored[0], stored[1], stored[2], stylised=False) for picture in stored[3:]]
    return examples


def sketched(example: Example) -> Example:
    """Sometimes turned into lines by a filter, since realistic artists' pens are more varied than the starters'."""
    kind = weighted(kept=5, pencil=2, pen=3)
    if kind == "kept":
        return example
    grey = cv2.GaussianBlur(
        cv2.cvtColor(example.picture, cv2.COLOR_RGB2GRAY).astype(np.float32), (0, 0), between(0.6, 1.3)
    )
    darker = 1 - (grey + 8) / (cv2.GaussianBlur(grey, (0, 0), about(1.5, 3 if kind == "pen" else 8)) + 8)
    ink = darker * between(1.5, 4) if kind == "pencil" else (darker - between(0.02, 0.06)) * between(10, 30)
    ink = np.maximum(ink, (one_of([0, between(20, 70)]) - grey) / 20)
    picture = cv2.cvtColor((255 * (1 - ink.clip(0, 1))).astype(np.uint8), cv2.COLOR_GRAY2RGB)
    return Example(picture, example.labels, example.head, example.points, stylised=False)


def faceless(example: Example) -> Example:
    """A collage of what lies round the head: real textures that are no face."""
    around = example.picture.copy()
    x, y, wide, high = cv2.boundingRect(example.head)
    around[y : y + high, x : x + wide] = cv2.resize(example.picture[-SIDE // 6 :], (wide, high))
    turn = cv2.getRotationMatrix2D((between(0, SIDE), between(0, SIDE)), between(0, 360), about(0.6, 2.5))
    picture = cv2.warpAffine(around, turn, (SIDE, SIDE), borderMode=cv2.BORDER_REFLECT)
    return Example(
        picture,
        np.full_like(example.labels, SURROUNDINGS),
        np.zeros_like(example.head),
        None,
        stylised=False,
    )


def _labels_and_pictures(path: Path, styles: list[str]) -> list[Array]:
    analysis = synthesis.Analysis(read_photo(path))
    try:
        photo = synthesis.framed_photo(analysis, styles[0], SIDE, shapes="traced")
    except synthesis.SynthesisError:
        return []
    face = find_largest_face(photo)
    if face is None:
        return []
    drawings = [synthesis.draw(analysis, style, SIDE, shapes="traced")[..., :3] for style in styles]
    return [_labels(photo, face), _head(face.points), _points(face.points), photo, *drawings]


def _inside(corners: Points, rim: int = 1) -> Array:
    plane, polygon = np.zeros((SIDE, SIDE), np.uint8), [corners.round().astype(np.int32)]
    return cv2.polylines(cv2.fillPoly(plane, polygon, (1,)), polygon, True, (1,), rim) > 0


def _labels(photo: Image, face: landmarks.Face) -> Array:
    """From the engine's own analysis of the photo."""
    mesh, parts = face.points, parse(photo, face)
    rows = np.arange(SIDE)[:, None]
    low, person, oval = (
        rows > mesh[landmarks.NOSE_BASE, 1],
        person_mask(photo, face) > 0.5,
        _inside(mesh[landmarks.OVAL]),
    )
    # The drawings complete a body that the photo cuts off.
    labels = np.where(
        rows > mesh[landmarks.CHIN, 1], any_of(Label.GROUND, Label.CLOTHES, Label.NECK), any_of(Label.GROUND)
    )
    labels = np.where(person, np.where(low, any_of(Label.CLOTHES), any_of(Label.HAT, Label.HAIR)), labels)
    labels = np.where(parts.skin > 0.5, np.where(low, any_of(Label.NECK), any_of(Label.EAR, Label.FACE)), labels)
    labels[oval & (parts.skin > 0.5)] = any_of(Label.FACE)
    labels[parts.beard > 0.2] |= any_of(Label.BEARD)
    labels[parts.beard > 0.6] = any_of(Label.BEARD)
    labels[_inside(cv2.convexHull(mesh[[landmarks.NOSE_ROOT, *NOSE]])[:, 0], 7)] |= any_of(Label.NOSE)
    labels[_inside(mesh[NOSE], 3)] = any_of(Label.NOSE)
    for eye in landmarks.EYES:
        labels[_inside(mesh[eye.brow_outline], 3)] = any_of(Label.BROW)
        labels[_inside(mesh[eye.outline], 7)] = any_of(Label.EYE)
    labels[_inside(mesh[LIPS], 3)] = any_of(Label.MOUTH)
    labels[parts.hair > 0.5] = any_of(Label.HAIR)
    labels[parts.cover > 0.5] = ANYTHING
    if find_glasses(photo, face) is not None:
        labels[_inside(mesh[[eye.outline[0] for eye in landmarks.EYES]], round(face.size * 0.4))] |= any_of(
            Label.GLASSES
        )
    labels[photo.min(axis=2) == 255] |= SURROUNDINGS  # beyond the photo's edge
    return labels.astype(np.uint16)


def _head(mesh: Points) -> Array:
    oval = mesh[landmarks.OVAL]
    crown = oval[len(landmarks.JAW) :] + SKULL_RISE * (mesh[landmarks.FOREHEAD] - mesh[landmarks.CHIN])
    return _inside(cv2.convexHull(np.vstack([oval, crown]))[:, 0]).astype(np.uint8) * 255


def _points(mesh: Points) -> Points:
    eyes = [mesh[eye.outline].mean(axis=0) for eye in landmarks.EYES]
    return np.array([*eyes, mesh[landmarks.NOSE_TIP], mesh[LIPS].mean(axis=0), mesh[landmarks.CHIN]])
