import cv2
import numpy as np
import pytest

import synthesis
from synthesis.face.detection import find_largest_face
from synthesis.guided.detailed.guides import SHUNNED, make_guides
from synthesis.guided.detailed.library import PATCH, STEP
from synthesis.guided.detailed.matching import match
from synthesis.imaging.fields import blur, disc_mask, sample
from synthesis.pipeline import draft_of
from synthesis.styles.files import save_style
from synthesis.training.style import selection
from tests.synthesis.sitters import astronaut, cheeks, hopper, recoloured
from tests.synthesis.training.style.drawings import freehand, traced

pytestmark = pytest.mark.slow

LOW_CHEEK, MID_CHIN = 187, 199  # landmarks


@pytest.fixture(scope="module")
def example():
    """A small sketch, cut off below the chin, that leaves the skin as bare paper."""
    sketch = cv2.convertScaleAbs(cv2.cvtColor(traced("pencil"), cv2.COLOR_RGB2GRAY), alpha=1.25)
    small = cv2.resize(freehand(sketch)[:600], None, fx=0.45, fy=0.45, interpolation=cv2.INTER_AREA)
    return synthesis.Example("her", cv2.cvtColor(small, cv2.COLOR_GRAY2RGB), astronaut())


@pytest.fixture(scope="module")
def style(example):
    return synthesis.train_style([example])


def test_a_small_sketch_is_kept_small_and_gets_modelling(style):
    assert style.medium.exemplars[0].texture.shape == (512, 512, 3)
    assert style.medium.modelling.any()


def test_someone_as_pale_is_left_as_paper_and_someone_darker_is_drawn_darker(style, tmp_path):
    save_style(style, tmp_path / "style")
    pale, dark = (
        cheeks(synthesis.draw(photo, str(tmp_path / "style"), 768, frame="original", background="style"))[0]
        for photo in (astronaut(), recoloured("skin", (34, 14, 18)))
    )
    assert pale > 88
    assert 35 < dark < pale - 15


def test_no_patch_comes_from_beyond_the_drawing(style):
    outside = style.medium.exemplars[0].guides.cells[..., SHUNNED] > 1
    assert outside.mean() > 0.1
    guides = make_guides(draft_of(synthesis.Analysis(hopper()), synthesis.Options()))
    _, top, left = match(guides, style.for_drawing().medium.library, 2).choices[:, :, 0].reshape(-1, 3).T
    for down, across in ((0, 0), (PATCH - 1, PATCH - 1), (STEP, STEP)):
        assert not outside[(top + down) // 2, (left + across) // 2].any()


def test_a_large_set_keeps_its_most_varied_textures(example, monkeypatch):
    monkeypatch.setattr(selection, "MOST_EXEMPLARS", 0.5)
    darker = synthesis.Example("darker", example.drawing // 2, example.photo)
    style = synthesis.train_style([example, synthesis.Example("again", example.drawing, example.photo), darker])
    assert style.names == ["her", "again", "darker"]
    assert {exemplar.name for exemplar in style.medium.exemplars} == {"her", "darker"}


def test_a_mark_that_the_artist_makes_on_a_cheek_is_drawn_on_a_new_face(tmp_path):
    sketch = cv2.cvtColor(cv2.cvtColor(traced("pencil"), cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    face = find_largest_face(sketch)
    cheek = disc_mask(sketch.shape, face.points[[LOW_CHEEK]], 0.09 * face.size) > 0
    sketch[cheek & (np.indices(cheek.shape)[1] % 6 < 2)] //= 4
    save_style(synthesis.train_style([synthesis.Example("her", freehand(sketch), astronaut())]), tmp_path / "style")

    drawing = synthesis.draw(hopper(), str(tmp_path / "style"))
    across = np.abs(cv2.Sobel(drawing[..., 1], cv2.CV_32F, 1, 0))
    hatched, other = sample(blur(across, 8), find_largest_face(drawing).points[[LOW_CHEEK, MID_CHIN]])
    assert hatched > 2 * other
