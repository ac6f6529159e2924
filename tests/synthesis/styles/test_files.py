import json

import numpy as np
import pytest

from synthesis import StyleError
from synthesis.styles.catalogue import find_style
from synthesis.styles.files import load_style, save_style


def rewritten(path, change):
    arrays = dict(np.load(find_style("cel")))
    change(arrays)
    with path.open("wb") as file:
        np.savez(file, **arrays)
    return path


def test_a_style_survives_saving(tmp_path):
    style = load_style(find_style("pencil"))
    save_style(style, tmp_path / "copy")
    copy = load_style(tmp_path / "copy")
    assert (copy.settings, copy.bleed) == (style.settings, style.bleed)
    assert np.array_equal(copy.pens, style.pens)
    assert np.array_equal(copy.palette.shifts, style.palette.shifts)
    assert np.array_equal(copy.examples[-1].guides.pixels, style.examples[-1].guides.pixels)
    assert np.array_equal(copy.examples[-1].guides.cells, style.examples[-1].guides.cells)
    assert np.abs(copy.examples[-1].texture.astype(int) - style.examples[-1].texture).mean() < 1


@pytest.mark.parametrize("length", [0, 3, 5000, -30])
def test_a_truncated_file_is_refused(tmp_path, length):
    (tmp_path / "cut").write_bytes(find_style("cel").read_bytes()[:length])
    with pytest.raises(StyleError, match="damaged"):
        load_style(tmp_path / "cut")


@pytest.mark.parametrize(
    "change",
    [
        lambda arrays: arrays.pop("pens"),
        lambda arrays: arrays.update(pens=arrays["pens"][:2]),
        lambda arrays: arrays.update(pens=np.array([{"a": "pickle"}])),
        lambda arrays: arrays.update({"0/cells": arrays["0/cells"][:, :9]}),
        lambda arrays: arrays.update({"0/texture": arrays["0/texture"][:40]}),
    ],
)
def test_parts_that_do_not_fit_are_refused(tmp_path, change):
    with pytest.raises(StyleError, match="damaged"):
        load_style(rewritten(tmp_path / "odd", change))


def test_a_newer_file_says_to_upgrade(tmp_path):
    path = rewritten(tmp_path / "new", lambda arrays: arrays.update(header=np.array(json.dumps({"version": 99}))))
    with pytest.raises(StyleError, match="newer"):
        load_style(path)
