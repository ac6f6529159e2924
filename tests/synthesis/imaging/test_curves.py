import numpy as np
import pytest
from scipy.interpolate import CubicSpline
from scipy.ndimage import gaussian_filter1d

from synthesis.imaging.curves import lengths, smoothed, snapped, through


def wandering(count):
    return np.random.default_rng(count).normal(2, 3, (count, 2)).cumsum(axis=0).astype(np.float32)


@pytest.mark.parametrize("count", [2, 3, 9, 37])
def test_a_curve_through_points_is_their_natural_spline(count):
    points = wandering(count)
    along = lengths(points) + np.arange(count) * 1e-3
    expected = CubicSpline(along, points, bc_type="natural")(np.linspace(0, along[-1], 50))
    assert through(points, 50) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("count", [1, 2, 5, 60])
def test_smoothing_is_gaussian_and_keeps_the_ends(count):
    points = wandering(count)
    result = smoothed(points, 2)
    assert result[[0, -1]] == pytest.approx(points[[0, -1]], abs=1e-3)
    assert result[8:-8] == pytest.approx(gaussian_filter1d(points, 2, axis=0)[8:-8], abs=1e-3)


@pytest.mark.parametrize("to_edge", [False, True])
def test_a_curve_snaps_onto_a_ridge_or_an_edge_unless_it_is_faint(to_edge):
    rows = np.arange(40, dtype=np.float32)[:, None].repeat(60, axis=1) - 22
    field, line = np.tanh(rows) if to_edge else np.exp(-(rows**2)), np.linspace((10, 20), (50, 20), 9)
    assert snapped(line, field, 6, 5, 0.01, to_edge)[:, 1] == pytest.approx(22, abs=0.2)
    assert snapped(line, field / 1000, 6, 5, 0.01, to_edge) == pytest.approx(line, abs=0.05)
