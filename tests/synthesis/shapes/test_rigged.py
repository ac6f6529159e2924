"""The parts of a rigged head, on the real measurements of the two portraits."""

from dataclasses import replace

import numpy as np
import pytest

from synthesis.face.landmarks import CHIN, LOWER_LIP_BOTTOM, NOSE_ROOT, NOSE_TIP, UPPER_LIP_TOP
from synthesis.render.marks import Region
from synthesis.shapes.constructed.placing import Placing
from synthesis.shapes.expression import Expression
from synthesis.shapes.rigged.bust import Bust
from synthesis.shapes.rigged.design import ANIME, CLAY, TOON
from synthesis.shapes.rigged.eyes import rig_eyes
from synthesis.shapes.rigged.mouth import MIDDLE, draw_mouth, rig_mouth
from synthesis.shapes.rigged.nose import nose_points
from synthesis.shapes.sheet import Sheet
from synthesis.sitter.appearance import HAIR_TEXTURES
from synthesis.sitter.headwear import measure_headwear
from synthesis.sitter.outfit import measure_outfit
from tests.synthesis.shapes.rigs import changed, described, rig
from tests.synthesis.sitters import astronaut, hopper

CORNERS = np.array([(-100, -100), (800, 800)])


def all_points(fills):
    areas = [fill.area if isinstance(fill.area, list) else [fill.area] for fill in fills]
    return np.concatenate([part.points for area in areas for part in area])


@pytest.mark.parametrize("design", [TOON, ANIME, CLAY])
def test_eyes_are_larger_than_life_and_the_anime_s_are_largest(design):
    own = described().features.eyes[0]
    height = np.ptp(rig_eyes(rig(design=design))[0].opening.bounds[1::2])
    assert 1.7 < height * rig().unit / own.gap < 3.6
    assert height <= np.ptp(rig_eyes(rig(design=ANIME))[0].opening.bounds[1::2])


def test_a_wink_shuts_only_that_eye():
    eyes = rig_eyes(rig(), Expression(eyes_open=(0, -1)))
    assert [eye.is_closed for eye in eyes] == [False, True]


def test_the_gaze_moves_both_irises():
    ahead, aside = (rig_eyes(rig(), Expression(gaze=(way, 0))) for way in (0, 1))
    assert all(moved.iris_centre[0] > eye.iris_centre[0] + 3 for eye, moved in zip(ahead, aside, strict=True))


def test_the_mouth_can_be_shut_opened_and_turned_down():
    own, shut, wide = (rig_mouth(rig(), Expression(mouth_open=amount)) for amount in (0, -1, 1))
    assert shut.gap == 0 < own.gap < wide.gap - 10
    sad = rig_mouth(rig(), Expression(smile=-1))
    assert sad.upper[0, 1] - sad.upper[MIDDLE, 1] > own.upper[0, 1] - own.upper[MIDDLE, 1] + 4


def test_a_mouth_at_rest_smiles_a_little():
    mouth = rig_mouth(rig(described(hopper)))
    assert mouth.upper[MIDDLE, 1] - mouth.upper[[0, -1], 1].mean() > 2


def test_full_lips_are_not_made_fuller():
    points = described(hopper).head.points.copy()
    points[UPPER_LIP_TOP[2:-2], 1] -= 8
    points[LOWER_LIP_BOTTOM[2:-2], 1] += 10
    rigged = rig(changed(described(hopper), points))
    mouth = rig_mouth(rigged)
    assert 6 < (mouth.bottom - mouth.lower)[MIDDLE, 1] <= (points[17, 1] - points[14, 1]) / rigged.unit


def test_bare_lips_are_not_red_on_dark_skin():
    bare = changed(described(), lashes=0, lipstick=0)
    rigged = rig(replace(bare, head=replace(bare.head, daylight_skin=np.array([33.0, 11, 14]))))
    draw_mouth(sheet := Sheet([], np.asarray, 1, 0.5), rigged, rig_mouth(rigged))
    lips = next(fill for fill in sheet.fills if fill.region is Region.FEATURE)
    assert 0 < lips.colour[1] - rigged.skin[1] < 2.5


def test_a_longer_chin_stays_longer():
    points = described().head.points.copy()
    points[:, 1] += 0.3 * (points[:, 1] - points[17, 1]).clip(0)

    def chin(rigged):
        return (rigged.points[CHIN, 1] - rigged.points[17, 1]) / (rigged.points[17, 1] - rigged.points[NOSE_TIP, 1])

    assert chin(rig(changed(described(), points))) > 1.3 * chin(rig())


def test_the_old_have_lines_and_smaller_eyes_and_the_young_do_not():
    child, elder = (rig(changed(described(), age=age)) for age in (8, 80))
    assert child.lines.forehead < 0.3 and elder.lines.forehead > 0.4
    assert rig_eyes(child)[0].opening.area > 1.25 * rig_eyes(elder)[0].opening.area


def test_lashes_are_drawn_only_when_the_photo_suggests_them():
    def strokes(lashes):
        fills = Bust(rig(changed(described(), lashes=lashes)), Placing(CORNERS)).fills()
        return sum(len(fill.area) for fill in fills if isinstance(fill.area, list) and fill.line is None)

    assert (strokes(0.1), strokes(1)) == (2, 8)


def test_a_child_has_a_shorter_chin_and_a_smaller_nose_than_an_elder():
    child, elder = (rig(changed(described(), age=age), ANIME) for age in (6, 75))
    assert child.points[CHIN, 1] < 0.92 * elder.points[CHIN, 1]
    assert np.ptp(nose_points(child)[[102, 331], 0]) < 0.75 * np.ptp(nose_points(elder)[[102, 331], 0])


@pytest.mark.parametrize("degrees", [-25, 25])
def test_a_head_seen_from_above_or_below_is_drawn_more_level(degrees):
    face = described().head.sitter.face
    angle, middle = np.radians(degrees), face.points[NOSE_ROOT, 1]
    down = face.points[:, 1] - middle
    points = np.column_stack([face.points[:, 0], middle + down * np.cos(angle) - face.depth * np.sin(angle)])
    tipped = rig(changed(described(), points, depth=face.depth * np.cos(angle) + down * np.sin(angle)))

    def ear_height(landmarks):
        return (landmarks[[234, 454], 1].mean() - landmarks[NOSE_TIP, 1]) / (landmarks[CHIN, 1] - landmarks[10, 1])

    level = ear_height(rig().points)
    assert abs(ear_height(tipped.points) - level) < 0.6 * abs(ear_height(points) - level)


def test_a_cap_is_found_and_a_bare_head_has_none():
    assert measure_headwear(described().head) is None
    cap = measure_headwear(described(hopper).head)
    assert not cap.wraps and (cap.area > 0).sum() > 10_000
    assert cap.colour[0] < 25 and cap.crown[1][0] > 60


def test_a_uniform_has_a_white_shirt_and_a_dark_tie():
    outfit = measure_outfit(described(hopper).head)
    assert outfit.colour[0] < 35 and outfit.tie[0] < 35 and outfit.shirt[0] > 65


@pytest.mark.parametrize("seed", range(12))
def test_any_face_with_any_expression_gives_marks_that_stay_near_it(seed):
    random = np.random.default_rng(seed)
    description = described((astronaut, hopper)[seed % 2])
    points = description.head.points + random.normal(0, 3, (478, 2))
    looks = {"age": random.uniform(3, 95), "hair_texture": HAIR_TEXTURES[seed % 5], "headwear": random.random()}
    description = changed(description, points, **looks)
    one, pair = (lambda: random.uniform(-1, 1)), (lambda: tuple(random.uniform(-1, 1, 2)))
    expression = Expression(one(), one(), one(), pair(), pair(), one(), pair())
    if seed % 4 == 0:
        description = replace(description, features=None)
    marks = all_points(Bust(rig(description, (TOON, ANIME, CLAY)[seed % 3]), Placing(CORNERS)).fills(expression))
    assert np.isfinite(marks).all() and np.abs(marks - points.mean(axis=0)).max() < 1100
