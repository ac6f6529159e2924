import cv2
import numpy as np
import pytest

import synthesis
from tests.synthesis.sitters import astronaut

pytestmark = pytest.mark.slow
SIZE = 4096


@pytest.mark.parametrize("style", ["ink", "pencil"])
def test_a_large_picture_is_the_same_drawing_with_marks_as_sharp_as_its_pixels(style):
    analysis = synthesis.Analysis(astronaut())
    usual, large = (synthesis.draw(analysis, style, size)[..., 1].astype(np.float32) for size in (1024, SIZE))
    reduced = cv2.resize(large, usual.shape, interpolation=cv2.INTER_AREA)
    assert np.abs(cv2.GaussianBlur(reduced - usual, (0, 0), 4)).mean() < 4

    def fine_detail(picture):
        """Where the usual picture has marks. It is a median, so the few sharp outlines do not count."""
        marked = cv2.resize(cv2.blur(np.abs(cv2.Laplacian(usual, -1)), (9, 9)), picture.shape) > 12
        return np.median(cv2.blur(np.abs(picture - cv2.GaussianBlur(picture, (0, 0), 0.7)), (9, 9))[marked])

    assert fine_detail(large) > 2 * fine_detail(cv2.resize(usual, large.shape, interpolation=cv2.INTER_CUBIC))
