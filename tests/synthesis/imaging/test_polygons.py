import numpy as np
import pytest
import shapely

from synthesis.imaging.curves import lengths
from synthesis.imaging.polygons import (
    LONGEST_EDGE,
    SAG,
    arc,
    even_odd,
    evenly,
    holes,
    polygon,
    rectangle,
    rings,
    smooth,
    thinned,
)


def circle(x, radius):
    return arc(np.array([x, 0]), radius, radius, count=1000)


def test_thinning_drops_most_points_and_keeps_the_edge_the_corners_and_the_holes():
    dense = even_odd([circle(0, 40), circle(0, 10), circle(90, 20)]) & rectangle(top=-15)
    dense = shapely.segmentize(dense, 0.5)
    thin = thinned(dense)
    assert thin.is_valid and len(rings(thin)) == 3 and len(holes(thin)) == 1
    assert shapely.get_num_coordinates(thin) < shapely.get_num_coordinates(dense) / 5
    assert dense.boundary.hausdorff_distance(thin.boundary) <= SAG
    assert max(np.diff(lengths(ring)).max() for ring in rings(thin)) < LONGEST_EDGE + 1e-3


def test_a_speck_survives_thinning():
    speck = polygon(circle(0, SAG / 4)[:-1])
    assert thinned(speck).area == pytest.approx(speck.area)


def test_an_outline_inside_another_is_a_hole_and_one_apart_is_an_island():
    assert even_odd([circle(0, 3), circle(0, 2)]).area == pytest.approx(5 * np.pi, rel=1e-3)
    assert even_odd([circle(0, 3), circle(9, 2)]).area == pytest.approx(13 * np.pi, rel=1e-3)
    assert even_odd([]).is_empty


def test_even_points_run_from_end_to_end_past_repeated_ones():
    points = evenly(np.array([(0, 0), (0, 0), (6, 0), (6, 0), (6, 4)]), 2)
    assert points == pytest.approx(np.array([(0, 0), (2, 0), (4, 0), (6, 0), (6, 2), (6, 4)]))


def test_smoothing_shrinks_a_circle_as_a_gaussian_does():
    radii = np.linalg.norm(rings(smooth(polygon(circle(0, 20)[:-1]), 4))[0], axis=1)
    assert radii == pytest.approx(20 * np.exp(-0.5 * (4 / 20) ** 2), abs=0.01)
