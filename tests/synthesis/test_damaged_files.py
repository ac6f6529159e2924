"""Style and artist files from outside, through `synthesis.draw`."""

import json
import tracemalloc
import uuid
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import synthesis
from benchmarks.swelling_files import ARTISTS, STYLES
from synthesis import StyleError
from synthesis.caricature.catalogue import find_artist
from synthesis.caricature.files import load_artist
from synthesis.guided.aligned.settings import ClassicSettings
from synthesis.styles.catalogue import find_style
from synthesis.styles.files import load_style, save_style
from synthesis.training.style.aligned import train_aligned
from tests.damage import damaged, seeded
from tests.synthesis.paper_pairs import examples
from tests.synthesis.sitters import hopper

pytestmark = pytest.mark.slow

ARRAY_CHANGES = {
    "nothing": lambda values: values[..., :0],
    "a row less": lambda values: values[1:],
    "a column less": lambda values: values[..., 1:],
    "flat": np.ravel,
    "another axis": lambda values: values[None],
    "one number": lambda values: values.flat[0],
    "the other byte order": lambda values: values.astype(values.dtype.newbyteorder()),
    "by columns": np.asfortranarray,
    **{kind: lambda values, kind=kind: values.astype(kind) for kind in ("bool", "int64", "float16", "complex64", "U1")},
    **{
        f"all {to}": lambda values, to=to: (0 * values + np.float64(to)).astype(values.dtype)
        for to in (0, -1, 255, 999, "nan")
    },
    "negated": lambda values: -values,
    "50 times": lambda values: 50 * values,
}
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3), st.lists, max_leaves=3
)


@pytest.fixture(scope="module")
def sitter():
    return synthesis.Analysis(hopper())


@pytest.fixture(scope="module", params=["detailed", "classic", "cartoon", "artist"])
def file(request, tmp_path_factory):
    """A small, sound one, named after the option that takes it."""
    path = tmp_path_factory.mktemp(request.param) / ("artist" if request.param == "artist" else "style")
    if request.param == "artist":
        path.write_bytes(find_artist("autotoon").read_bytes())
    elif request.param == "cartoon":
        path.write_bytes(find_style("flat").read_bytes())
    elif request.param == "classic":
        save_style(train_aligned(examples()[:2], ClassicSettings(step=12), pytest.fail), path)
    else:
        style = load_style(find_style("pencil"))
        medium, habits = style.medium, style.medium.habits + np.float32(0.01)
        save_style(replace(style, medium=replace(medium, exemplars=medium.exemplars[:1], habits=habits)), path)
    return path


def assert_draws_or_is_refused(sitter, file, write):
    path = file.with_name(f"{uuid.uuid4()}.npz")  # An open file is remembered by its name.
    write(path)
    options = {"style": "photo", "caricature": 1} if file.name == "artist" else {}
    try:
        picture = synthesis.draw(sitter, size=64, quick=True, **{**options, file.name: str(path)})
    except StyleError as error:
        assert path.name in str(error) or "pairs" in str(error)
    else:
        assert (picture.dtype, picture.shape[::2]) == (np.uint8, (64, 3))
    finally:
        path.unlink()


@seeded(60)
@given(st.data())
def test_damaged_bytes(sitter, file, data):
    content = data.draw(damaged(file.read_bytes()))
    assert_draws_or_is_refused(sitter, file, lambda path: path.write_bytes(content))


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@seeded(60)
@given(st.data())
def test_a_changed_array(sitter, file, data):
    arrays = dict(np.load(file))
    name = data.draw(st.sampled_from(sorted(arrays.keys() - {"header"})))
    arrays[name] = ARRAY_CHANGES[data.draw(st.sampled_from(list(ARRAY_CHANGES)))](np.atleast_1d(arrays[name]))
    assert_draws_or_is_refused(sitter, file, lambda path: np.savez(path, **arrays))


@pytest.mark.filterwarnings("error::RuntimeWarning")
@seeded(40)
@given(st.data())
def test_a_changed_header(sitter, file, data):
    arrays = dict(np.load(file))
    header = json.loads(str(arrays["header"]))
    key = data.draw(st.sampled_from([*header, *header["settings"]]))
    (header if key in header else header["settings"])[key] = data.draw(VALUES)
    arrays["header"] = np.array(json.dumps(header))
    assert_draws_or_is_refused(sitter, file, lambda path: np.savez(path, **arrays))


@pytest.mark.parametrize("name", [*STYLES, *ARTISTS])
def test_a_file_that_swells_is_refused_unread(tmp_path, name):
    (tmp_path / "file").write_bytes((STYLES | ARTISTS)[name]())
    tracemalloc.start()
    try:
        with pytest.raises(StyleError):
            (load_style if name in STYLES else load_artist)(tmp_path / "file")
        assert tracemalloc.get_traced_memory()[1] < 10**6
    finally:
        tracemalloc.stop()
