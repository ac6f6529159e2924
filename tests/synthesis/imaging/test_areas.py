import cv2
import numpy as np
import pytest
from skimage.measure import label

from synthesis.imaging.areas import FAR, POLYGON_REACH, Box, where_positive
from synthesis.imaging.fields import blur


@pytest.mark.parametrize("seed", range(20))
def test_small_islands_and_then_small_holes_go(seed):
    random = np.random.default_rng(seed)
    field = blur(random.standard_normal(random.integers(1, 70, 2), np.float32), 1.2)
    expected = where_positive(field)
    for sign in (1, -1):
        pieces = label(sign * expected > 0, connectivity=1)
        expected[(pieces > 0) & (np.bincount(pieces.ravel())[pieces] < 30)] = -sign * FAR
    assert np.array_equal(where_positive(field, 30), blur(expected, 0.7))


def test_a_polygons_field_is_the_signed_distance_to_its_edge():
    corners = np.array([(3, 2), (30, 5.5), (14, 12), (25, 28), (1.5, 20)], np.float32)
    box = Box(corners)
    expected = [cv2.pointPolygonTest(corners, point.tolist(), True) for point in box.grid.reshape(-1, 2)]
    expected = np.clip(expected, -POLYGON_REACH, POLYGON_REACH)
    assert box.polygon(corners).ravel() == pytest.approx(expected, abs=1e-3)
