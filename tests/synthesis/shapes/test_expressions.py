"""Named expressions, in every kind of shapes."""

import gc
import itertools
import weakref
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import synthesis
from synthesis import Analysis, OptionError, Options, pipeline
from synthesis.face.landmarks import CHIN, FOREHEAD
from synthesis.imaging.polygons import union
from synthesis.options import EXPRESSIONS
from synthesis.pipeline import draft_of
from synthesis.render.features import lifelike_faces
from synthesis.render.marks import Part, Polygons
from synthesis.shapes.bodies.overlap import shape_of
from synthesis.shapes.constructed.accents import LENS, RED, WATER
from synthesis.shapes.constructed.placing import Placing
from synthesis.shapes.expression import NAMED_EXPRESSIONS, Expression
from synthesis.shapes.rigged import bust
from synthesis.shapes.rigged.eyes import rig_eyes
from synthesis.shapes.rigged.face import face_shape
from synthesis.shapes.rigged.lids import set_eye
from synthesis.shapes.rigged.lips import set_mouth
from synthesis.shapes.rigged.mouth import rig_mouth
from synthesis.shapes.traced.smile import smiling
from synthesis.sitter import description
from synthesis.styles.files import open_shapes
from tests.synthesis.shapes.rigs import changed, described, rig
from tests.synthesis.sitters import astronaut, hopper, two_people

CARTOONS = ("toon", "anime", "clay", "line", "doodle", "flat")
PLACING = Placing(np.array([(0, 0), (500, 0), (0, 500), (500, 500)]))


@cache
def analysed(photo=astronaut):
    return Analysis(photo())


@cache
def bust_of(shapes, photo=astronaut):
    return open_shapes(shapes).bust(described(photo), PLACING)


def covered(fills, part):
    areas = [fill.area for fill in fills if fill.part is part and not fill.is_lighting]
    return union(shape_of(area) for area in areas if isinstance(area, Polygons))


def count(fills, colour):
    return sum(np.array_equal(fill.colour, colour) for fill in fills)


def curve_of(line):
    """How far its ends are above its middle."""
    return line[len(line) // 2, 1] - line[[0, -1], 1].mean()


def test_every_option_names_one():
    assert tuple(NAMED_EXPRESSIONS) == EXPRESSIONS


@pytest.mark.parametrize("style", CARTOONS)
def test_each_is_unlike_the_others_in_a_small_picture_and_changes_only_the_face(style):
    pictures = np.array([synthesis.draw(analysed(), style, 128, expression=name) for name in EXPRESSIONS], int)
    for (first, one), (second, other) in itertools.combinations(zip(EXPRESSIONS, pictures, strict=True), 2):
        assert (np.abs(one - other).max(axis=2) > 40).sum() > 40, (first, second)
    assert not np.ptp(pictures, axis=0)[np.r_[:16, -16:0]].any()


@pytest.mark.parametrize("name", ["sad", "cry", "angry"])
def test_a_grin_in_the_photo_does_not_show_through(name):
    grinning = rig()
    assert curve_of(rig_mouth(grinning).upper) > 2
    assert curve_of(set_mouth(grinning, face_shape(grinning), NAMED_EXPRESSIONS[name]).upper) < -2


def test_eyes_that_are_shut_in_the_photo_open_in_surprise():
    features, surprise = described().features, NAMED_EXPRESSIONS["surprise"]
    shut = [replace(eye, is_closed=True) for eye in features.eyes]
    points = described().head.points.copy()
    points[[159, 386]] = points[[145, 374]]
    asleep = rig(replace(changed(described(), points), features=replace(features, eyes=shut)))
    assert all(eye.is_closed for eye in rig_eyes(asleep))
    for eye, usual in zip(rig_eyes(asleep, surprise), rig_eyes(rig()), strict=True):
        assert set_eye(asleep, eye, surprise).opening.area > 1.1 * usual.opening.area


def test_surprise_shows_less_white_on_dark_skin():
    def white(lightness):
        rigged, surprise = rig(), NAMED_EXPRESSIONS["surprise"]
        rigged.skin = np.array([lightness, 15, 20])
        eye = set_eye(rigged, rig_eyes(rigged, surprise)[0], surprise)
        return eye.opening.area - np.pi * eye.iris_size.prod()

    assert white(32) < 0.8 * white(75)


@pytest.mark.parametrize("shapes", ["toon", "line", "doodle", "flat"])
def test_hearts_tears_and_sunglasses_come_with_their_expressions(shapes):
    drawn = {name: bust_of(shapes, hopper).fills(each) for name, each in NAMED_EXPRESSIONS.items()}
    assert [name for name, fills in drawn.items() if count(fills, RED)] == ["love"]
    assert [name for name, fills in drawn.items() if count(fills, LENS)] == ["cool"]
    assert count(drawn["cry"], WATER) == 2
    # Her own glasses stay, but for the sunglasses.
    own = covered(drawn["smile"], Part.GLASSES)
    assert own.area > 0 and covered(drawn["cry"], Part.GLASSES).equals(own)
    rims = next(fill for fill in drawn["smile"] if fill.part is Part.GLASSES and fill.form)
    assert not count(drawn["cool"], rims.colour)


@pytest.mark.parametrize("shapes", ["toon", "flat"])
def test_the_eyes_show_through_the_sitters_own_dark_lenses(shapes):
    sitter, tint = described(hopper), np.array([10.0, 0, 0])
    shaded = replace(sitter.features, glasses=replace(sitter.features.glasses, lens_colours=(tint, tint)))
    drawn = open_shapes(shapes).bust(replace(sitter, features=shaded), PLACING)
    own, sad = (
        next(fill for fill in drawn.fills(each) if fill.part is Part.GLASSES)
        for each in (Expression(), NAMED_EXPRESSIONS["sad"])
    )
    assert sad.opacity < 0.5 < own.opacity


@pytest.mark.parametrize("shapes", ["toon", "line", "doodle", "flat"])
def test_values_between_move_the_jaw_and_the_lids_by_degrees(shapes):
    laugh, smile = NAMED_EXPRESSIONS["laugh"], NAMED_EXPRESSIONS["smile"]
    mouths = [covered(bust_of(shapes).fills(replace(laugh, mouth_open=gap)), Part.MOUTH) for gap in (0, 0.4, 0.7)]
    assert mouths[0].area < mouths[1].area < mouths[2].area
    eyes = [covered(bust_of(shapes).fills(replace(smile, eyes_open=(lid, lid))), Part.EYES) for lid in (0, -0.55, -1)]
    assert all((one ^ other).area > 0.03 * one.area for one, other in itertools.combinations(eyes, 2))


@pytest.mark.parametrize(
    ("shapes", "name", "kind"),
    [("flat", "laugh", "mouth"), ("flat", "angry", "mouth"), ("doodle", "love", "eyes"), ("line", "kiss", "mouth")],
)
def test_an_artists_own_part_is_used_where_they_drew_one(shapes, name, kind):
    own = {part.example for part in open_shapes(shapes).kit.parts if (part.kind, part.expression) == (kind, name)}
    fills = bust_of(shapes).fills(NAMED_EXPRESSIONS[name])
    used = {fill.source.example for fill in fills if fill.source and fill.source.kind == kind}
    assert used and used <= own


def test_an_artist_who_left_no_parts_shows_them_all_in_their_pen():
    shapes = open_shapes("doodle")
    drawn = replace(shapes, kit=replace(shapes.kit, parts=())).bust(described(), PLACING)
    faces = [drawn.fills(each) for each in NAMED_EXPRESSIONS.values()]
    assert len({round(covered(fills, Part.MOUTH).area + covered(fills, Part.EYES).area) for fills in faces}) == 12


@pytest.mark.parametrize("seed", range(18))
def test_any_values_on_any_face_give_marks_that_stay_on_it(seed):
    random = np.random.default_rng(seed)
    sitter = described((astronaut, hopper)[seed // 6 % 2])
    sitter = changed(sitter, sitter.head.points + random.normal(0, 2, (478, 2)), age=random.uniform(3, 95))
    drawn = open_shapes(CARTOONS[seed % 6]).bust(replace(sitter, features=None) if seed > 11 else sitter, PLACING)
    for named in NAMED_EXPRESSIONS.values():
        smile, gap, left, right = np.clip(random.uniform(-1.3, 1.3, 4), -1, 1)
        fills = drawn.fills(replace(named, smile=smile, mouth_open=gap, eyes_open=(left, right)))
        face = covered(fills, Part.FACE).convex_hull
        assert face.contains(covered(fills, Part.MOUTH).centroid)
        assert face.buffer(45).contains(covered(fills, Part.EYES)) or named.has_sunglasses


@pytest.mark.parametrize("body", [None, "waving"])
@pytest.mark.parametrize("shapes", ["traced", "toon", "line"])
def test_every_mark_says_what_it_shows(shapes, body):
    layers = draft_of(analysed(hopper), Options(body=body, expression="smile"), open_shapes(shapes)).layers
    parts = {fill.part for layer in layers for fill in layer.fills}
    assert None not in parts
    assert parts >= {Part.FACE, Part.EYES, Part.MOUTH, Part.GLASSES, Part.CLOTHES}


def test_a_traced_smile_lifts_a_straight_mouth_and_the_mesh_with_it():
    plain = described(hopper)
    glad = smiling(plain, 1)
    assert curve_of(glad.features.mouth.upper) > curve_of(plain.features.mouth.upper) + 5
    assert np.abs(glad.head.points - plain.head.points)[[FOREHEAD, CHIN]].max() < 1
    # An artist's own lips are bent onto these points.
    own, smile = (lifelike_faces(draft_of(analysed(hopper), Options(expression=name)))[0] for name in (None, "smile"))
    assert curve_of(smile.points[[61, 13, 291]]) > curve_of(own.points[[61, 13, 291]]) + 5


def test_a_traced_smile_leaves_a_grin_and_a_hidden_mouth_alone():
    grin, hidden = described(), replace(described(hopper), features=None)
    assert np.abs(smiling(grin, 1).features.mouth.upper - grin.features.mouth.upper).max() < 1.5
    assert smiling(hidden, 1) is hidden


@pytest.mark.parametrize(("style", "name"), [("toon", "cool"), ("cel", "smile")])
def test_everyone_in_a_caricatured_group_with_bodies_has_it(style, name):
    both = np.hstack([hopper()[:400, 56:456], hopper()[:400, 456:56:-1]]) if name == "smile" else two_people()
    analysis, choices = Analysis(both), {"face": "all", "caricature": 1, "body": "waving"}
    own, drawn = (synthesis.draw(analysis, style, 512, expression=each, **choices).astype(int) for each in (None, name))
    assert all((half > 40).sum() > 20 for half in np.hsplit(np.abs(own - drawn).max(axis=2), 2))


@pytest.mark.parametrize(
    ("choices", "reason"),
    [
        ({"style": "ink", "expression": "wink"}, "ink follows the photo.*smile but not wink.*--shapes toon"),
        ({"style": "toon", "shapes": "traced", "expression": "cry"}, "shapes of traced follow the photo"),
        ({"style": "photo", "expression": "smile"}, "works on the photo's pixels.*such as toon"),
    ],
)
def test_a_style_that_cannot_show_one_says_why_before_it_looks_for_a_face(choices, reason):
    with pytest.raises(OptionError, match=reason):
        synthesis.draw(np.zeros((64, 64, 3), np.uint8), **choices)


def test_other_shapes_bring_their_expressions():
    assert synthesis.expression_names("ink") == ["smile"]
    assert synthesis.expression_names("ink", "doodle") == list(EXPRESSIONS)
    assert synthesis.expression_names("photo", "toon") == []


def test_another_expression_measures_nobody_builds_no_hair_and_lets_the_last_draft_go(monkeypatch):
    analysis, toon = Analysis(astronaut(), analysed().to_bytes()), open_shapes("toon")
    first = weakref.ref(draft_of(analysis, Options(expression="sad"), toon))
    for module, name in ((pipeline, "find_group"), (description, "measure_head"), (bust, "build_hair")):
        monkeypatch.delattr(module, name)
    after_others = [synthesis.draw(analysis, "toon", 128, expression=name) for name in ("cool", "cry", "love")][-1]
    gc.collect()
    assert first() is None
    monkeypatch.undo()
    fresh = Analysis(astronaut(), analysis.to_bytes())
    assert np.array_equal(after_others, synthesis.draw(fresh, "toon", 128, expression="love"))
