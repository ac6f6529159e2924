"""Warping a drawing onto its photo, which separates its texture from its shape."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from synthesis.analysis import Analysis
from synthesis.face import landmarks as at
from synthesis.face.key_points import WARP_ANCHORS
from synthesis.face.landmarks import EYES, Face
from synthesis.imaging.arrays import Array, Field, Image, Mask, Points
from synthesis.imaging.fields import blur, grown, polygon_mask, sample, typical
from synthesis.imaging.procrustes import similarity_matrix
from synthesis.imaging.spline import pixel_grid, spline_over
from synthesis.imaging.view import View
from synthesis.medium.habits import MEAN_VIEW, face_to_face, mean_face
from synthesis.sitter.crop import Sitter
from synthesis.training.examples import Example

SCALE = 0.6  # of the sitter's view, at which the pictures are compared
POOR_FIT = 0.45


@dataclass(frozen=True, eq=False)
class Registration:
    drawing: Image  # as given
    view: View  # of `places`, on the photo
    places: Field  # (height, width, 2): where each pixel of the view lies in the drawing, less where `plain` puts it
    plain: Field  # 2×3, from the photo's pixels to the drawing's
    fit: float = 1  # how well their edges then agree, from 0 to 1

    @classmethod
    def same_view(cls, drawing: Image, photo: Image) -> "Registration":
        """For a drawing that shows just what the photo does, at any size."""
        stretch = np.divide(drawing.shape[1::-1], photo.shape[1::-1])
        plain = np.column_stack([np.diag(stretch), (stretch - 1) / 2])
        return cls(drawing, View(0, 0, 1 / max(photo.shape), 1, 1), np.zeros((1, 1, 2), np.float32), plain)

    def lookup(self, canvas: View) -> Points:
        """(height, width, 2): where each pixel of a view of the photo lies in the drawing."""
        to_drawing = self.plain @ np.linalg.inv(np.vstack([canvas.matrix, (0, 0, 1)]))
        return np.asarray(cv2.transform(pixel_grid(canvas.shape), to_drawing) + canvas.take(self.places, self.view))

    def onto(self, canvas: View) -> tuple[Image, Array]:
        """The drawing in a view of the photo, and which of its pixels lie inside the drawing."""
        places, whole = self.lookup(canvas), View.whole(self.drawing)
        zoom = canvas.scale / np.hypot(*self.plain[0, :2])
        source = whole if zoom > 0.7 else View.of_box(whole.box, zoom)
        picture = source.take(self.drawing) if source != whole else self.drawing
        if zoom > 1.4:
            picture = _enlargeable(picture)
        where = cv2.transform(places, whole.to(source))
        seen = cv2.inRange(places, (-0.6, -0.6), (whole.width - 0.4, whole.height - 0.4)) > 0
        return cv2.remap(picture, where, None, cv2.INTER_LANCZOS4, borderMode=cv2.BORDER_REFLECT), seen


def _enlargeable(picture: Image) -> Image:
    """A pixel is the mean over a square. Enlarged from these values, the drawing is itself again when it is reduced."""
    undoing = np.array([-1, 26, -1]) / 24
    return cv2.sepFilter2D(picture, -1, undoing, undoing)


def register(example: Example, sitter: Sitter | None = None) -> Registration:
    """`example` is `located`, and has a photo. Landmarks give the face's warp, and optical flow the rest."""
    assert example.photo is not None and example.photo_face and example.drawing_face
    photo, face, drawing = example.photo, example.photo_face, example.drawing
    sitter = sitter or Analysis.of_face(photo, face).sitter(photo, face, [])
    view = View.of_box(sitter.view.box, sitter.view.scale * SCALE)
    plain = cv2.estimateAffinePartial2D(
        face.points[WARP_ANCHORS], example.drawing_face.points[WARP_ANCHORS], None, cv2.LMEDS
    )[0]
    moves = example.drawing_face.points[WARP_ANCHORS] - face.moved(plain).points[WARP_ANCHORS]
    warp = Registration(drawing, view, spline_over(view, face.points[WARP_ANCHORS], moves), plain)
    person = view.take(sitter.person, sitter.view)
    paper = typical(_grey(warp.onto(view)[0]), person < 0.1)
    wanted = _structure(view.take(_grey(sitter.image), sitter.view) * person + paper * (1 - person))
    head = grown(polygon_mask(view.shape, face.moved(view.matrix).points[at.OVAL]), 6)

    warp = replace(warp, places=_followed(warp, wanted, head))
    return replace(warp, fit=agreement(wanted, _structure(_grey(warp.onto(view)[0])), head, 5))


def _followed(warp: Registration, wanted: Field, head: Mask) -> Field:
    """The places, moved on by optical flow. It is trusted less on the face, where the landmarks know better."""
    view, flowing = warp.view, cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_MEDIUM)
    flowing.setPatchSize(16)
    flowing.setPatchStride(6)
    got = _structure(_grey(warp.onto(view)[0]))
    first, second = (cv2.convertScaleAbs(picture, alpha=60, beta=128) for picture in (wanted, got))
    flow = flowing.calc(first, second, None)  # type: ignore[call-overload]
    inner = blur(grown(head, -10), 4)[..., None]
    flow = blur(flow, 6) * (1 - inner) + np.clip(blur(flow, 4), -2, 2) * inner
    return np.asarray(
        sample(warp.places, pixel_grid(view.shape) + flow) + flow @ warp.plain[:, :2].T / view.scale, np.float32
    )


def _structure(grey: Field) -> Field:
    """Light and dark against their surroundings, at like strength whatever the medium."""
    detail = blur(grey, 1.3) - blur(grey, 14)
    return np.asarray(np.clip(detail / (np.sqrt(blur(detail * detail, 14)) + 8), -2, 2))


def agreement(first: Field, second: Field, where: Mask, scale: float) -> float:
    """The correlation of two pictures' details below a scale, from 0 to 1."""
    a, b = ((picture - blur(picture, scale))[where > 0] for picture in (first, second))
    return float(max(0, a @ b / (np.linalg.norm(a) * np.linalg.norm(b) + 1e-6)))


def _grey(picture: Image) -> Field:
    return np.asarray(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), np.float32)


def on_mean_face(field: Field, face: Face, canvas: View) -> Field:
    """A field of the canvas, on the mean face. It is 0 beyond the canvas."""
    places = cv2.transform(face_to_face(mean_face(), face.points, MEAN_VIEW), canvas.matrix)
    return cv2.remap(field, places, None, cv2.INTER_LINEAR)


def movements_of(registration: Registration, face: Face, drawn: Face) -> Field:
    """On the mean face: how far each point of the photo is moved in the drawing, when the eyes are held in place."""
    eyes, drawn_eyes = (np.array([each.points[eye.outline].mean(axis=0) for eye in EYES]) for each in (face, drawn))
    view = registration.view
    landed = cv2.transform(registration.lookup(view), similarity_matrix(drawn_eyes, eyes))
    movements = landed - cv2.transform(pixel_grid(view.shape), cv2.invertAffineTransform(view.matrix))
    upright = similarity_matrix(face.points[WARP_ANCHORS], mean_face()[WARP_ANCHORS])[:, :2]
    return on_mean_face(cv2.transform(movements, upright), face, view)
