import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from synthesis.guided.bent import strokes
from synthesis.guided.bent.cuttings import Source, Strips
from synthesis.guided.bent.strips import EDGES, KNOTS, LOOKS, PHOTO, PLACE, STRENGTH, Sheet, Stock, choose, lay, rails
from synthesis.guided.detailed.settings import DetailedSettings

STRIPES = np.where(np.arange(100) % 8 < 4, 40, 220).astype(np.uint8)[:, None, None].repeat(100, axis=1)
LEVEL = np.linspace((10, 50), (90, 50), KNOTS)
SOURCE = Source(0, STRIPES, None, 1, 100)


def laid_along(path):
    sheet = Sheet.over(np.full((120, 120, 3), 128, np.uint8))
    lay(sheet, 7, rails(path, 12, 1), STRIPES, rails(LEVEL, 12, 1), 1.0, False)
    return sheet


def test_a_strip_is_copied_whole_along_a_straight_path():
    sheet = laid_along(LEVEL)
    assert np.array_equal(sheet.picture[40:61, 15:85], STRIPES[40:61, 15:85].repeat(3, axis=2))
    assert (sheet.owners[40:61, 15:85] == 7).all()
    assert (sheet.picture[:37] == 128).all()


def test_strokes_bend_with_the_path():
    turns = np.linspace(0, np.pi / 2, KNOTS)
    picture = laid_along(70 * np.column_stack([np.cos(turns), np.sin(turns)])).picture[..., 0]
    turns = np.linspace(0.2, 1.3, 30)
    inner, outer = (
        picture[(r * np.sin(turns)).round().astype(int), (r * np.cos(turns)).round().astype(int)] for r in (66.3, 70.3)
    )
    assert inner.min() > 170
    assert outer.max() < 90


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.floats(-4000, 4000, width=32), min_size=4 * KNOTS, max_size=4 * KNOTS))
def test_any_path_takes_only_the_pictures_own_values(numbers):
    target, source = np.reshape(numbers, (2, KNOTS, 2))
    sheet = Sheet.over(np.full((60, 60, 3), 128, np.uint8))
    lay(sheet, 0, rails(target / 50, 12, 1), STRIPES, rails(source, 12, 1), 1.0, False)
    assert 40 <= sheet.picture.min() <= sheet.picture.max() <= 220


@pytest.mark.parametrize(
    "column, sigma",
    [(PHOTO, "sigma_photo"), (EDGES, "sigma_edges"), (STRENGTH, "sigma_overlap"), (PLACE, "sigma_position")],
)
def test_each_weight_decides_until_it_is_switched_off(column, sigma):
    looks = np.zeros((2, LOOKS), np.float32)
    looks[0, column] = 3
    stock, wanted = Stock(Strips(np.array([LEVEL] * 2), looks), [SOURCE] * 2), Strips(LEVEL[None], 0 * looks[:1])
    chosen = [
        next(choose(wanted, stock, each))[0] for each in (DetailedSettings(), DetailedSettings(**{sigma: np.inf}))
    ]
    assert chosen == [1, 0]


def test_few_examples_share_the_work():
    offered, looks = np.zeros((2, LOOKS), np.float32), np.zeros((5, LOOKS), np.float32)
    offered[1, EDGES] = looks[0, EDGES] = 0.5
    stock = Stock(Strips(np.array([LEVEL] * 2), offered), [SOURCE, SOURCE._replace(exemplar=1)])
    assert next(choose(Strips(np.array([LEVEL] * 5), looks), stock, DetailedSettings()))[0] == 0


def test_equal_strips_take_turns():
    looks = np.zeros((4, LOOKS), np.float32)
    strips = Strips(np.array([LEVEL] * 4), looks)
    assert sorted(row for row, _ in choose(strips, Stock(strips, [SOURCE] * 4), DetailedSettings())) == [0, 1, 2, 3]


@pytest.mark.parametrize("degrees", [0, 30, 90, 125])
def test_paths_run_with_the_strands_and_cover_the_hair(degrees):
    way, (y, x) = np.exp(1j * np.radians(degrees)), np.indices((256, 256))
    hair, strands = np.hypot(x - 128, y - 128) < 90, np.sin(((x + 1j * y) / way).imag).astype(np.float32)
    paths = strokes.paths_over(hair, strokes.flow_of(strands, hair, 0.02, 200), 200, 0.75)
    steps = (paths[:, KNOTS // 2 + 1] - paths[:, KNOTS // 2]) @ (1, 1j)
    assert np.median(np.abs(np.sin(np.angle(steps / way)))) < 0.05
    sheet = Sheet.over(np.zeros((256, 256, 1), np.uint8))
    for path in paths:
        lay(sheet, 0, rails(path, strokes.half_width(path), 1), STRIPES, rails(LEVEL, 12, 1), 1.0, False)
    assert (sheet.owners[hair] == 0).mean() > 0.99
