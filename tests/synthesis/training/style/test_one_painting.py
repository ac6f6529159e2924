"""What one program-drawn painting passes on to another sitter, and what it keeps to itself."""

import cv2
import numpy as np
import pytest

import synthesis
from synthesis.face import landmarks as at
from synthesis.imaging.colour import to_lab
from synthesis.imaging.fields import disc_mask, polygon_mask
from synthesis.imaging.view import View
from synthesis.pipeline import draft_of
from synthesis.render.rasterising import area_coverage
from synthesis.styles.files import save_style
from tests.synthesis.sitters import astronaut, colour_at, her_face
from tests.synthesis.training.style.drawings import traced

pytestmark = pytest.mark.slow

OWN_FRAME = {"frame": "original", "background": "style"}
PAPER = (246, 243, 236)
OVER_LIP = [167, 393]  # landmarks
MOUSTACHE = [92, 165, 97, 2, 326, 391, 322, 269, 0, 39]


@pytest.fixture(scope="module")
def her():
    return synthesis.Analysis(astronaut())


@pytest.fixture
def learned(tmp_path):
    def learn(painting):
        save_style(synthesis.train_style([synthesis.Example("her", painting)]), tmp_path / "style")
        return str(tmp_path / "style")

    return learn


def on_paper(her, reach=np.inf):
    """A watercolour whose shoulders stop at this many face sizes from the chin."""
    draft, face = draft_of(her, synthesis.Options(**OWN_FRAME)), her_face()
    y, x = np.indices(astronaut().shape[:2]) - face.points[at.CHIN, ::-1, None, None]
    bare = area_coverage(draft.figure, draft.view, View.whole(astronaut())) < 128
    bare |= (y > -0.2 * face.size) & (np.hypot(x, y) > reach * face.size)
    return np.where(bare[..., None], np.array(PAPER, np.uint8), traced("watercolour"))


@pytest.mark.parametrize(("reach", "is_loose"), [(0.55, True), (np.inf, False)])
def test_the_foot_is_bare_paper_only_if_the_artist_leaves_it_so(her, learned, reach, is_loose):
    drawing = synthesis.draw(her, learned(on_paper(her, reach)), 512)
    painted = np.abs(drawing.astype(int) - PAPER).max(axis=2) > 30
    assert (painted[-2].mean() < 0.1) == is_loose
    assert painted[200:300, 200:300].mean() > 0.5


def test_the_examples_grey_moustache_is_not_passed_on(her, learned):
    painting, points = traced("paint").copy(), her_face().points
    painting[polygon_mask(painting.shape, points[MOUSTACHE]) > 0] = 135
    drawing = synthesis.draw(her, learned(painting), 768, **OWN_FRAME)
    given, drawn, cheek = (
        np.hypot(*colour_at(picture, points[where], 3)[1:])
        for picture, where in ((painting, OVER_LIP), (drawing, OVER_LIP), (drawing, list(at.CHEEKS)))
    )
    assert given < 0.3 * cheek
    assert drawn > 0.65 * cheek


def in_two_chalks(her):
    """Blue-black and white, on a brown paper."""
    levels = cv2.cvtColor(traced("paint"), cv2.COLOR_RGB2GRAY)
    levels[(on_paper(her) == PAPER).all(axis=2)] = 130
    chalks = np.array([(25, 30, 45), (160, 125, 85), (240, 228, 205)])
    return np.dstack([np.interp(levels, (20, 130, 235), channel) for channel in chalks.T]).astype(np.uint8)


def test_two_chalks_give_their_own_colours_and_keep_their_tones(her, learned):
    painting = in_two_chalks(her)
    drawing = synthesis.draw(her, learned(painting), 768, **OWN_FRAME)
    theirs, ours = (to_lab(each[::24, ::24]).reshape(-1, 3) for each in (painting, drawing))
    assert np.percentile(np.linalg.norm(ours[:, None] - theirs, axis=2).min(axis=1), 98) < 6
    assert colour_at(drawing, her_face().points[list(at.CHEEKS)], 8)[0] > to_lab(drawing[5, 5])[0] + 8


def test_eyes_that_are_lost_in_shadow_are_not_passed_on(her, learned):
    painting = cv2.cvtColor(cv2.cvtColor(traced("pencil"), cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    irises = her_face().points[[eye.iris_centre for eye in at.EYES]]
    sockets = disc_mask(painting.shape, irises, 0.1 * her_face().size) > 0
    painting[sockets] = 70 + painting[sockets] // 4
    drawing = synthesis.draw(her, learned(painting), 768, **OWN_FRAME)
    eyes = polygon_mask(drawing.shape, *(her_face().points[eye.outline] for eye in at.EYES)) > 0
    assert np.ptp(np.percentile(drawing[eyes, 1], (5, 95))) > 100
