from functools import cache

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import synthesis
from synthesis import Example
from synthesis.shapes.parts.choice import choose
from synthesis.shapes.parts.traits import USUAL, Traits
from synthesis.styles.cartoon import CartoonStyle
from synthesis.styles.files import load_style, save_style
from synthesis.training import CartoonNotes
from tests.damage import seeded
from tests.synthesis.cartoonist import PEN, SIDE, drawing, key_points, photographed
from tests.synthesis.sitters import astronaut, difference, hopper

pytestmark = pytest.mark.slow

HEAD = np.sqrt(np.pi * 115 * 130 / 8200)  # the drawings' pixels to a unit of the artist's space
BLANK = np.full((300, 300, 3), 255, np.uint8)


def examples(hand, count=4, saved=np.asarray):
    return [Example(f"{hand}-{seed}", saved(drawing(seed, hand))) for seed in range(count)]


@cache
def learned(hand):
    return synthesis.train_style(examples(hand), "auto")


def drawn(style, path, **options):
    save_style(style, path)
    return synthesis.draw(astronaut(), str(path), 256, background="#ffffff", **options)


def test_training_sees_for_itself_who_is_a_cartoonist():
    assert isinstance(learned("flat"), CartoonStyle)
    assert not isinstance(synthesis.train_style([Example("painting", astronaut())], "auto"), CartoonStyle)


def test_the_pose_pen_and_ink_are_the_artist_s():
    flat, ink = learned("flat"), learned("ink")
    assert (flat.shapes.kit.turn, flat.medium.pen, flat.medium.paper) == (0, 0, None)
    assert ink.shapes.kit.turn == pytest.approx(30 / 115, abs=0.06)
    assert 2 * ink.medium.pen == pytest.approx(PEN / HEAD, rel=0.25)
    assert ink.medium.ink[0] < 15 and ink.medium.paper[0] > 95
    assert flat.doubts == ink.doubts == ()


@pytest.mark.parametrize("hand", ["flat", "ink"])
def test_the_proportions_are_the_artist_s(hand):
    places, (left, right, _, mouth, _) = learned(hand).shapes.kit.places, key_points(hand) / HEAD
    assert np.ptp(places["eyes"][:, 0]) == pytest.approx(right[0] - left[0], abs=2.5)
    assert places["mouth"][0, 1] - places["eyes"][0, 1] == pytest.approx(mouth[1] - left[1], abs=2.5)


def test_phone_photos_of_ink_drawings_teach_what_clean_ones_do(tmp_path):
    clean, rough = learned("ink"), synthesis.train_style(examples("ink", saved=photographed), "auto")
    assert rough.medium.paper[0] > 90 and rough.medium.pen == pytest.approx(clean.medium.pen, rel=0.2)
    first, second, other = (
        drawn(each, tmp_path / str(id(each)), frame="bust") for each in (clean, rough, learned("flat"))
    )
    assert difference(first, second) < difference(first, other) / 2


def test_one_drawing_is_enough_and_its_limits_are_told(tmp_path):
    style = synthesis.train_style(examples("flat", 1), "auto")
    assert ["fewer than 4" in doubt for doubt in style.doubts] == [True]
    assert difference(drawn(style, tmp_path / "one"), drawn(learned("flat"), tmp_path / "four")) < 8


def test_a_missing_part_is_told_and_drawn_plainly(tmp_path):
    example = Example("shy", drawing(0), notes=CartoonNotes(dropped=("eyes", "mouth")))
    style = synthesis.train_style([example], "cartoon")
    assert sum("plain dots" in doubt or "plain line" in doubt for doubt in style.doubts) == 2
    face = drawn(style, tmp_path / "shy")[100:170, 95:160]
    assert (face.max(axis=2) < 50).sum() > 30


def test_grey_drawings_with_dark_skin_do_not_make_that_skin_the_paper():
    grey = np.dstack([cv2.cvtColor(drawing(0), cv2.COLOR_RGB2GRAY)] * 3)
    assert synthesis.train_style([Example("grey", grey)], "cartoon").medium.paper is None


def test_a_set_in_two_poses_is_doubted():
    style = synthesis.train_style([*examples("flat", 2), *examples("ink", 2)], "cartoon")
    assert any("differ widely" in doubt for doubt in style.doubts)


def test_a_stray_photo_or_blank_page_is_skipped_and_not_kept():
    skipped = {}
    strays = [Example("me", hopper()), Example("blank", BLANK)]
    style = synthesis.train_style([*strays, *examples("flat", 3)], "auto", on_skip=skipped.__setitem__)
    assert skipped == {"blank": "no face found in the drawing", "me": "it is realistic, and the others are cartoons"}
    assert style.names == ["flat-0", "flat-1", "flat-2"]
    assert {part.example for part in style.shapes.kit.parts} <= {*style.names}


def test_nothing_readable_is_an_error():
    with pytest.raises(synthesis.StyleError, match="at least one drawing"):
        synthesis.train_style([Example("blank", BLANK)], "cartoon")


def test_a_pair_ties_its_parts_to_people_like_its_sitter():
    def noses(photos):
        pairs = [Example(str(number), drawing(number), photo) for number, photo in enumerate(photos)]
        parts = synthesis.train_style(pairs, "cartoon").shapes.kit.parts
        return {part.example: part.traits for part in parts if part.kind == "nose"}

    one_way, other_way = noses([astronaut(), hopper()]), noses([hopper(), astronaut()])
    change = one_way["0"] - other_way["0"]
    assert np.abs(change).max() > 0.2
    assert one_way["1"] - other_way["1"] == pytest.approx(-change)


def test_a_saved_style_keeps_its_parts(tmp_path):
    save_style(style := learned("flat"), tmp_path / "flat")
    loaded = load_style(tmp_path / "flat")
    assert (loaded.medium, loaded.names, loaded.settings) == (style.medium, style.names, style.settings)
    for before, after in zip(style.shapes.kit.parts, loaded.shapes.kit.parts, strict=True):
        assert (after.kind, after.example, after.expression) == (before.kind, before.example, before.expression)
        assert (after.pieces[0].shape ^ before.pieces[0].shape).area < 0.03 * before.pieces[0].shape.area


@cache
def moody():
    moods = ["angry", "cry", "joke", "surprise", "neutral"]
    notes = [CartoonNotes(expressions={"eyes": mood, "mouth": mood}) for mood in moods]
    return synthesis.train_style(
        [Example(mood, drawing(0), notes=note) for mood, note in zip(moods, notes, strict=True)], "cartoon"
    )


@seeded(40)
@given(st.tuples(*[st.floats(-3, 3)] * 3), st.booleans(), st.booleans())
def test_nobody_is_given_a_grimace(deviations, is_laughing, has_shut_eyes):
    measures = {
        kind: [mean + deviation * spread for (mean, spread), deviation in zip(usual, deviations, strict=True)]
        for kind, usual in USUAL.items()
    }
    traits = Traits(measures, is_laughing, has_shut_eyes, 0)
    assert [choose(moody().shapes.kit, kind, traits).example for kind in ("eyes", "mouth")] == ["neutral"] * 2


@seeded(8)
@given(st.lists(st.tuples(st.integers(-40, 40), st.integers(-30, 30)), min_size=5, max_size=5), st.integers(0, SIDE))
def test_badly_placed_points_give_a_style_that_draws_or_a_reason(tmp_path_factory, errors, seed):
    hand = ("flat", "ink")[seed % 2]
    try:
        notes = CartoonNotes(tuple(map(tuple, key_points(hand) + errors)))
        style = synthesis.train_style([Example("one", drawing(seed, hand), notes=notes)], "cartoon")
    except synthesis.SynthesisError as error:
        assert "eye belongs" in str(error) or "at least one drawing" in str(error)
    else:
        assert drawn(style, tmp_path_factory.mktemp("style") / "one").std() > 10


def test_a_textured_picture_that_is_taught_as_a_cartoon_gives_a_file_that_opens(tmp_path):
    plain = synthesis.draw(astronaut(), "draft", frame="original", background="style")
    striped = (plain * (0.8 + 0.2 * np.sin(np.indices(plain.shape)[1] * 0.6))).astype(np.uint8)
    save_style(synthesis.train_style([synthesis.Example("her", striped)], "cartoon"), tmp_path / "style")
    assert synthesis.draw(astronaut(), str(tmp_path / "style"), 64).std() > 10
