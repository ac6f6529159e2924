import numpy as np
import pytest

from synthesis.imaging.fields import blur, blur_mask, ramp, tanh, typical


@pytest.mark.parametrize("percentile", [0, 2, 50, 99.7, 100])
@pytest.mark.parametrize("shape", [(1, 1), (30, 40), (30, 40, 3)])
def test_the_typical_value_is_a_percentile_of_the_selection(shape, percentile):
    random = np.random.default_rng(0)
    field, where = random.integers(0, 256, shape, np.uint8), random.random(shape[:2]) < 0.7
    assert typical(field, where, percentile) == pytest.approx(np.percentile(field[where], percentile, axis=0))


@pytest.mark.parametrize("sigma", [0.7, 3, 5, 7, 14])
@pytest.mark.parametrize("part", [np.s_[:0], np.s_[:9, :9], np.s_[71:90, 83:88], np.s_[-3:, 100:], np.s_[:]])
def test_a_mask_is_blurred_as_any_field_is(part, sigma):
    mask = np.zeros((181, 203), np.float32)
    mask[part] = 1
    assert np.abs(blur_mask(mask, sigma) - blur(mask, sigma)).max() < 1e-3


@pytest.mark.parametrize("values", [3, 2.5, np.arange(12).reshape(3, 4).T, np.arange(12, dtype=np.float32)[::-2]])
def test_a_ramp_runs_either_way_and_leaves_its_values_alone(values):
    before = np.copy(values)
    assert ramp(values, 2, 6) == pytest.approx(np.clip((before - 2) / 4, 0, 1))
    assert ramp(values, 6, 2) == pytest.approx(1 - ramp(values, 2, 6))
    assert np.array_equal(values, before)


def test_tanh_is_numpys_even_far_out():
    values = np.array([[-1e4, -50, -1, -0.01, 0, 0.3, 50, 1e4]], np.float32)
    assert tanh(values) == pytest.approx(np.tanh(values), abs=1e-6)
