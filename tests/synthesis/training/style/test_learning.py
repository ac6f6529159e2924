import cv2
import numpy as np
import pytest

import synthesis
from synthesis.medium.medium import PLAIN
from synthesis.render.marks import Line
from synthesis.styles.files import save_style
from synthesis.training.methods import train_style
from tests.synthesis.sitters import astronaut, hopper

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def plain_drawing():
    return synthesis.draw(astronaut(), "draft", frame="original", background="style")


def trained(drawing):
    return train_style([synthesis.Example("her", drawing, astronaut())], "detailed")


def learned_from(drawing, folder):
    """Grace Hopper, in the style of one drawing of the astronaut."""
    save_style(trained(drawing), folder / "learned")
    return synthesis.draw(hopper(), str(folder / "learned"))


@pytest.mark.parametrize("axis", [0, 1])
def test_the_texture_comes_from_the_examples(plain_drawing, tmp_path, axis):
    stripes = 0.8 + 0.2 * np.sin(np.indices(plain_drawing.shape)[axis] * 0.6)
    face = learned_from((plain_drawing * stripes).astype(np.uint8), tmp_path)[400:700, 380:640, 0].astype(int)
    across, along = (np.median(np.abs(np.diff(face, axis=direction))) for direction in (axis, 1 - axis))
    assert across > max(5, 4 * along)


def test_grey_examples_give_a_grey_style_that_can_still_take_the_sitters_colours(plain_drawing, tmp_path):
    grey = cv2.cvtColor(cv2.cvtColor(plain_drawing, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    assert np.ptp(learned_from(grey, tmp_path), axis=2).max() < 8
    coloured = synthesis.draw(hopper(), str(tmp_path / "learned"), colours="own")
    assert np.ptp(coloured[450:600, 450:570], axis=2).mean() > 25


def test_the_pens_and_the_backdrop_are_recovered(plain_drawing):
    style = trained(plain_drawing)
    assert style.medium.pens[:, 0].tolist() == PLAIN.pens[:, 0].tolist()
    assert np.abs(style.medium.pens[Line.OUTLINE, 3:] - PLAIN.pens[Line.OUTLINE, 3:]).max() < 8
    assert style.medium.backdrop.min() > 250
    assert style.medium.bleed == 0


def test_soft_examples_give_colours_that_run(plain_drawing):
    medium = trained(cv2.GaussianBlur(plain_drawing, (0, 0), 4)).medium
    assert medium.bleed > 0 or medium.modelling[:, 0].min() > 0.1


def test_no_examples_is_an_error():
    with pytest.raises(synthesis.StyleError, match="at least one"):
        train_style([])
