import cv2
import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from synthesis.imaging.view import View


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.floats(0, 150), st.floats(0, 150), st.floats(0.08, 4))
def test_pixels_go_where_the_matrix_sends_points(left, top, scale):
    places = np.dstack(np.meshgrid(np.arange(500), np.arange(400))).astype(np.float32)
    view = View.of_box(np.array([left, top, left + 200, top + 200]), scale)
    x, y = view.width // 2, view.height // 3
    taken_from = view.take(places)[y, x]
    assert np.allclose(cv2.transform(taken_from[None, None], view.matrix), (x, y), atol=0.1)


def test_reducing_does_not_alias():
    stripes = np.tile(np.array([0, 255], np.uint8), (600, 300))
    assert View(0, 0, 0.11, 60, 60).take(stripes).std() < 16


def test_pixels_beyond_the_picture_can_be_marked():
    taken = View(-10, 0, 1, 20, 5).take(np.ones((5, 10), np.float32), outside=0)
    assert taken[2].tolist() == [0] * 10 + [1] * 10


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.floats(-30, 30),
    st.floats(-30, 30),
    st.floats(0.75, 4),
    st.sampled_from([(), (3,), (4,)]),
    st.sampled_from([None, 0, 255]),
)
def test_bytes_are_resampled_as_opencv_would(left, top, scale, channels, outside):
    picture = np.random.default_rng(0).integers(0, 256, (40, 50, *channels), np.uint8)
    view = View(left, top, scale, 70, 60)
    border = cv2.BORDER_REPLICATE if outside is None else cv2.BORDER_CONSTANT
    expected = cv2.warpAffine(picture, view.matrix, (70, 60), None, cv2.INTER_CUBIC, border, (outside or 0,) * 4)
    assert cv2.absdiff(view.take(picture, outside=outside), expected).max() <= 1


def test_the_bands_of_a_view_make_up_its_picture():
    picture, view = np.random.default_rng(0).random((40, 30), np.float32), View(2, 3, 2.5, 50, 77)
    joined = np.zeros(view.shape, np.float32)
    for rows, band in view.bands(16):
        joined[rows] += band.take(picture)
    assert np.allclose(joined, view.take(picture), atol=1e-3)
