"""Putting the draft together: things first, then each sitter's head, then the silhouette."""

from dataclasses import dataclass

import numpy as np

from synthesis.arrays import Field, Mask
from synthesis.draft.beard import draw_beard
from synthesis.draft.brows import draw_brow
from synthesis.draft.contours import jaw_line, jaw_strokes, outline
from synthesis.draft.creases import draw_creases
from synthesis.draft.earrings import draw_earrings
from synthesis.draft.eyes import draw_eye
from synthesis.draft.glasses import draw_glasses, erase_lines
from synthesis.draft.hair import draw_hair
from synthesis.draft.head import Head, divide_head, silhouette
from synthesis.draft.marks import Layer, Line, Shape, Stroke
from synthesis.draft.mouth import draw_mouth
from synthesis.draft.nose import draw_nose
from synthesis.draft.reading import read
from synthesis.draft.skin import skin_washes
from synthesis.draft.things import thing_lines, thing_washes
from synthesis.face.landmarks import EYES, Face
from synthesis.face.sitter import FACE_SIZE
from synthesis.fields import grown, sample
from synthesis.scene import Scene
from synthesis.view import View


@dataclass(frozen=True, eq=False)
class Draft:
    frame: View
    view: View  # of the figure and the tone
    layers: list[Layer]
    figure: Shape  # all that is drawn; the backdrop shows elsewhere
    tone: Field  # the photo's log lightness
    faces: list[Face]  # in the photo's pixels
    monochrome: bool


def make_draft(scene: Scene) -> Draft:
    heads = [divide_head(sitter) for sitter in scene.sitters]
    view = scene.view
    grain = float(np.clip(max(face.size for face in scene.faces) * view.scale / FACE_SIZE, 0.6, 1))
    reading = read(scene.image)
    fringe = np.sum([view.take(head.locks.outer_fringe, head.sitter.view, outside=0) for head in heads], axis=0)
    figure = silhouette(scene.figure, fringe, grain)

    heads_mask = np.max([view.take(_covered(head), head.sitter.view, outside=0) for head in heads], axis=0)
    things = ((figure > 0) & (heads_mask < 0.5)).astype(np.float32)
    base = Layer(view, washes=thing_washes(scene.image, reading, things, 16 if scene.has_scenery else 9, grain))
    base.lines[Line.FEATURE] += thing_lines(reading, grown(things, -3), grain)
    base.lines[Line.OUTLINE] += outline(figure, 1.4 * grain, smoothing=2)
    layers = [base, *(_draw_head(head, scene.has_scenery) for head in reversed(heads))]
    for head in heads:
        face, glasses = _draw_face(head)
        for layer in layers if glasses.any() else []:
            erase_lines(layer, layer.view.take(glasses, face.view, outside=0))
        layers.append(face)
    for layer in layers[1:]:
        _embolden(layer, view)
    return Draft(scene.frame, view, layers, Shape(figure), reading.tone, scene.faces, scene.sitters[0].light.monochrome)


def _embolden(layer: Layer, frame: View) -> None:
    """A small face's main lines would be too fine to see if they shrank with it."""
    share = FACE_SIZE / layer.view.scale * frame.scale / max(frame.shape)
    bolder = np.clip(np.sqrt(0.3 / share), 1, 2.2)
    for kind in (Line.FEATURE, Line.OUTLINE):
        layer.lines[kind] = [Stroke(stroke.points, stroke.radii * bolder) for stroke in layer.lines[kind]]


def _covered(head: Head) -> Mask:
    return np.asarray(np.maximum(head.hair, head.skin) > 0, np.float32)


def _draw_head(head: Head, against_scenery: bool) -> Layer:
    layer = Layer(head.sitter.view, washes=skin_washes(head))
    draw_beard(layer, head)
    draw_hair(layer, head)
    within = (head.figure > 2.5).astype(np.float32)
    layer.lines[Line.FEATURE] += outline(head.hair, 0.85, within)
    layer.lines[Line.FEATURE] += outline(head.skin, 1.05, within * (head.hair < -2.5))
    if against_scenery:
        layer.lines[Line.OUTLINE] += outline(head.figure, 1.3, np.ones_like(within))
    return layer


def _draw_face(head: Head) -> tuple[Layer, Mask]:
    """The features, and what the sitter's glasses hide."""
    layer = Layer(head.sitter.view, fine=True)
    for eye in EYES:
        draw_brow(layer, head, eye)
        draw_eye(layer, head, eye)
    draw_nose(layer, head)
    draw_mouth(layer, head)
    draw_earrings(layer, head)
    jaw = jaw_line(head)
    layer.lines[Line.FEATURE] += jaw_strokes(head, jaw)
    glasses = draw_glasses(layer, head)
    draw_creases(layer, head, jaw, glasses)
    # Landmarks run on past the photo's edge.
    beyond = np.ones_like(glasses)
    beyond[1:-1, 1:-1] = 0
    if sample(beyond, head.points).any():
        erase_lines(layer, beyond)
    return layer, glasses
