import random

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw
from skimage import data

from scripts.train_cartoons.drawn.portrait import draw_portrait
from synthesis.training.cartoon.parsing import MIRRORED_POINTS, Label, parse_cartoon
from tests.synthesis.face.pictures import astronaut, hopper

POINTS = np.array([(205, 230), (295, 230), (250, 272), (250, 315), (250, 370)], np.float32)
PLACES = {
    Label.GROUND: (60, 100),
    Label.FACE: (185, 285),
    Label.EAR: (125, 245),
    Label.NECK: (250, 392),
    Label.CLOTHES: (170, 460),
    Label.HAIR: (250, 115),
    Label.EYE: (205, 230),
    Label.BROW: (295, 196),
    Label.NOSE: (250, 278),
    Label.MOUTH: (250, 318),
}
HANDS = {
    "flat": {"ground": "#bde", "skin": "#c98a5e", "hair": "#402818", "shirt": "#d33", "outline": None},
    "ink": {"ground": "white", "skin": "white", "hair": "black", "shirt": "white", "outline": "black"},
    "odd": {"ground": "#fd4", "skin": "#8c9", "hair": "#b3c", "shirt": "#247", "outline": "#213"},
}


def cartoon(ground, skin, hair, shirt, outline):
    """Drawn by other code than that which the network learned from."""
    picture = Image.new("RGB", (500, 500), ground)
    pen = ImageDraw.Draw(picture)
    pen.ellipse((100, 400, 400, 640), shirt, outline, 5)
    pen.rounded_rectangle((215, 330, 285, 430), 30, skin, outline, 5)
    for x in (108, 348):
        pen.ellipse((x, 215, x + 44, 275), skin, outline, 5)
    pen.ellipse((140, 105, 360, 370), skin, outline, 5)
    pen.chord((138, 85, 362, 290), 188, 352, hair)
    for x in (205, 295):
        pen.ellipse((x - 9, 219, x + 9, 241), "black")
        pen.arc((x - 24, 193, x + 24, 223), 210, 330, "black", 6)
    pen.arc((236, 256, 264, 281), 10, 170, "black", 5)
    pen.chord((212, 272, 288, 332), 0, 180, "#511")
    return np.array(picture)


def at(parsed, plane, point):
    x, y = (parsed.view.matrix @ (*point, 1)).round().astype(int)
    return plane[y, x]


def worst_error(parsed, points):
    return np.hypot(*(parsed.points - points).T).max()


@pytest.mark.parametrize("hand", HANDS)
def test_the_parts_and_points_of_a_cartoon_are_found(hand):
    parsed = parse_cartoon(cartoon(**HANDS[hand]))
    assert worst_error(parsed, POINTS) < 10
    found = [Label(at(parsed, parsed.chances, place).argmax()) for place in PLACES.values()]
    # A plain dome could be either, and training treats the two alike.
    assert [Label.HAIR if label is Label.HAT else label for label in found] == list(PLACES)
    assert np.allclose(parsed.chances.sum(axis=2), 1, atol=1e-3)
    assert min(parsed.confidence, parsed.stylised) > 0.8


def test_the_bare_head_goes_on_under_the_hair_and_has_no_ears_or_neck():
    parsed = parse_cartoon(cartoon(**HANDS["flat"]))
    assert at(parsed, parsed.head, (250, 140)) > 0.5
    assert max(at(parsed, parsed.head, PLACES[label]) for label in (Label.EAR, Label.NECK, Label.GROUND)) < 0.5


def test_a_small_drawing_is_found_on_a_photographed_page():
    page = np.full((1500, 2000, 3), 255, np.uint8)
    page[800:1300, 1400:1900] = cartoon(**HANDS["ink"])
    light = np.linspace(0.55, 0.9, 2000)[:, None] * (1, 0.95, 0.85)
    photo = cv2.GaussianBlur(page * light + 20, (0, 0), 1.5) + np.random.default_rng(0).normal(0, 5, (1500, 2000, 1))
    parsed = parse_cartoon(photo.clip(0, 255).astype(np.uint8))
    assert worst_error(parsed, np.add(POINTS, (1400, 800))) < 12
    assert parsed.stylised > 0.8


def test_a_curators_points_choose_the_head_and_are_kept():
    two = np.hstack([cartoon(**HANDS["ink"]), cartoon(**HANDS["flat"])])
    for shift in (0, 500):
        points = np.add(POINTS, (shift + 3, 0))
        parsed = parse_cartoon(two, points)
        assert np.array_equal(parsed.points, points)
        assert at(parsed, parsed.chances, np.add(PLACES[Label.EYE], (shift, 0))).argmax() == Label.EYE


@pytest.mark.parametrize("points", [POINTS, np.zeros((5, 2)), POINTS + 5000])
def test_points_where_there_is_no_face_give_a_reading_without_confidence(points):
    parsed = parse_cartoon(np.full((500, 500, 3), 255, np.uint8), points)
    assert parsed.confidence < 0.1
    assert np.isfinite(parsed.chances).all()


def test_a_mirrored_cartoon_has_mirrored_points():
    picture = cartoon(**HANDS["odd"])[:, 70:]
    points = parse_cartoon(picture).points[MIRRORED_POINTS] * (-1, 1) + (picture.shape[1] - 1, 0)
    assert worst_error(parse_cartoon(picture[:, ::-1]), points) < 2


def test_most_points_are_found_whatever_the_hand():
    random.seed(18)
    near = []
    for example in [draw_portrait() for _ in range(8)]:
        errors = np.hypot(*(parse_cartoon(example.picture).points - example.points).T)
        near += list(errors < 0.05 * cv2.boundingRect(example.head)[3])
    assert np.mean(near) >= 0.85


@pytest.mark.parametrize("photo", [astronaut, hopper])
def test_a_photo_is_not_stylised(photo):
    assert parse_cartoon(photo()).stylised < 0.2


@pytest.mark.parametrize(
    "picture",
    [
        np.full((300, 400, 3), 255, np.uint8),
        np.zeros((1, 1, 3), np.uint8),
        np.zeros((2, 900, 3), np.uint8),
        np.dstack([data.text()] * 3),
        data.coffee(),
    ],
    ids=["blank", "one pixel", "strip", "handwriting", "cup"],
)
def test_a_picture_without_a_face_gives_nothing(picture):
    assert parse_cartoon(picture) is None
