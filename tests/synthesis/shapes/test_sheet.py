import numpy as np
import pytest

from synthesis.imaging.polygons import rectangle
from synthesis.render.marks import Stroke
from synthesis.shapes.sheet import clear_of, within

LINES = [Stroke(np.column_stack([np.arange(30.0), np.full(30, y)]), np.ones(30)) for y in (0, 5)]


def spans(strokes):
    return [(*stroke.points[[0, -1], 0], stroke.points[0, 1]) for stroke in strokes]


def test_a_stroke_thins_where_it_is_cut_and_not_at_its_own_end():
    first, second = within(LINES, rectangle(right=7.5))
    assert spans([first, second]) == [(0, 7, 0), (0, 7, 5)]
    assert first.radii == pytest.approx([1, 1, 1, 1, 1, 0.8, 0.55, 0.3])
    assert (LINES[0].radii == 1).all()


def test_strokes_keep_clear_of_every_shape():
    parts = clear_of(LINES, rectangle(9.5, -1, 14.5, 1), rectangle(left=24.5))
    assert spans(parts) == [(0, 9, 0), (15, 24, 0), (0, 24, 5)]
    assert spans(clear_of(LINES)) == spans(LINES)
