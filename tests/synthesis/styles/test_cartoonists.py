"""Drawing in the starters that were learned from illustrators."""

from itertools import combinations

import numpy as np
import pytest

import synthesis
from synthesis.imaging.colour import to_lab
from tests.synthesis.sitters import astronaut, difference, hopper, recoloured, two_people

STYLES = ["line", "doodle", "flat"]
IN_COLOUR = STYLES[1:]
GREEN = "#2f9e44"
each_style = pytest.mark.parametrize("style", STYLES)


@pytest.fixture(scope="module")
def her():
    return synthesis.Analysis(astronaut())


def skin(drawing):
    """The commonest colour in the middle of the face."""
    colours, counts = np.unique(drawing[110:160, 110:160].reshape(-1, 3), axis=0, return_counts=True)
    return to_lab(colours[counts.argmax()])


def parts_shown(photo, style):
    points = [(x, y) for x in np.linspace(0.38, 0.62, 7) for y in np.linspace(0.35, 0.7, 9)]
    return {each.part: each for point in points for each in synthesis.explain(photo, point, style)}


@each_style
def test_a_starter_is_small(style):
    assert synthesis.find_style(style).stat().st_size < 300_000


@each_style
def test_dark_skin_stays_dark_and_pale_skin_pale(her, style):
    pale, dark = (skin(synthesis.draw(photo, style, 256))[0] for photo in (her, recoloured("skin", (36, 13, 18))))
    # In one ink, the lines must still show on it.
    assert pale > 68 and 28 < dark < (68 if style == "line" else 46)


def test_one_ink_is_kept_until_the_sitter_s_colours_are_asked_for(her):
    def colourfulness(**options):
        return np.abs(to_lab(synthesis.draw(her, "line", 128, background="#ffffff", **options))[..., 1:]).max()

    assert colourfulness() < 4 and colourfulness(colours="own") > 15


@pytest.mark.parametrize("style", IN_COLOUR)
@pytest.mark.parametrize("thing", ["hair", "clothes"])
def test_corrections_apply(her, style, thing):
    def green(**options):
        return (to_lab(synthesis.draw(her, style, 128, background="#ffffff", **options))[..., 1] < -25).sum()

    assert green(**{thing: GREEN}) > green() + 400


@each_style
def test_glasses_are_drawn_until_they_are_left_out(style):
    analysis = synthesis.Analysis(hopper())
    worn, bare = (synthesis.draw(analysis, style, 256, without=without) for without in ((), "glasses"))
    rows = np.nonzero(np.abs(worn.astype(int) - bare).max(axis=2) > 50)[0]
    assert len(rows) > 150 and np.ptp(np.percentile(rows, [10, 90])) < 45


@each_style
def test_two_sitters_get_different_faces(her, style):
    hers, his = (synthesis.draw(photo, style, 256, without="glasses", skin="#d9a988") for photo in (her, hopper()))
    assert difference(hers[100:180, 90:170], his[100:180, 90:170]) > 10


@each_style
@pytest.mark.parametrize("options", [{}, {"frame": "bust"}, {"caricature": 2}])
def test_the_head_is_whole(her, style, options):
    opacity = synthesis.draw(her, style, 128, background="transparent", **options)[..., 3]
    assert not opacity[0].any() and not opacity[:80, [0, -1]].any()
    assert (opacity[45:80, 55:75] == 255).all()


def test_a_turn_by_hand_is_kept_in_full(her):
    def slant(turn):
        """Of the line from the middle of the hair to that of the skin."""
        lab = to_lab(synthesis.draw(her, "flat", 128, background="#0000ff", hair=GREEN, skin="#d9a988", turn=turn))
        hair, bare = (np.argwhere(where).mean(axis=0) for where in (lab[..., 1] < -25, np.abs(lab[..., 1] - 14) < 5))
        return np.degrees(np.arctan2(*(bare - hair)))

    assert abs(slant(20) - slant(0)) == pytest.approx(20, abs=4)


@each_style
@pytest.mark.parametrize("frame", ["portrait", "original"])
def test_everyone_in_a_group_is_redrawn(style, frame):
    photo = synthesis.Analysis(two_people())
    own, traced = (
        synthesis.draw(photo, style, 256, shapes=shapes, frame=frame, face="all") for shapes in (None, "traced")
    )
    for head in synthesis.heads(photo, frame=frame, face="all"):
        x, y = (np.mean(head, axis=0) * own.shape[1::-1]).astype(int)
        assert difference(own[y - 12 : y + 12, x - 12 : x + 12], traced[y - 12 : y + 12, x - 12 : x + 12]) > 6


def test_a_cartoonist_s_shapes_go_with_another_medium(her):
    pictures = [synthesis.draw(her, "watercolour", 128, shapes=shapes) for shapes in ("traced", *STYLES)]
    assert min(difference(*pair) for pair in combinations(pictures, 2)) > 5
    assert max(difference(picture[:8, :8], pictures[0][:8, :8]) for picture in pictures) < 12


@pytest.mark.slow
def test_each_feature_leads_to_the_part_that_it_came_from(her):
    shown = parts_shown(her, "flat")
    assert shown.keys() >= {"eyes", "brows", "nose", "mouth"}
    assert shown["brows"].box[1] < shown["eyes"].box[1] < shown["mouth"].box[1]
    assert synthesis.explain(her, (0.03, 0.03), "flat") == []
