"""An example as training sees it: the draft of a photo, and the drawing on the same canvas."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import cv2
import numpy as np

from synthesis.analysis import SIDEWAYS, Analysis
from synthesis.errors import ExampleError
from synthesis.face.landmarks import OVAL
from synthesis.guided.detailed.guides import guide_view, texture_view
from synthesis.imaging.arrays import Array, Field, Image
from synthesis.imaging.fields import blur, grown, polygon_mask
from synthesis.imaging.view import View
from synthesis.medium.habits import NO_HABITS
from synthesis.medium.modelling import REGIONS
from synthesis.options import Options
from synthesis.pipeline import draft_of, scene_of
from synthesis.render.marks import Draft, Line, Region
from synthesis.render.rasterising import area_coverage, line_coverage, paint_fills
from synthesis.training.examples import Example
from synthesis.training.style.pseudo_photo import pseudo_photo
from synthesis.training.style.registration import POOR_FIT, Registration, agreement, movements_of, register

PEN_WEIGHTS = (0.5, 0.65, 0.8, 1, 1.2, 1.4, 1.6, 1.85, 2.1)
EXACT_AGREEMENT = 0.5  # the agreement with its draft that only a traced drawing reaches
PAIR_OPTIONS = Options(frame="original", background="style")
# In pixels of the drawing, from the top of the forehead to the chin.
SMALLEST_FACE = 48
WIDEST_MARK = 0.09  # in face sizes
COARSE_FACE = 240  # below this, a texture of half the size holds all that there is


class Pairing(Enum):
    FREEHAND = auto()  # the drawing had to be warped onto its photo, and fits it only roughly
    EXACT = auto()  # it lies exactly over the draft of its photo
    UNPAIRED = auto()  # it has no photo


BORDERS = {Pairing.FREEHAND: 0.025, Pairing.EXACT: 0, Pairing.UNPAIRED: 0.012}  # in face sizes


@dataclass(frozen=True, eq=False)
class DraftPair:
    name: str
    draft: Draft
    canvas: View
    drawing: Image  # on the canvas
    seen: Array  # boolean: the canvas's pixels that lie inside both pictures
    kind: Pairing
    movements: Field  # see `synthesis.medium.habits`
    age: float  # of its sitter, as guessed

    def ink(self, kind: Line, weight: float) -> Image:
        return line_coverage(self.draft.layers, kind, self.canvas, weight)

    @cached_property
    def near_ink(self) -> Image:
        """A bit for each kind of line that the broadest pen would put on a pixel."""
        return np.asarray(sum((self.ink(kind, PEN_WEIGHTS[-1]) > 0).view(np.uint8) << kind.value for kind in Line))

    @cached_property
    def figure(self) -> Image:
        return area_coverage(self.draft.figure, self.draft.view, self.canvas)

    @cached_property
    def regions(self) -> Image:
        """The `Region` of each pixel."""
        shares = paint_fills(
            self.draft.layers, self.canvas, lambda fills: 255 * np.equal.outer([w.region for w in fills], REGIONS)
        )
        return np.where(
            self.figure > 127, np.array(REGIONS, np.uint8)[shares.argmax(axis=2)], np.uint8(Region.BACKDROP)
        )

    @cached_property
    def fabrics(self) -> Image:
        """The regions, with the features as skin."""
        return np.where(self.regions == Region.FEATURE, np.uint8(Region.SKIN), self.regions)

    @cached_property
    def borders(self) -> Array:
        """Boolean: so near the edge of a fabric that the artist may have drawn another there."""
        reach = round(BORDERS[self.kind] * self.face_size)
        return np.asarray(grown(self.fabrics, reach) != grown(self.fabrics, -reach))

    @cached_property
    def ground(self) -> Image:
        """The drawing without its lines and strokes: the paper, or the wash that they lie on."""
        reach = round(WIDEST_MARK * self.face_size / 2)
        return grown(grown(blur(self.drawing, 0.003 * self.face_size), reach), -reach)

    @cached_property
    def toned(self) -> Image:
        """What the underpainting should come near to. On freehand skin and cloth, patches make all the marks."""
        if self.kind != Pairing.FREEHAND:
            return self.drawing
        return np.where(np.isin(self.regions, (Region.SKIN, Region.THINGS))[..., None], self.ground, self.drawing)

    @cached_property
    def oval(self) -> Array:
        """Boolean: the face."""
        return polygon_mask(self.canvas.shape, self.draft.faces[0].moved(self.canvas.matrix).points[OVAL]) > 0

    @property
    def face_size(self) -> float:
        return self.draft.faces[0].size * self.canvas.scale

    @property
    def is_coarse(self) -> bool:
        return self.canvas != texture_view(self.draft.frame)


def study_pair(example: Example) -> DraftPair:
    """`example` is `located`. Raises `ExampleError`."""
    drawn_face = example.drawing_face
    assert drawn_face
    if drawn_face.size < SMALLEST_FACE:
        raise ExampleError(f"the drawing's face is {drawn_face.size:.0f} px tall; it needs at least {SMALLEST_FACE}")
    if abs((example.photo_face or drawn_face).roll) > SIDEWAYS:
        raise ExampleError("the picture lies on its side or upside down; turn it upright")
    photo = pseudo_photo(example.drawing, drawn_face) if example.photo is None else example.photo
    analysis = Analysis.of_face(photo, example.photo_face or drawn_face)
    options = _framing(analysis)
    scene, draft = scene_of(analysis, options), draft_of(analysis, options)
    registration = Registration.same_view(example.drawing, photo)
    kind = (
        Pairing.UNPAIRED
        if example.photo is None
        else Pairing.EXACT
        if _is_exact(draft, registration)
        else Pairing.FREEHAND
    )
    if kind == Pairing.FREEHAND:
        registration = register(example, scene.sitters[0])
    if registration.fit < POOR_FIT and not example.approved:
        raise ExampleError("the drawing does not fit the photo; check that they show the same person in the same pose")
    canvas = texture_view(scene.frame, 2 if drawn_face.size < COARSE_FACE else 1)
    drawing, seen = registration.onto(canvas)
    in_photo = canvas.take(np.ones(photo.shape[:2], np.uint8), outside=0) > 0
    movements = (
        movements_of(registration, draft.faces[0], drawn_face) if kind == Pairing.FREEHAND else NO_HABITS[..., 1:]
    )
    return DraftPair(
        example.name, draft, canvas, drawing, seen & in_photo, kind, movements, scene.sitters[0].appearance.age
    )


def _is_exact(draft: Draft, unwarped: Registration) -> bool:
    """Whether the drawing's finest details lie on the draft's. Warping such a drawing would only add errors."""
    view = guide_view(draft.frame)
    plain = paint_fills(draft.layers, view, lambda fills: np.array([[2.55 * fill.colour[0]] for fill in fills]))
    plain = plain[..., 0] * (1 - line_coverage(draft.layers, Line.FEATURE, view) / np.float32(400))
    drawn = cv2.cvtColor(unwarped.onto(view)[0], cv2.COLOR_RGB2GRAY).astype(np.float32)
    face = polygon_mask(view.shape, draft.faces[0].moved(view.matrix).points[OVAL])
    return agreement(blur(plain, 1), blur(drawn, 1), face, 2) > EXACT_AGREEMENT


def _framing(analysis: Analysis) -> Options:
    """Framed so that strokes have about the size, against the face, that they will have in a portrait."""
    fills_the_frame = analysis.faces[0].size > 0.4 * max(analysis.picture.shape)
    return PAIR_OPTIONS if fills_the_frame else Options(background="style")
