"""The default method, on made-up sitters whose traits are known."""

from dataclasses import replace

import numpy as np
import pytest

from synthesis.caricature import proportions as of
from synthesis.caricature.exaggeration import Exaggeration
from synthesis.caricature.files import open_artist
from synthesis.caricature.pairs import ShapePair, size_of
from synthesis.caricature.traits.choosing import pushes_for, standing_out
from synthesis.caricature.traits.face_measures import bearing_of, difference_of, face_amounts
from synthesis.caricature.traits.face_moves import SHAPES, face_moves
from synthesis.caricature.traits.kindness import APART, MINSTREL, UNDER_HEADWEAR, gentleness
from synthesis.caricature.traits.measures import Figure, Reading
from synthesis.caricature.traits.plan import Plan
from synthesis.caricature.traits.upright import Upright
from synthesis.caricature.traits.warps import trait_warps
from synthesis.caricature.warp import least_area
from synthesis.face import landmarks as at
from synthesis.face.key_points import KEY_POINTS, rows
from synthesis.face.shape_model import shape_model
from synthesis.imaging.procrustes import aligned
from synthesis.options import TRAITS
from synthesis.training.artist.evaluation import cosine
from tests.synthesis.caricature.made_up import artist_who, face_with, random_traits

MANNER = open_artist("autotoon").manner
RAREST = {"tall-hair": 0.93, "big-hair": 0.36, "big-ears": 0.12, "bald-head": 0.6, "big-beard": 0.47}
SEEDS = range(12)


def anyone(seed, **pose):
    return face_with(random_traits(np.random.default_rng(seed)), **pose)


def reading_of(face, outer=(), skin=70, wears_headwear=False):
    points = Upright(face).points
    ears = [points[side] + np.array([(0, -0.1), (0, 0), (0, 0.1)]) for side in (at.LEFT_SIDE, at.RIGHT_SIDE)]
    figure = Figure(1.25 * points[at.OVAL], 0.42, 0.62, ears, [], None, None)
    amounts = face_amounts(face) | {name: RAREST[name] for name in outer}
    traits = shape_model().traits(face)
    return Reading(amounts, bearing_of(face), traits, difference_of(face), figure, wears_headwear, skin)


def caricature(face, reading, strength=1, manner=MANNER, levels=None):
    levels = levels or dict.fromkeys(standing_out(reading, manner), 1)
    return Exaggeration(trait_warps(face, Plan(reading, pushes_for(reading, manner, levels), strength, manner.habits)))


def movement(face, strength=1, manner=MANNER, levels=None, **sitter):
    """As on the mean face, with anything lopsided left in."""
    points = face.points[KEY_POINTS]
    drawn = caricature(face, reading_of(face, **sitter), strength, manner, levels).points(points)
    return (aligned(drawn, points) - points) @ np.linalg.inv(shape_model().projection(face))


def share(moved, span):
    return span.change(moved) / span.length


def traits_for(trait):
    """The shape model's weights for a face with one push of it."""
    modes = shape_model().modes[:, KEY_POINTS, :2].reshape(-1, 200)
    return np.linalg.solve(modes @ modes.T + 0.02 * np.eye(len(modes)), modes @ face_moves()[trait].ravel())


@pytest.mark.parametrize("trait", ["long-face", "round-face", "square-jaw", "strong-chin"])
def test_a_face_that_is_made_with_a_trait_is_found_to_have_it(trait):
    assert trait in standing_out(reading_of(face_with(traits_for(trait))), MANNER)


@pytest.mark.parametrize("trait", RAREST)
def test_what_is_rare_beyond_the_landmarks_comes_first_with_a_shape_of_face_beside_it(trait):
    first, *others = standing_out(reading_of(face_with(), [trait]), MANNER)
    assert first == trait
    assert len(others) <= 2
    assert set(others) & set(SHAPES)


def test_people_move_their_own_ways():
    faces = [anyone(seed) for seed in SEEDS]
    moves, model = [movement(face) for face in faces], shape_model()
    assert np.mean([cosine(one, other) for place, one in enumerate(moves) for other in moves[:place]]) < 0.35
    assert (
        np.mean([cosine(move, model.deviation(model.traits(face))) for move, face in zip(moves, faces, strict=True)])
        > 0.45
    )


def test_a_level_steers_its_trait():
    face = face_with()
    reading, crown = reading_of(face, ["tall-hair"]), Upright(face).to_pixels(np.array([[0, -0.62]]))
    heights = []
    for level in (0, 1, 2):
        warped = caricature(face, reading, levels={"tall-hair": level})
        heights.append(-Upright(warped.face(face)).of(warped.points(crown))[0, 1])
    assert heights[0] == pytest.approx(0.62, abs=0.02)
    assert np.diff(heights).min() > 0.05


def test_an_artist_teaches_how_far_a_trait_goes_and_what_comes_with_it():
    moves = face_moves()
    chins, eyes = (
        artist_who(lambda _, habit=habit: habit).manner
        for habit in (1.5 * moves["strong-chin"], 1.5 * moves["big-eyes"] + moves["round-face"])
    )
    assert chins.reach["strong-chin"] > 2 * eyes.reach["strong-chin"]
    assert eyes.company("round-face")["big-eyes"] > 0.5 > 0.1 > chins.company("round-face")["big-eyes"]
    assert np.mean([cosine(*(movement(anyone(seed), 1, each) for each in (chins, eyes))) for seed in SEEDS]) < 0.5


def test_an_artist_teaches_how_far_hair_goes():
    artist = artist_who(lambda difference: difference)
    timid, bold = (
        replace(artist, pairs=[ShapePair(p.name, p.face, p.drawn, {"tall-hair": growth}) for p in artist.pairs]).manner
        for growth in (0, 0.3)
    )
    assert bold.reach["tall-hair"] > artist.manner.reach["tall-hair"] > timid.reach["tall-hair"] > 0


@pytest.mark.parametrize("seed", SEEDS)
def test_no_steering_makes_a_harmful_mixture(seed):
    face, names = anyone(seed), np.random.default_rng(seed).permutation(TRAITS)
    for sitter, barred in (({}, set()), ({"skin": 35}, MINSTREL), ({"wears_headwear": True}, UNDER_HEADWEAR)):
        pushed = pushes_for(reading_of(face, RAREST, **sitter), MANNER, dict.fromkeys(names, 2)).keys()
        assert pushed
        assert not pushed & barred
        assert not any(pair <= pushed for pair in APART)


@pytest.mark.parametrize("seed", SEEDS)
def test_at_its_wildest_it_narrows_no_eye_flattens_no_nose_and_keeps_the_expression(seed):
    face = anyone(seed)
    moved = movement(face, 2)
    # The slack is for a face that has grown as a whole, and for the flow's own error.
    assert share(moved, of.EYE_WIDTH) > -0.07
    assert share(moved, of.EYE_HEIGHT) > share(moved, of.EYE_WIDTH) - 0.05
    assert share(moved, of.NOSE_WIDTH) < min(share(moved, of.NOSE_LENGTH) + 0.08, 0.08)
    assert share(moved, of.FOREHEAD_HEIGHT) > -0.07
    corner, upper, lower = moved[rows(at.UPPER_LIP_TOP[0], at.UPPER_LIP_TOP[5], at.LOWER_LIP_BOTTOM[5]), 1]
    assert abs(corner - (upper + lower) / 2) < 0.006


@pytest.mark.parametrize("shape", ["round-face", "pointed-chin"])
@pytest.mark.parametrize("seed", SEEDS[:4])
def test_on_dark_skin_no_shape_of_face_brings_a_wide_mouth_or_a_weak_chin(seed, shape):
    moved = movement(anyone(seed), 2, levels={shape: 2}, skin=35)
    assert max(share(moved, of.MOUTH_WIDTH), share(moved, of.MOUTH_HEIGHT)) < 0.05
    assert share(moved, of.CHIN_LENGTH) > -0.05


@pytest.mark.parametrize("seed", SEEDS[:6])
def test_no_shape_of_face_makes_a_pout_or_sets_the_eyes_far_apart(seed):
    moved = movement(anyone(seed), 2, levels={"pointed-chin": 2, "small-chin": 0, "big-eyes": 2})
    assert share(moved, of.MOUTH_WIDTH) > -0.07
    assert abs(share(moved, of.EYE_DISTANCE)) < 0.11


def test_a_grin_is_not_widened():
    shut, grinning = (replace(reading_of(face_with()), bearing=np.array([0, gape])) for gape in (0, 0.06))
    assert "wide-mouth" in pushes_for(shut, MANNER, {"wide-mouth": 1})
    assert "wide-mouth" not in pushes_for(grinning, MANNER, {"wide-mouth": 1})


def test_a_heavy_jaw_is_pushed_more_gently():
    usual, heavy = (reading_of(face_with(each)) for each in (0, 1.5 * traits_for("square-jaw")))
    assert gentleness("square-jaw", heavy) < 0.8 * gentleness("square-jaw", usual)
    assert gentleness("tall-hair", heavy) == 1


def test_a_mouth_that_droops_on_one_side_droops_no_more():
    face = anyone(3)
    corners = [at.UPPER_LIP_TOP[0], at.UPPER_LIP_TOP[-1]]
    face.points[:, 1] += 10 * np.exp(-np.sum((face.points - face.points[corners[0]]) ** 2, axis=1) / 25**2)
    moved = movement(face, 2)
    assert size_of(moved - shape_model().symmetrical(moved)) < 0.1 * size_of(moved)
    assert abs(np.diff(moved[rows(*corners), 1])[0]) < 0.005


@pytest.mark.parametrize("seed", SEEDS[:6])
def test_no_warp_folds_whatever_the_pose_and_the_levels(seed):
    random = np.random.default_rng(seed)
    face = anyone(seed, roll=random.uniform(-40, 40), yaw=random.uniform(-40, 40), pitch=random.uniform(-20, 20))
    levels = dict(zip(random.permutation(TRAITS), random.uniform(0, 2, len(TRAITS)), strict=True))
    assert min(least_area(w.sources) for w in caricature(face, reading_of(face, RAREST), 2, levels=levels).warps) > 0
