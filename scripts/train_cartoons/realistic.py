"""Examples that are not cartoons: synthetic faces, and the starter styles' drawings of their traced shapes."""

from pathlib import Path

import cv2
import numpy as np

import synthesis
from scripts.train_cartoons.chance import about, between, one_of, weighted
from scripts.train_cartoons.example import ANYTHING, SIDE, Example, any_of
from synthesis.face import landmarks
from synthesis.face.detection import find_largest_face
from synthesis.imaging.arrays import Array, Image, Points
from synthesis.training.cartoon.parsing import Label
from toonsite.photos.decoding import read_photo

STYLES = ("pencil", "ink", "watercolour", "ink", "paint", "pencil", "comic")
SKULL_RISE = 0.3  # how far the crown is above the mesh, in heights of the mesh
LIPS = landmarks.UPPER_LIP_TOP + landmarks.LOWER_LIP_BOTTOM[::-1]


def realistic_examples(data: Path, cache: Path) -> list[Example]:
    cache.mkdir(parents=True, exist_ok=True)
    examples = []
    for number, path in enumerate(sorted(data.glob("portraits/synthetic-*/*.jpg"))):
        kept = cache / f"{path.stem}.npz"
        if not kept.exists():
            np.savez(kept, *_mesh_and_pictures(path, [STYLES[(number + n) % len(STYLES)] for n in range(2)]))
        with np.load(kept) as arrays:
            examples += [_labelled(picture, arrays["arr_0"]) for picture in list(arrays.values())[1:]]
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
    return Example(picture, np.full_like(example.labels, ANYTHING), np.zeros_like(example.head), None, stylised=False)


def _mesh_and_pictures(path: Path, styles: list[str]) -> list[Array]:
    analysis = synthesis.Analysis(read_photo(path))
    try:
        photo = synthesis.framed_photo(analysis, styles[0], SIDE, shapes="traced")
    except synthesis.SynthesisError:
        return []
    face = find_largest_face(photo)
    if face is None:
        return []
    return [face.points, photo, *(synthesis.draw(analysis, style, SIDE, shapes="traced") for style in styles)]


def _labelled(picture: Image, mesh: Points) -> Example:
    def fill(plane: Array, corners: Points, value: int, rim: int = 1) -> None:
        cv2.fillPoly(plane, [corners.round().astype(np.int32)], (value,))
        cv2.polylines(plane, [corners.round().astype(np.int32)], True, (value,), rim)

    labels, head = np.full((SIDE, SIDE), ANYTHING, np.uint16), np.zeros((SIDE, SIDE), np.uint8)
    oval, covers = mesh[landmarks.OVAL], any_of(Label.HAIR, Label.HAT, Label.GLASSES)
    crown = oval[len(landmarks.JAW) :] + SKULL_RISE * (mesh[landmarks.FOREHEAD] - mesh[landmarks.CHIN])
    fill(head, cv2.convexHull(np.vstack([oval, crown]))[:, 0], 255)
    fill(labels, oval, any_of(Label.FACE, Label.BEARD, Label.NOSE) | covers)
    for eye in landmarks.EYES:
        fill(labels, mesh[eye.brow_outline], any_of(Label.BROW) | covers, 3)
        fill(labels, mesh[eye.outline], any_of(Label.EYE, Label.GLASSES), 5)
    fill(labels, mesh[LIPS], any_of(Label.MOUTH), 3)
    eyes = [mesh[eye.outline].mean(axis=0) for eye in landmarks.EYES]
    points = np.array([*eyes, mesh[landmarks.NOSE_TIP], mesh[LIPS].mean(axis=0), mesh[landmarks.CHIN]])
    return Example(picture[..., :3].copy(), labels, head, points, stylised=False)
