"""Glasses are found and drawn on real photos, and on frames painted on the astronaut for exact truth."""

from dataclasses import dataclass

import cv2
import numpy as np
import pytest
from matplotlib import cbook
from skimage import data

from synthesis.face.detection import find_largest_face
from synthesis.face.glasses import Glasses, find_glasses
from synthesis.face.landmarks import EYES, Face
from synthesis.imaging.arrays import Image, Points
from synthesis.imaging.colour import to_lab
from synthesis.imaging.fields import sample
from synthesis.imaging.view import View
from synthesis.render.marks import Layer, Line, Stroke
from synthesis.render.rasterising import line_coverage
from synthesis.shapes.traced.glasses import draw_glasses
from synthesis.sitter.crop import FACE_SIZE, crop_sitter
from synthesis.sitter.glasses import measure_glasses
from synthesis.sitter.head import measure_head

BLACK, RED, BLUE = (20, 20, 20), (190, 25, 35), (15, 35, 95)


@dataclass(frozen=True)
class Portrait:
    image: Image
    face: Face

    @classmethod
    def of(cls, photo: Image) -> "Portrait":
        face = find_largest_face(photo)
        assert face is not None
        view = View.of_box(np.concatenate([face.centre - face.size, face.centre + face.size]), FACE_SIZE / face.size)
        return cls(view.take(photo), face.moved(view.matrix))

    @property
    def irises(self) -> Points:
        return self.face.points[[eye.iris_centre for eye in EYES]]

    def rims(self, height: float = 27, squareness: float = 3) -> list[Points]:
        left, right = self.irises
        across = (right - left) / np.linalg.norm(right - left)
        angles = np.linspace(0, 2 * np.pi, 120)
        circle = np.column_stack([np.cos(angles), np.sin(angles)])
        shape = np.sign(circle) * np.abs(circle) ** (2 / squareness) * (36, height)
        axes = np.array([across, (-across[1], across[0])])
        return [(left + right) / 2 + (shape + np.array([x, 5])) @ axes for x in (-47, 47)]

    def wearing(
        self, rims: list[Points], width: int, colour: tuple[int, ...], lens: tuple[int, ...] | None = None
    ) -> "Portrait":
        zoom = 4
        large = cv2.resize(self.image, None, fx=zoom, fy=zoom)
        left, right = (np.round((rim + 0.5) * zoom - 0.5).astype(np.int32) for rim in rims)
        if lens:
            cv2.fillPoly(large, [left, right], lens)
        cv2.polylines(large, [left, right, np.array([left[-5], right[64]])], False, colour, width * zoom)
        return Portrait(cv2.resize(large, self.image.shape[1::-1], interpolation=cv2.INTER_AREA), self.face)

    def glasses(self) -> Glasses:
        found = find_glasses(self.image, self.face)
        assert found is not None
        return found


@pytest.fixture(scope="module")
def astronaut() -> Portrait:
    return Portrait.of(data.astronaut())


@pytest.fixture(scope="module")
def hopper() -> Portrait:
    return Portrait.of(cv2.imread(str(cbook.get_sample_data("grace_hopper.jpg", False)), cv2.IMREAD_COLOR_RGB))


def spoilt(image: Image, how: str) -> Image:
    if how == "small":
        return cv2.resize(cv2.resize(image, None, fx=0.3, fy=0.3, interpolation=cv2.INTER_AREA), image.shape[1::-1])
    grey = cv2.cvtColor(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    return {"as taken": image, "dim": image // 4, "grey": grey}[how]


def error(glasses: Glasses, rims: list[Points]) -> float:
    """The mean distance from the found rims to the true ones."""
    pairs = zip(glasses.rims, rims, strict=True)
    distances = [
        cv2.pointPolygonTest(true.astype(np.float32), point.tolist(), True)
        for rim, true in pairs
        for point in rim.points
    ]
    return float(np.abs(distances).mean())


def drawn_over_a_line(portrait: Portrait) -> tuple[Layer, np.ndarray]:
    """The layer, which began with one line through both eyes, and how much of that is left on each iris."""
    head = measure_head(crop_sitter(portrait.image, portrait.face, []))
    irises = head.points[[eye.iris_centre for eye in EYES]]
    layer = Layer(head.sitter.view)
    layer.lines[Line.DETAIL].append(Stroke(np.linspace(*irises, 60), np.full(60, 2.0)))
    if frame := find_glasses(head.sitter.image, head.sitter.face):
        draw_glasses(layer, head, measure_glasses(head, frame))
    return layer, sample(line_coverage([layer], Line.DETAIL, layer.view), irises)


@pytest.mark.parametrize("how", ["as taken", "grey", "dim", "small"])
def test_only_the_wearer_has_glasses(astronaut: Portrait, hopper: Portrait, how: str) -> None:
    assert find_glasses(spoilt(astronaut.image, how), astronaut.face) is None
    glasses = Portrait(spoilt(hopper.image, how), hopper.face).glasses()
    assert not glasses.tinted
    for rim, iris in zip(glasses.rims, hopper.irises, strict=True):
        assert cv2.pointPolygonTest(rim.points, iris.tolist(), False) > 0


@pytest.mark.parametrize(("height", "squareness", "width"), [(33, 2, 2), (21, 4, 2), (27, 3, 6)])
def test_rims_have_their_shape_and_thickness(astronaut: Portrait, height: int, squareness: int, width: int) -> None:
    rims = astronaut.rims(height, squareness)
    glasses = astronaut.wearing(rims, width, BLACK).glasses()
    assert error(glasses, rims) < 1
    assert np.median(glasses.rims[0].widths) == pytest.approx(width, abs=1.2)


def test_rims_follow_a_tilted_head(astronaut: Portrait) -> None:
    rims = astronaut.rims()
    image = astronaut.wearing(rims, 4, BLACK).image
    turn = cv2.getRotationMatrix2D((FACE_SIZE, FACE_SIZE), 30, 1)
    tilted = Portrait(cv2.warpAffine(image, turn, image.shape[1::-1]), astronaut.face.moved(turn))
    assert error(tilted.glasses(), [cv2.transform(rim[None], turn)[0] for rim in rims]) < 1


def test_the_bridge_and_arms_join_the_rims(hopper: Portrait) -> None:
    glasses = hopper.glasses()
    for rim, arm, foot in zip(glasses.rims, glasses.arms, glasses.bridges[0].points[[0, -1]], strict=True):
        assert np.linalg.norm(rim.points - foot, axis=1).min() < 0.5
        assert np.linalg.norm(rim.points - arm.points[0], axis=1).min() < 0.5


def test_a_bare_face_is_left_alone(astronaut: Portrait) -> None:
    layer, _ = drawn_over_a_line(astronaut)
    assert not layer.fills
    assert not layer.lines[Line.FEATURE]


def test_a_wire_is_only_ink(astronaut: Portrait) -> None:
    layer, _ = drawn_over_a_line(astronaut.wearing(astronaut.rims(), 2, BLACK))
    assert layer.lines[Line.FEATURE]
    assert not layer.fills


def test_a_red_frame_is_red_and_the_eyes_show(astronaut: Portrait) -> None:
    layer, left = drawn_over_a_line(astronaut.wearing(astronaut.rims(), 6, RED))
    assert np.linalg.norm(layer.fills[0].colour - to_lab(np.array(RED))) < 18
    assert left.min() > 200


def test_sunglasses_keep_their_colour_and_hide_the_eyes(astronaut: Portrait) -> None:
    layer, left = drawn_over_a_line(astronaut.wearing(astronaut.rims(30), 5, BLACK, BLUE))
    assert np.linalg.norm(layer.fills[0].colour - to_lab(np.array(BLUE))) < 18
    assert left.max() == 0
