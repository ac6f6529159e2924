"""The small bodies on their own, in any clothes."""

import numpy as np
import pytest

from synthesis.imaging.polygons import ellipse, pieces, rectangle, swollen
from synthesis.imaging.view import View
from synthesis.options import BODIES
from synthesis.render.marks import Fill, Layer, Polygons, Region, Stroke, polygons_of
from synthesis.scene.line_up import BODY_HEIGHT, REACHES
from synthesis.shapes.bodies import hands
from synthesis.shapes.bodies.easel import Easel
from synthesis.shapes.bodies.figure import draw_figure
from synthesis.shapes.bodies.joining import TUCK
from synthesis.shapes.bodies.overlap import cut_away, shape_of
from synthesis.shapes.bodies.paths import area, lines, placed
from synthesis.shapes.bodies.poses import GROUND, POSES
from synthesis.shapes.bodies.wardrobe import BUILD_BY_NECK, Wardrobe
from synthesis.shapes.sheet import Sheet
from synthesis.sitter.outfit import Neckline

GESTURES = {name: each for name, each in vars(hands).items() if isinstance(each, hands.Gesture)}


def any_wardrobe(seed):
    random = np.random.default_rng(seed)
    skin, top, jacket, tie, trousers, trainers = random.uniform((20, -30, -30), (95, 30, 30), (6, 3))
    jacket, tie, trainers = (each if random.random() < 0.5 else None for each in (jacket, tie, trainers))
    neckline, build = list(Neckline)[seed % len(Neckline)], random.uniform(*BUILD_BY_NECK[1])
    neckline, has_short_sleeves = neckline if tie is None else Neckline.COLLAR, jacket is None and seed % 2 == 0
    finery = {"bow_size": (0, 1, 1.9)[seed % 3], "has_scarf": seed % 4 == 1, "necklace": top if seed % 4 == 2 else None}
    return Wardrobe(skin, neckline, top, jacket, tie, trousers, trainers, has_short_sleeves, build, **finery)


def drawn(pose, wardrobe):
    easel = Easel(Sheet([], np.asarray, 1, 0.6))
    draw_figure(easel, POSES[pose], wardrobe)
    return easel


def test_every_body_has_a_pose_and_room_for_it():
    assert set(BODIES) == set(POSES) == set(REACHES)


@pytest.mark.parametrize("pose", BODIES)
def test_in_any_clothes_a_body_is_one_piece_that_stands_on_the_ground_within_its_room(pose):
    in_face = (GROUND - TUCK) / BODY_HEIGHT
    for seed in range(10):
        figure = drawn(pose, any_wardrobe(seed)).drawn
        left, _, right, foot = figure.bounds
        assert len(pieces(figure, 80)) == 1  # Steam is smaller.
        assert foot == pytest.approx(GROUND, abs=4)
        assert np.array([-left, right]) / in_face == pytest.approx(REACHES[pose], abs=0.08)


@pytest.mark.parametrize("pose", BODIES)
def test_a_body_wears_all_its_colours_and_its_skin_is_the_sitters(pose):
    for wardrobe in map(any_wardrobe, range(6)):
        forms = [fill for fill in drawn(pose, wardrobe).sheet.fills if fill.form]
        assert {tuple(fill.colour) for fill in forms if fill.region is Region.SKIN} == {tuple(wardrobe.skin)}
        worn = (wardrobe.top, wardrobe.jacket, wardrobe.tie, wardrobe.trousers, wardrobe.trainers)
        assert {tuple(each) for each in worn if each is not None} <= {tuple(fill.colour) for fill in forms}


@pytest.mark.parametrize("name", GESTURES)
def test_a_hand_starts_at_the_wrist_and_keeps_its_creases_on_the_skin(name):
    gesture = GESTURES[name]
    assert area(gesture.pieces[0].outline).contains(ellipse(np.zeros(2), 4))
    for piece in (*gesture.pieces, *gesture.over_held):
        shape = swollen(area(piece.outline), 0.5)
        assert len(pieces(area(piece.outline))) == 1
        assert all(shape.contains(ellipse(point, 0.01)) for crease in lines(piece.creases) for point in crease)


def test_an_open_hand_has_five_digits():
    hand = area(hands.OPEN.pieces[0].outline)
    assert len(pieces(hand - swollen(swollen(hand, -7), 9), 40)) == 5


def test_a_path_is_smooth_except_at_its_corners():
    assert area("0,0! 20,0! 20,20! 0,20!").area == pytest.approx(400)
    assert area("10,0 0,10 -10,0 0,-10").area == pytest.approx(np.pi * 100, rel=0.05)
    first, second = lines("0,0 10,0 | 0,0 0,5", placed((1, 1), 90, 2, is_mirrored=True))
    assert np.allclose([first[-1], second[-1]], [(1, -19), (-9, 1)], atol=1e-3)


def test_cutting_away_keeps_holes_and_drops_what_is_wholly_hidden():
    ring, gap = ellipse(np.array([50, 50]), 40) - ellipse(np.array([50, 50]), 20), rectangle(left=50)
    line = Stroke(np.linspace((0, 5), (100, 5), 50), np.ones(50))
    areas = [polygons_of(ring), polygons_of(rectangle(60, 0, 70, 10)), [line]]
    layer = Layer(View(0, 0, 1, 100, 100), fills=[Fill(each, np.zeros(3), Region.HAIR) for each in areas])
    half, ink = cut_away(layer, gap).fills
    assert isinstance(half.area, Polygons)
    assert (shape_of(half.area) ^ (ring - gap)).area < 1e-6
    assert 45 < ink.area[0].points[:, 0].max() < 50
