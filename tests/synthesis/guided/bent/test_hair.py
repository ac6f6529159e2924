"""How an artist ends hair and thins it out, on program-drawn discs and stripes."""

import numpy as np
import pytest

from synthesis.guided.bent import edges, strokes
from synthesis.guided.bent.lines import ROWS
from synthesis.guided.bent.strips import KNOTS, sideways
from synthesis.guided.detailed.texture import NEUTRAL
from synthesis.imaging.fields import sample
from synthesis.training.style.mattes import matte_along

Y, X = np.indices((400, 400))
FACE = 300
EDGE = np.column_stack([np.linspace(150, 240, KNOTS), np.full(KNOTS, 200)]).astype(np.float32)  # with hair above it


def test_paths_have_the_hair_behind_them_both_round_it_and_round_a_hole_in_it():
    radius = np.hypot(X - 200, Y - 200)
    hair = (radius > 90) & (radius < 170)
    paths = edges.paths_round(hair, FACE, 0.8)
    assert set(np.linalg.norm(paths[:, 4] - 200, axis=1) > 130) == {False, True}
    assert sample(hair.astype(np.float32), paths - 8 * sideways(paths)).min() == 1
    assert sample(hair.astype(np.float32), paths + 8 * sideways(paths)).max() == 0


def test_no_path_runs_along_the_frame():
    assert np.abs(edges.paths_round(Y < 200, FACE, 0.8)[..., 1] - 199).max() < 2
    assert not len(edges.paths_round(Y >= 0, FACE, 0.8))


def test_a_spike_is_left_as_drafted():
    sweeping = edges.sweeping((Y < 200) | (np.abs(X - 100) < (240 - Y) / 6), [FarFace])
    assert sweeping[220, 100] < 0.1
    assert sweeping[200, 300] > 0.9


class FarFace:
    size, points = FACE, np.full((478, 2), 399.0)


@pytest.mark.parametrize("end", [192, 200, 208])
def test_a_matte_keeps_the_wisps_and_is_centred_on_the_artists_own_edge(end):
    wisps = (X % 9 < 2) & (end + 9 > Y)
    matte = matte_along(EDGE, ((end > Y) | wisps).astype(np.float32), FACE)
    assert matte[: ROWS // 2 - 2].min() > 0.9
    assert matte[ROWS // 2 + 3].max() > 0.8
    assert np.median(matte[ROWS // 2 + 3]) < 0.1
    assert matte[-1].max() == 0


@pytest.mark.parametrize(
    "depth",
    [(Y < 200) | (np.hypot(X - 195, Y - 200) < 10), 0.2 * (Y < 200), (Y < 200) | (np.abs(X - 190) < 1)],
    ids=["a hair clip", "hair as pale as the paper", "the arm of some glasses"],
)
def test_no_matte_is_cut_where_the_edge_is_not_plain(depth):
    assert matte_along(EDGE, depth.astype(np.float32), FACE) is None


def test_on_bare_paper_fair_hair_has_fewer_strokes_that_are_as_dark():
    depths = np.select([X % 12 < 2, X % 4 < 2], [100, 50], 0)
    texture = np.dstack([NEUTRAL - depths] * 3).astype(np.uint8)
    dark, fair = (strokes.sparser(texture, np.full(X.shape, tone, np.uint8), X >= 0, 1) for tone in (30, 220))
    assert np.array_equal(dark, texture)
    assert fair.min() == texture.min()
    assert (fair < NEUTRAL).mean() < 0.4 * (texture < NEUTRAL).mean()
