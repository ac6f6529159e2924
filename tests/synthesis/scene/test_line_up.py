"""Whole drawings of people with small bodies."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import pytest

import synthesis
from synthesis import Analysis, Options
from synthesis.corrections import rgb_of
from synthesis.errors import OptionError
from synthesis.face.landmarks import CHIN, NOSE_TIP
from synthesis.imaging.colour import to_lab
from synthesis.imaging.fields import sample
from synthesis.options import BODIES
from synthesis.pipeline import scene_of
from synthesis.scene.line_up import MOST_PEOPLE, MOST_TILT, face_in_photo, line_up
from synthesis.shapes.constructed.draft import construct
from synthesis.shapes.rigged.bust import Bust
from synthesis.shapes.rigged.design import TOON
from synthesis.shapes.rigged.rig import Rig
from synthesis.shapes.sheet import Sheet
from synthesis.shapes.traced.head_alone import head_alone
from synthesis.sitter.description import measure
from tests.synthesis.sitters import astronaut, colour_at, difference, hopper, two_people

analysed = cache(lambda photo: Analysis(photo()))


def solid(photo, style, size=256, **choices):
    return synthesis.draw(analysed(photo), style, size, background="transparent", quick=True, **choices)[..., 3] > 200


def assert_whole(figure):
    """One piece, clear of every edge, that fills most of the height."""
    _, _, pieces, _ = cv2.connectedComponentsWithStats(cv2.dilate(figure.view(np.uint8), np.ones((3, 3))))
    assert (pieces[1:, cv2.CC_STAT_AREA] > 0.02 * figure.sum()).sum() == 1
    assert figure.sum() == figure[1:-1, 1:-1].sum()
    assert figure.any(axis=1).mean() > 0.8


def on_body(picture, scene, below_chin, aside=0):
    face, stand = scene.faces[0], scene.stands[0]
    place = np.array([stand.middle + aside * face.size, face.points[CHIN, 1] + below_chin * face.size])
    return colour_at(picture, scene.viewport.shares(place) * len(picture), 2)


@pytest.mark.parametrize("body", BODIES)
@pytest.mark.parametrize("style", ["draft", "toon"])
def test_each_pose_fits_its_frame(body, style):
    assert_whole(solid(hopper, style, body=body))


@pytest.mark.parametrize("style", synthesis.style_names())
def test_every_style_draws_a_whole_figure(style):
    assert_whole(solid(astronaut, style, body="trophy"))


@pytest.mark.parametrize(("style", "shapes"), [("clay", "traced"), ("watercolour", "anime")])
def test_any_shapes_go_with_any_medium(style, shapes):
    assert_whole(solid(astronaut, style, body="wheelchair", shapes=shapes))


@pytest.mark.parametrize("size", [64, 333, 2048])
def test_a_caricature_fits_at_any_size(size):
    figure = solid(hopper, "toon", size, body="waving", caricature=2)
    assert figure.shape == (size, size)
    assert_whole(figure)


@pytest.mark.parametrize("style", ["draft", "toon"])
def test_corrections_reach_the_hands_and_the_top(style):
    choices = {"body": "standing", "skin": "#7a4b32", "clothes": "#2f9e44"}
    picture, scene = (
        synthesis.draw(analysed(astronaut), style, 512, **choices),
        scene_of(analysed(astronaut), Options(**choices)),
    )
    facing = scene.stands[0].facing
    for name, colour in (
        ("skin", on_body(picture, scene, 0.67, 0.31 * facing)),
        ("clothes", on_body(picture, scene, 0.32, -0.15 * facing)),
    ):
        wanted = to_lab(np.array(rgb_of(choices[name])))
        assert np.linalg.norm(colour - wanted) < 20, name


def test_a_traced_head_loses_its_neck_and_shoulders_and_keeps_its_hat():
    sitter = measure(scene_of(analysed(hopper), Options(body="standing")).sitters[0])
    whole, alone = sitter.head, head_alone(sitter)
    chin, nose = whole.points[[CHIN, NOSE_TIP]]
    below, above = np.s_[int(chin[1]) + 15 :], np.s_[: int(nose[1]) - 60]
    assert (whole.figure[below] > 0).sum() > 10_000
    assert not (alone.figure[below] > 0).any()
    assert (alone.figure[above] > 0).sum() > 0.98 * (whole.figure[above] > 0).sum()
    assert (sample(alone.skin, np.linspace(nose, chin - (0, 6), 9)) > 0).all()


@pytest.mark.parametrize("is_mirrored", [False, True])
def test_a_couple_stand_in_the_photos_order_on_one_ground_line(is_mirrored):
    analysis = Analysis(np.ascontiguousarray(two_people()[:, ::-1])) if is_mirrored else analysed(two_people)
    choices = {"body": "waving", "face": "all"}
    larger, smaller = (scene := scene_of(analysis, Options(**choices))).faces
    assert (larger.centre[0] > smaller.centre[0]) == is_mirrored
    assert larger.size == pytest.approx(smaller.size, rel=0.01)
    assert scene.stands[0].facing == -scene.stands[1].facing
    figure = synthesis.draw(analysis, "toon", 400, background="transparent", **choices)[..., 3] > 200
    left, right = (np.flatnonzero(half.any(axis=1))[-1] for half in np.hsplit(figure, 2))
    assert abs(left - right) <= 1
    assert figure.sum() == figure[1:-1, 1:-1].sum()
    for outline in synthesis.heads(analysis, "toon", **choices):
        x, y = (np.mean(outline, axis=0) * 400).astype(int)
        assert figure[y, x]


def test_a_longer_row_widens_the_picture_and_a_crowd_is_refused():
    sitter = scene_of(analysed(hopper), Options()).sitters[0]
    left, top, right, bottom = line_up([sitter] * 4, "waving", None)[2]
    assert right - left > 1.8 * (bottom - top)
    with pytest.raises(OptionError, match="at most 8 people"):
        line_up([sitter] * (MOST_PEOPLE + 1), "waving", None)


def test_a_steeply_tilted_head_is_straightened():
    turned = cv2.warpAffine(astronaut(), cv2.getRotationMatrix2D((384, 384), 32, 1), (768, 768))
    assert abs(scene_of(Analysis(turned), Options(body="standing")).faces[0].roll) < MOST_TILT + 2


@pytest.mark.parametrize("style", ["draft", "toon"])
def test_the_original_frame_keeps_the_photos_shape_and_its_scenery(style):
    picture = synthesis.draw(analysed(hopper), style, 300, body="cup", frame="original")
    assert picture.shape == (300, 256, 3)
    assert to_lab(picture[20:100, -30:].mean(axis=(0, 1)))[2] < -20  # the blue wall


def test_framing_by_hand_moves_the_whole_figure():
    usual, smaller = (solid(hopper, "toon", body="standing", zoom=zoom) for zoom in (1, 0.5))
    assert smaller.sum() / usual.sum() == pytest.approx(0.25, abs=0.02)


def test_a_body_leaves_no_trace_on_later_drawings():
    analysis = Analysis(hopper())
    synthesis.draw(analysis, "draft", 128, body="cup")
    assert difference(synthesis.draw(analysis, "draft", 128), synthesis.draw(hopper(), "draft", 128)) == 0


def test_shapes_can_supply_the_sheet_and_the_skin():
    class Unshaded(Sheet):
        def light(self, *marks, **settings):
            pass

    def bust(sitter, placing):
        return [fill for fill in Bust(Rig(sitter, TOON), placing).fills() if not fill.is_lighting]

    scene, green = scene_of(analysed(hopper), Options(body="waving")), np.array([60, -40, 30])
    sitters = [measure(scene.sitters[0])]
    usual = construct(scene, sitters, bust).layers[0].fills
    own = construct(scene, sitters, bust, lambda _, manner: replace(manner, skin=green, new_sheet=Unshaded))
    assert any(fill.is_lighting for fill in usual)
    assert not any(fill.is_lighting for fill in own.layers[0].fills)
    assert any(np.array_equal(fill.colour, green) for fill in own.layers[0].fills)


@pytest.mark.parametrize("style", ["draft", "toon"])
def test_long_hair_falls_behind_the_body_and_ends_above_the_legs(style):
    path = Path(__file__).parents[1] / "reference" / "sitters" / "long_hair.webp"
    analysis = Analysis(cv2.imread(str(path), cv2.IMREAD_COLOR_RGB))
    choices = {"body": "arms-folded", "hair": "#c02020", "clothes": "#2f9e44"}
    picture, scene = synthesis.draw(analysis, style, 512, **choices), scene_of(analysis, Options(**choices))
    for side in (-1, 1):
        assert on_body(picture, scene, -0.1, 0.45 * side)[1] > 20  # red hair beside the jaw
        assert on_body(picture, scene, 0.14, 0.17 * side)[1] < -20  # a green shoulder
        assert on_body(picture, scene, 0.8, 0.45 * side)[1] < 5


def test_a_child_has_a_smaller_body_on_the_same_ground():
    adult = scene_of(analysed(astronaut), Options(body="standing")).sitters[0]
    child = replace(adult, appearance=replace(adult.appearance, age=6))
    moved, stands, _ = line_up([adult, child], "standing", None)
    tall, short = (stands[0].ground - face_in_photo(each).points[CHIN, 1] for each in moved)
    assert stands[0].ground == stands[1].ground
    assert 0.6 < short / tall < 0.8
