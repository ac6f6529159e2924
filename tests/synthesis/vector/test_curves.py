import numpy as np
import pytest
import shapely

from synthesis.imaging.polygons import arc, even_odd, polygon, rectangle, swollen, union
from synthesis.vector.artwork import Patch
from synthesis.vector.curves import TOLERANCE, fitted
from synthesis.vector.groups import named_groups

ALONG = np.linspace(0, 1, 30)[:, None]
BERNSTEIN = np.hstack([(1 - ALONG) ** 3, 3 * ALONG * (1 - ALONG) ** 2, 3 * ALONG**2 * (1 - ALONG), ALONG**3])


def flattened(loop):
    points = loop[0]
    for piece in loop[1:]:
        points = np.vstack([points, piece if len(piece) == 1 else BERNSTEIN @ np.vstack([points[-1], piece])])
    return points


@pytest.mark.parametrize("seed", range(12))
def test_the_curves_stay_on_any_outline(seed):
    random = np.random.default_rng(seed)
    blobs = [swollen(shapely.LineString(random.uniform(0, 300, (4, 2))), random.uniform(1, 20)) for _ in range(3)]
    shape = union([*blobs, polygon(random.uniform(0, 300, (3, 2)))])
    curves = even_odd(map(flattened, fitted(shape)))
    assert (shape ^ curves).area / shape.length < 1.5 * TOLERANCE
    assert swollen(shape, 8 * TOLERANCE).contains(curves)


def test_a_circle_is_a_few_curves_and_a_square_keeps_its_corners():
    [circle] = fitted(polygon(arc(np.zeros(2), 100, 100, count=400)[:-1]))
    assert len(circle) < 16
    assert {len(piece) for piece in circle[1:]} == {3}
    [square] = fitted(shapely.segmentize(rectangle(0, 0, 10, 10), 1))
    assert sorted(np.vstack(square[1:]).tolist()) == [[0, 0], [0, 10], [10, 0], [10, 10]]


def test_a_part_is_split_only_where_another_lies_between():
    def patch(part, left, right):
        return Patch(rectangle(left, 0, right, 10), (0, 0, 0), part)

    behind, face, apart, fringe = patch("hair", 0, 20), patch("face", 5, 15), patch("hair", 30, 40), patch("hair", 5, 9)
    assert named_groups([behind, face, apart, fringe]) == {"hair": [behind, apart], "face": [face], "hair-2": [fringe]}


def test_the_steps_of_a_soft_edge_add_up_to_its_opacity():
    steps = Patch(rectangle(0, 0, 100, 100), (0, 0, 0), "face", opacity=0.4, softness=5).in_steps()
    for x, wanted in ((50, 0.4), (0, 0.2), (-5, 0.4 * 0.16), (-15, 0)):
        clear = np.prod([1 - step.opacity for step in steps if shapely.contains_xy(step.shape, x, 50)])
        assert 1 - clear == pytest.approx(wanted, abs=0.02)
