from dataclasses import replace

import numpy as np
import pytest

from synthesis.caricature import proportions as of
from synthesis.caricature.artist import Artist
from synthesis.caricature.files import open_artist
from synthesis.caricature.methods import PREDICTING, movement_for, variant_words
from synthesis.caricature.pairs import ShapePair, size_of
from synthesis.caricature.restraint import restrained
from synthesis.caricature.settings import ArtistSettings
from synthesis.caricature.words import describe
from synthesis.face.key_points import KEY_POINTS, PARTS, rows
from synthesis.face.shape_model import shape_model
from synthesis.options import VARIANTS
from synthesis.training.artist.diagrams import explain_prototypes, pair_picture
from synthesis.training.artist.evaluation import cosine, leave_one_out
from tests.synthesis.caricature.made_up import artist_who, face_with, random_traits

STARTER = open_artist("autotoon")


def test_the_starter_artist_keeps_its_published_scores():
    scores = leave_one_out(STARTER)
    assert scores["blend"].cosine > max(0.45, *(scores[other].cosine for other in scores if other != "blend"))
    assert scores["blend"].personal > 0.145
    assert 0.8 < scores["blend"].size < 1.2


def test_every_method_follows_an_artist_who_does_just_what_it_assumes():
    scores = leave_one_out(artist_who(lambda deviation: 0.5 * deviation))
    assert min(scores[method].cosine for method in PREDICTING) > 0.7 > 0.2 > scores["average"].cosine
    assert scores["scaling"].size == pytest.approx(1, abs=0.15)


def test_a_left_out_pair_tells_its_prediction_nothing():
    random = np.random.default_rng(0)
    scores = leave_one_out(artist_who(lambda deviation: random.normal(0, 0.02, deviation.shape)))
    assert max(abs(score.cosine) for score in scores.values()) < 0.06


def test_components_are_taken_until_a_tenth_of_the_variance_is_left():
    moved = (STARTER.movements - STARTER.prototypes.mean_movement).reshape(len(STARTER.pairs), -1)
    u = STARTER.prototypes.u
    left = [np.linalg.lstsq(scores, moved)[1].sum() / np.sum(moved**2) for scores in (u[:, :-1], u)]
    assert left[0] > 0.1 >= left[1]
    assert len(STARTER.prototypes.all) == 2 * u.shape[1]
    products = STARTER.prototypes.t.T @ STARTER.prototypes.t
    assert np.allclose(products, np.diag(np.diag(products)), atol=1e-6)


def test_evidence_follows_the_trait_and_is_defined_beyond_every_example():
    artist = artist_who(lambda deviation: 0.5 * deviation)
    marked = artist.traits[artist.prototypes.all[0].support[5]]
    towards, away = artist.prototypes.evidence(marked)[:2]
    assert towards > 0.6 > 0.45 > away
    assert np.isfinite(artist.prototypes.evidence(100 * marked)).all()


@pytest.mark.parametrize("method", PREDICTING)
def test_a_set_of_identical_pairs_still_gives_a_movement(method):
    artist = Artist([replace(STARTER.pairs[0], name=str(number)) for number in range(10)], ArtistSettings())
    assert np.abs(movement_for(artist, face_with(), method)).max() < 0.3


def test_different_people_are_exaggerated_differently():
    movements = [movement_for(STARTER, pair.face) for pair in STARTER.pairs[::4]]
    assert np.mean([cosine(one, other) for one in movements for other in movements if one is not other]) < 0.8


def test_the_default_never_narrows_or_slants_eyes_or_swells_a_nose():
    random = np.random.default_rng(0)
    for _ in range(25):
        face = face_with(2 * random_traits(random))
        for variant in (None, *VARIANTS):
            movement = movement_for(STARTER, face, "blend", variant)
            width, height, nose = (
                span.change(movement) / span.length for span in (of.EYE_WIDTH, of.EYE_HEIGHT, of.NOSE_WIDTH)
            )
            assert height + 0.02 > width > -0.01
            assert of.EYE_SLANT.change(movement) < 0.001
            assert nose < 0.05


def test_full_lips_are_hardly_enlarged_but_thin_ones_may_be():
    swelling, mouth = np.zeros((100, 2)), rows(*PARTS["mouth"])
    swelling[mouth] = shape_model().key_points[mouth] - shape_model().key_points[mouth].mean(axis=0)
    lips = np.array([-1, 1, -1, 1]) @ shape_model().modes[:, [0, 13, 14, 17], 1].T
    full = 0.03 * lips / (lips @ lips)
    for span in (of.MOUTH_HEIGHT, of.MOUTH_WIDTH):
        assert span.change(restrained(0.1 * swelling, full)) < 0.035 * span.length
        assert span.change(restrained(0.1 * swelling, -full)) == pytest.approx(0.1 * span.length, rel=0.05)


def test_words_come_from_the_movement():
    movement = 0.05 * of.CHIN_LENGTH.weights * (shape_model().key_points[:, 1:] > 0.45) + 0.02 * of.MOUTH_WIDTH.weights
    assert describe(movement, 0 * movement) == "longer chin, wider smile"
    assert describe(-movement, 0 * movement) == "shorter chin, smaller smile"


def test_variants_differ_in_movement_and_in_words():
    for pair in STARTER.pairs[::8]:
        assert [len(set(variant_words(STARTER, pair.face, method))) for method in ("blend", "prototype")] == [3, 3]
        first, second, third = (movement_for(STARTER, pair.face, "blend", variant) for variant in VARIANTS)
        assert max(cosine(first, second), cosine(second, third), cosine(first, third)) < 0.97


def test_each_prototype_is_explained():
    first, opposite, *_ = explanations = explain_prototypes(STARTER)
    assert len(explanations) == len(STARTER.prototypes.all)
    assert len(set(first.names) & set(STARTER.names) - set(opposite.names)) == 15
    assert first.words != opposite.words
    assert np.any(first.picture != opposite.picture)
    assert pair_picture(STARTER.pairs[0]).min() < 100


@pytest.mark.parametrize("method", ["blend", "prototype", "neighbours"])
@pytest.mark.parametrize("variety", [0, 1e-6, 1e-3, 0.05])
def test_an_artist_who_always_drew_one_sitter_stays_within_bounds(method, variety):
    random = np.random.default_rng(0)
    sitter, stranger = random_traits(random), face_with(random_traits(random))
    faces = [face_with(sitter + variety * random_traits(random)) for _ in range(12)]
    pairs = [
        ShapePair(str(number), face, face.points[KEY_POINTS] + movement @ shape_model().projection(face))
        for number, (face, movement) in enumerate(zip(faces, STARTER.movements, strict=False))
    ]
    artist = Artist.of(pairs, ArtistSettings())
    assert 0.005 < size_of(movement_for(artist, stranger, method)) <= 2 * size_of(artist.movements).max()
