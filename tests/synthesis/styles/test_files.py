import json
import shutil
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import skimage.data
from hypothesis import given, settings
from hypothesis import strategies as st

import synthesis
from synthesis import StyleError, pipeline
from synthesis.archive import MOST_BYTES
from synthesis.styles import files
from synthesis.styles.catalogue import find_style
from synthesis.styles.files import load_style, open_style, save_style

VERSION_1 = Path(__file__).parents[1] / "released" / "detailed.toonstyle"


def rewritten(path, change, original=VERSION_1):
    arrays = dict(np.load(original))
    change(arrays)
    with path.open("wb") as file:
        np.savez(file, **arrays)
    return path


def test_a_style_survives_saving(tmp_path):
    style = load_style(VERSION_1)
    save_style(style, tmp_path / "copy")
    copy = load_style(tmp_path / "copy")
    assert (copy.settings, copy.medium.bleed) == (style.settings, style.medium.bleed)
    assert np.array_equal(copy.medium.pens, style.medium.pens)
    assert np.array_equal(copy.medium.palette.shifts, style.medium.palette.shifts)
    assert np.array_equal(copy.medium.exemplars[-1].guides.pixels, style.medium.exemplars[-1].guides.pixels)
    assert np.array_equal(copy.medium.exemplars[-1].guides.cells, style.medium.exemplars[-1].guides.cells)
    assert np.abs(copy.medium.exemplars[-1].texture.astype(int) - style.medium.exemplars[-1].texture).mean() < 1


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
        lambda arrays: arrays.update({"0/cells": np.full_like(arrays["0/cells"], -1)}),
        lambda arrays: arrays.update(pens=arrays["pens"] * 100),
        lambda arrays: arrays.update(modelling=arrays["modelling"] * np.nan),
    ],
)
@pytest.mark.parametrize("original", [VERSION_1, find_style("cel")], ids=["version 1", "compact"])
def test_parts_that_do_not_fit_are_refused(tmp_path, change, original):
    with pytest.raises(StyleError, match="damaged"):
        load_style(rewritten(tmp_path / "odd", change, original))


def test_a_jpeg_in_several_scans_is_refused(tmp_path):
    path = rewritten(tmp_path / "odd", lambda arrays: arrays.update({"0/texture": np.tile(arrays["0/texture"], 2)}))
    with pytest.raises(StyleError, match="damaged"):
        load_style(path)


def test_a_newer_file_says_to_upgrade(tmp_path):
    path = rewritten(
        tmp_path / "new", lambda arrays: arrays.update(header=np.array(json.dumps({"kind": "style", "version": 99})))
    )
    with pytest.raises(StyleError, match="newer"):
        load_style(path)


def test_a_file_that_is_huge_when_unpacked_is_refused_unread(tmp_path):
    with zipfile.ZipFile(tmp_path / "huge", "w") as archive:
        archive.writestr("header.npy", b"")
        archive.infolist()[0].file_size = MOST_BYTES + 1
    with pytest.raises(StyleError, match="too large"):
        load_style(tmp_path / "huge")


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    style, path = load_style(find_style("cel")), tmp_path_factory.mktemp("style") / "small"
    save_style(replace(style, medium=replace(style.medium, exemplars=style.medium.exemplars[:1])), path)
    return path


def test_the_starter_styles_all_stay_open():
    opened = [open_style(name) for name in synthesis.style_names()]
    assert [open_style(name) for name in synthesis.style_names()] == opened


def test_a_heavy_drawing_closes_the_other_heavy_styles(monkeypatch):
    monkeypatch.setattr(pipeline, "HEAVY_SIZE", 64)
    ink, comic, line = map(open_style, ("ink", "comic", "line"))
    photo = synthesis.Analysis(skimage.data.astronaut())
    synthesis.draw(photo, "comic", 64)
    assert open_style("ink") is ink
    synthesis.draw(photo, "comic", 65)
    assert open_style("comic") is comic and open_style("line") is line
    assert open_style("ink") is not ink


def test_the_style_that_was_used_longest_ago_is_closed_when_memory_is_short(small, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "_open", {})
    monkeypatch.setattr(files, "MOST_OPEN_BYTES", 2 * load_style(small).for_drawing().nbytes)
    a, b, c = (shutil.copy(small, str(tmp_path / name)) for name in "abc")
    first, second, _, _ = map(open_style, (a, b, a, c))
    assert open_style(a) is first
    assert open_style(b) is not second


@settings(max_examples=80, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.integers(-1500, 3000), st.integers(0, 255)), min_size=1, max_size=6))
def test_damaged_bytes_give_our_error_or_the_same_style(small, changes):
    data = bytearray(small.read_bytes())
    for place, value in changes:
        data[place] = value
    small.with_name("damaged").write_bytes(data)
    try:
        style = load_style(small.with_name("damaged"))
    except StyleError:
        return
    assert np.array_equal(style.medium.exemplars[0].texture, load_style(small).medium.exemplars[0].texture)
