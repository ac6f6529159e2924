import cv2
import numpy as np
import pytest
import skimage.data

from benchmarks.sketch_measures import blur, depth_of_black, fsim, line_weight, rank_one

CAMERA = skimage.data.camera()[60:310, 150:350]


def test_fsim_agrees_with_another_implementation():
    others = [CAMERA // 2 + 60, np.roll(CAMERA, 2, axis=1), CAMERA[::-1]]
    from_piq = [0.9017, 0.7802, 0.548]  # version 0.8.0
    assert [fsim(CAMERA, other) for other in others] == pytest.approx(from_piq, abs=2e-4)


def test_blur_is_the_share_of_sharpness_lost():
    assert blur(CAMERA // 2, CAMERA) == pytest.approx(50, abs=1)
    assert blur(cv2.GaussianBlur(CAMERA, (0, 0), 3), CAMERA) > 40


def test_a_drawing_at_half_strength_has_half_the_weight_of_line_and_a_paler_black():
    pale = 128 + CAMERA // 2
    assert line_weight(pale) / line_weight(CAMERA) == pytest.approx(0.5, abs=0.01)
    assert depth_of_black(pale) == pytest.approx(128 + depth_of_black(CAMERA) / 2, abs=1)


def test_each_mode_has_its_own_query_and_gallery():
    first, second, third = CAMERA, CAMERA[::-1], CAMERA[:, ::-1]
    ours = [first, second, third]
    # The last photo is nearest to our first drawing, and the artist has swapped two sitters.
    photos, artists = [first, second, np.roll(first, 1, axis=0)], [second, first, third]
    assert rank_one(ours, photos, artists)[:2] == pytest.approx([200 / 3, 100 / 3])
    assert rank_one(ours, ours, artists) == pytest.approx([100, 100 / 3, 100, 100 / 3])
    assert rank_one(photos, ours, ours)[2:] == pytest.approx([200 / 3, 200 / 3])
