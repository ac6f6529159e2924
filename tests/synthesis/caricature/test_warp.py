import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.interpolate import RBFInterpolator

from synthesis.caricature.exaggeration import Exaggeration
from synthesis.caricature.files import open_artist
from synthesis.caricature.head_warp import head_warp
from synthesis.caricature.methods import PREDICTING, movement_for
from synthesis.caricature.warp import least_area
from synthesis.face.key_points import KEY_POINTS
from synthesis.face.shape_model import shape_model
from synthesis.imaging.fields import sample
from synthesis.imaging.procrustes import aligned
from synthesis.imaging.spline import pixel_grid, thin_plate
from synthesis.imaging.view import View
from tests.synthesis.caricature.made_up import face_with, random_traits

SHAPE, BOX = (200, 260), np.array([0, 0, 260, 200])
faces = st.builds(
    face_with,
    st.integers(0, 999).map(lambda seed: 2 * random_traits(np.random.default_rng(seed))),
    size=st.floats(40, 260),
    centre=st.tuples(st.floats(0, 259), st.floats(0, 199)),
    roll=st.floats(-58, 58),
    yaw=st.floats(-45, 45),
    pitch=st.floats(-25, 25),
)


def usual_movement(face):
    return movement_for(open_artist("autotoon"), face)


@settings(max_examples=80, derandomize=True, deadline=None)
@given(
    st.lists(faces, min_size=1, max_size=3),
    st.sampled_from(PREDICTING),
    st.floats(0, 2),
    st.sampled_from([0, 0, 0.2]),
)
def test_no_warp_folds_or_leaves_the_frame(group, method, strength, wildness):
    grid, warps = pixel_grid(SHAPE), []
    for face in group:
        movement = movement_for(open_artist("autotoon"), face, method)
        movement = movement + np.random.default_rng(0).normal(0, wildness, movement.shape)
        warps.append(head_warp(face, movement, strength, BOX, [other for other in group if other is not face]))
    # Each warp is one-to-one, so their sequence is too.
    for warp in warps:
        assert least_area(warp.sources) >= 1 / 8
        sources = warp.source_of(grid)
        assert sources.min() > -1
        assert np.all(sources.max(axis=(0, 1)) < SHAPE[::-1])
        if not wildness:
            sampled = np.dstack([Exaggeration([warp]).whole(grid[..., axis]) for axis in (0, 1)])
            assert least_area((sampled - grid)[2:-2, 2:-2]) > 0


def test_the_check_sees_a_fold():
    offsets = np.zeros((5, 5, 2), np.float32)
    offsets[2, 2, 0] = 1.5
    assert least_area(offsets) < 0


def test_the_spline_is_a_thin_plate_spline_and_survives_coincident_knots():
    knots, values, places = np.random.default_rng(0).normal(size=(3, 30, 2))
    knots[1] = knots[0]
    expected = RBFInterpolator(knots, values, smoothing=0.01)(places)
    assert np.allclose(thin_plate(knots, values, places, 0.01), expected, atol=0.01)


@pytest.mark.parametrize("strength", [1, 2])
def test_the_key_points_arrive_where_they_are_sent(strength):
    face = face_with(centre=(500, 500), yaw=20, roll=15)
    shift = strength * usual_movement(face) @ shape_model().projection(face)
    warp = head_warp(face, usual_movement(face), strength, np.array([0, 0, 1000, 1000]))
    wanted, reached = face.points[KEY_POINTS] + shift, Exaggeration([warp]).face(face).points[KEY_POINTS]
    assert np.linalg.norm(aligned(reached, wanted) - wanted) < 0.3 * np.linalg.norm(shift)


def test_pixels_move_with_the_landmarks_in_any_view():
    face, grid = face_with(size=90, centre=(130, 90)), pixel_grid(SHAPE)
    exaggeration = Exaggeration([head_warp(face, usual_movement(face), 2, BOX)])
    moved = exaggeration.face(face)
    assert np.abs(moved.points - face.points).max() > 6
    for view in View.whole(grid), View.of_box(np.array([60, 10, 200, 170]), 2.7):
        assert np.abs(sample(exaggeration.take(view, grid), moved.moved(view.matrix).points) - face.points).max() < 0.7


def test_an_ear_keeps_its_place_beside_a_cheek_that_swells():
    face, box = face_with(centre=(500, 500)), np.array([0, 0, 1000, 1000])
    cheek_and_ear = face.points[454] + np.float32([[0, 0], [25, 0]])
    warp = head_warp(face, shape_model().key_points * (0.25, 0), 1, box)
    cheek, ear = warp.inverse.source_of(cheek_and_ear)
    assert cheek[0] - cheek_and_ear[0, 0] > 20
    assert 22 < ear[0] - cheek[0] < 32


def test_a_neighbour_who_is_left_out_stays_still():
    face, neighbour = face_with(), face_with(centre=(520, 300))
    warp = head_warp(face, usual_movement(face), 2, np.array([0, 0, 900, 700]), [neighbour])
    assert np.abs(Exaggeration([warp]).face(neighbour).points - neighbour.points).max() < 0.5


def test_a_chin_near_the_foot_of_the_photo_is_not_crushed():
    face = face_with(centre=(300, 200))
    box = np.array([0, 0, 600, face.points[152, 1] + 25])
    moved = Exaggeration([head_warp(face, np.zeros((100, 2)), 2, box, crown=0)]).face(face)
    assert np.diff(moved.points[[17, 152], 1]) > 0.85 * np.diff(face.points[[17, 152], 1])
