import numpy as np
import pytest
import shapely
from scipy.ndimage import gaussian_filter

from synthesis.imaging.polygons import ellipse, polygon, rectangle
from synthesis.imaging.view import View
from synthesis.render.coverage import Patch, coverage_of, patch_of, soft_patch_of
from synthesis.render.marks import Draft, Fill, Form, Layer, Line, Region, Stroke, polygons_of
from synthesis.render.pens import for_pens
from synthesis.render.rasterising import paint_fills, paint_patch

CANVAS = View(0, 0, 1, 40, 30)
GREY = np.array([50, 0, 0])


def coverage(patch):
    whole = np.zeros(CANVAS.shape)
    whole[patch.place] = patch.coverage / 255
    return whole


@pytest.mark.parametrize("seed", range(12))
def test_each_pixel_is_covered_by_its_exact_share_of_a_polygon(seed):
    """These cross themselves, have a hole, and run off the canvas."""
    random = np.random.default_rng(seed)
    shape = polygon(random.uniform(-12, 50, (7, 2))) - ellipse(random.uniform(10, 20, 2), 5)
    y, x = np.mgrid[:30, :40]
    exact = shapely.area(shapely.intersection(shapely.box(x - 0.5, y - 0.5, x + 0.5, y + 0.5), shape))
    assert np.abs(coverage(patch_of(polygons_of(shape), CANVAS, CANVAS)) - exact).max() < 0.02


def test_what_lies_off_the_canvas_paints_nothing():
    fills = [Fill(polygons_of(ellipse(np.array(place), 5)), GREY, Region.SKIN) for place in ((-20, 9), (9, 90))]
    assert not paint_fills([Layer(CANVAS, fills=fills)], CANVAS, lambda fills: np.full((2, 1), 255)).any()


def test_a_soft_edge_spreads_without_changing_the_amount():
    disc = polygons_of(ellipse(np.array([20, 15]), 5))
    sharp, soft = patch_of(disc, CANVAS, CANVAS), coverage(soft_patch_of(disc, CANVAS, CANVAS, 2))
    assert soft.sum() == pytest.approx(coverage(sharp).sum(), rel=0.03)
    assert 0.05 < soft[15, 27] < 0.3 and not coverage(sharp)[15, 27]


@pytest.mark.parametrize("softness", [1, 3, 4.5, 9])
def test_a_soft_edge_is_a_gaussian_one_however_coarsely_it_is_worked_out(softness):
    canvas = View(0, 0, 1, 151, 101)
    shape, soft = polygons_of(ellipse(np.array([115, 50]), 45, 20)), np.zeros(canvas.shape)
    patch = soft_patch_of(shape, canvas, canvas, softness)
    soft[patch.place] = patch.coverage
    exact = gaussian_filter(coverage_of(shape, canvas, canvas).astype(float), softness)
    errors = np.abs(soft - exact)
    # The shape runs off the right of the canvas, where the last coarse pixel reaches further than the fine ones.
    assert errors[:, :130].max() < 6 and errors.max() < 25


@pytest.mark.parametrize("depth", [1, 3, 4, 8])
@pytest.mark.parametrize("width", [1, 5, 37])
def test_a_patch_is_mixed_in_pixel_by_pixel_and_nothing_round_it_changes(depth, width):
    random = np.random.default_rng(width)
    picture, value = random.integers(256, size=(*CANVAS.shape, depth), dtype=np.uint8), random.integers(256, size=depth)
    levels = np.repeat(random.choice([0, 90, 255], 200), random.integers(1, 30, 200))
    patch = Patch(levels[: 21 * width].reshape(21, width).astype(np.uint8), 2, 3)
    expected = picture + (value - picture) * coverage(patch)[..., None]
    paint_patch(picture, patch, value.astype(np.uint8))
    assert np.abs(picture - expected).max() <= 0.51


def test_a_fill_lets_through_what_its_opacity_says():
    fills = [Fill(polygons_of(rectangle()), GREY, Region.SKIN, opacity=opacity) for opacity in (1, 0.25)]
    painted = paint_fills([Layer(CANVAS, fills=fills)], CANVAS, lambda fills: np.array([[200], [0]]))
    assert np.abs(painted - 150.0).max() <= 1


def test_a_pen_does_not_draw_the_ink_that_a_later_form_hid():
    line = Stroke(np.column_stack([np.arange(40.0), np.full(40, 10)]), np.ones(40))
    cover = Fill(polygons_of(rectangle(10, 0, 20, 30)), GREY, Region.HAIR, form=Form(5))
    layer = Layer(CANVAS, fills=[Fill([line], GREY, Region.FEATURE, line=Line.OUTLINE), cover])
    [penned] = for_pens(Draft(CANVAS, CANVAS, [layer], None, None, [], False)).layers
    assert penned.fills == [cover]
    ends = [stroke.points[[0, -1], 0] for stroke in penned.lines[Line.OUTLINE]]
    assert np.ravel(ends) == pytest.approx([0, 10, 20, 39], abs=1)
