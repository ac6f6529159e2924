import numpy as np
import pytest
from PIL import Image

import synthesis
from toonsite.photos.decoding import read_photo

pytestmark = pytest.mark.slow


def test_an_expression_reaches_the_engine(toonsite, tmp_path, portrait_file):
    options = ["--style", "toon", "--size", "128", "--expression", "wink"]
    assert toonsite("draw", portrait_file, "--out", ".", *options).returncode == 0
    drawn = synthesis.draw(read_photo(portrait_file), "toon", 128, expression="wink")
    assert np.array_equal(Image.open(tmp_path / "astronaut.png"), drawn)


def test_a_style_that_cannot_show_it_says_so_once(toonsite, tmp_path, portrait_file, faceless_file):
    result = toonsite("draw", portrait_file, faceless_file, "--out", "out", "--style", "ink", "--expression", "wink")
    [line] = result.stderr.splitlines()
    assert "--shapes toon" in line
    assert result.returncode == 2
    assert not list(tmp_path.rglob("*.png"))
