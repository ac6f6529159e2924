from functools import cache
from itertools import combinations

import cv2
import numpy as np
import pytest
import skimage.data
from hypothesis import given, settings
from hypothesis import strategies as st

import synthesis
from synthesis import OptionError, Options
from synthesis.stickers import MOST_LETTERS, STICKERS, sticker_options, sticker_words
from synthesis.stickers.words import lettered

WORDS, FACE = np.s_[400:], np.s_[120:340, 150:360]


@cache
def analysis():
    return synthesis.Analysis(skimage.data.astronaut())


@cache
def pack(style="toon", loops=False, **choices):
    return {each.name: each for each in synthesis.draw_stickers(analysis(), style, loops=loops, **choices)}


def on_grey(picture):
    opacity = picture[..., 3:] / 255
    return picture[..., :3] * opacity + 128 * (1 - opacity)


def change(first, second, where=np.s_[:]):
    """The number of pixels that plainly differ."""
    return int((np.abs(on_grey(first) - on_grey(second))[where].max(axis=2) > 40).sum())


def check_sticker(picture):
    assert picture.shape == (512, 512, 4)
    alpha = picture[..., 3]
    assert alpha[16:-16, 16:-16].sum() == alpha.sum()
    assert 0.25 < (alpha == 255).mean() < 0.85
    rim = (alpha > 0) & (cv2.erode(alpha, np.ones((7, 7), np.uint8)) == 0)
    assert picture[rim][:, :3].min() >= 250


@pytest.mark.parametrize(
    "choices",
    [
        {"style": "toon"},
        {"style": "clay", "caricature": 2},
        {"style": "line"},
        {"style": "doodle"},
        {"style": "comic"},
        {"style": "anime", "skin": "#292420"},
    ],
    ids=str,
)
def test_each_sticker_has_a_white_edge_and_a_clear_margin(choices):
    assert list(pack(**choices)) == list(STICKERS)
    for sticker in pack(**choices).values():
        check_sticker(sticker.picture)


def test_no_two_stickers_are_alike_even_without_words():
    silent = list(synthesis.draw_stickers(analysis(), words=dict.fromkeys(STICKERS, ""), loops=False))
    assert len(silent) >= 12
    for first, second in combinations(silent, 2):
        assert change(first.picture, second.picture) > 2000, (first.name, second.name)


def test_the_face_itself_changes():
    faces = [pack()[name].picture for name in ("smile", "laugh", "love", "kiss", "cool", "sad", "cry", "sleepy")]
    assert min(change(first, second, np.s_[130:320, 190:320]) for first, second in combinations(faces, 2)) > 500


def test_loops_start_from_the_still_and_move():
    looping = [each for each in pack(loops=True).values() if each.loop]
    assert {"smile", "laugh", "hello"} <= {each.name for each in looping}
    for sticker in looping:
        frames, milliseconds = zip(*sticker.loop, strict=True)
        assert np.array_equal(frames[0], sticker.picture)
        assert max(change(frame, sticker.picture) for frame in frames) > 300
        assert min(milliseconds) >= 8 and sum(milliseconds) <= 3000
        for frame in frames:
            check_sticker(frame)


def test_hands_have_the_skin_and_the_sleeves_of_their_owner():
    picture = pack(skin="#604134", clothes="#c02020")["party"].picture
    for side in (np.s_[:, :125], np.s_[:, -125:]):
        for colour, rows in (((0x60, 0x41, 0x34), np.s_[200:330]), ((0xC0, 0x20, 0x20), np.s_[330:430])):
            assert (np.linalg.norm(picture[rows][side][..., :3] - np.array(colour), axis=2) < 40).sum() > 500


def test_words_can_be_changed_or_dropped_and_nothing_else_moves():
    changed = synthesis.draw_stickers(analysis(), words={"hello": "Γειά, Žofie", "laugh": ""}, loops=False)
    for sticker in changed:
        usual = pack()[sticker.name].picture
        assert (change(sticker.picture, usual, WORDS) > 3000) == (sticker.name in ("hello", "laugh"))
        assert not change(sticker.picture, usual, np.s_[:330])


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.text("WMjgÅÖỄЖЩΏ <>&'…!", min_size=1, max_size=MOST_LETTERS).filter(str.strip))
def test_any_words_fit_within_the_margin_and_below_the_mouth(text):
    alpha = lettered(sticker_words({"hello": text})["hello"], "#ffffff")[..., 3]
    rows, columns = np.nonzero(alpha)
    assert len(alpha) <= 165 and rows.max() < len(alpha) - 25 and columns.min() >= 25 and columns.max() < 512 - 25


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"words": {"hello": "你好"}}, "“你” .U.4F60."),
        ({"words": {"hello": "a" * 25}}, "at most 24"),
        ({"words": {"howdy": "Hi"}}, "no sticker named 'howdy'"),
        ({"face": "all"}, "one person"),
        ({"style": "photo"}, "cannot make faces"),
        ({"shapes": "traced"}, "traced shapes cannot"),
    ],
)
def test_a_refusal_comes_before_the_photo_is_looked_at(choices, cause):
    with pytest.raises(OptionError, match=cause):
        synthesis.draw_stickers(np.zeros((64, 64, 3), np.uint8), **choices)


def test_the_size_and_framing_of_a_drawing_do_not_reach_its_pack():
    drawn = Options("toon", 2048, "original", background="#102030", zoom=2, expression="sad", hair="#aa5500", face=2)
    assert sticker_options(drawn) == Options("toon", hair="#aa5500", face=2)


def test_a_photo_on_its_side_gives_upright_stickers():
    smile = next(synthesis.draw_stickers(np.ascontiguousarray(np.rot90(skimage.data.astronaut())), loops=False))
    assert np.abs(on_grey(smile.picture) - on_grey(pack()["smile"].picture))[FACE].mean() < 20
