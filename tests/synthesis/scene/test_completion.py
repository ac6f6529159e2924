import cv2
import numpy as np
import pytest

import synthesis
from benchmarks.framing import is_crown_cut
from synthesis import Analysis, Options
from synthesis.face.landmarks import CHIN
from synthesis.imaging.colour import to_lab
from synthesis.imaging.view import View
from synthesis.pipeline import scene_of
from synthesis.scene.completion.arms import without_neighbours_arms
from synthesis.scene.completion.cuts import cuts
from synthesis.scene.completion.grids import part_of
from synthesis.sitter.crop import crop_sitter
from tests.synthesis.sitters import astronaut, colour_at, difference, her_face, hopper, two_people

LEFT, TOP = 200, 120


@pytest.fixture(scope="module")
def close_up():
    """The photo cuts her hair and both her shoulders."""
    return Analysis(astronaut()[TOP:620, LEFT:580])


def figure_of(photo, **choices):
    return synthesis.draw(photo, "draft", 200, background="transparent", **choices)[..., 3] > 127


def in_scene(scene, mask, x, y):
    column, row = (scene.view.matrix @ (x, y, 1)).astype(int)
    return mask[row, column]


@pytest.mark.parametrize("turns", range(4))
def test_a_cut_disc_is_closed_as_a_disc(turns):
    y, x = np.indices((200, 300))
    [cut] = cuts(np.ascontiguousarray(np.rot90(np.hypot(x - 150, y - 50) < 100, turns)), 200)
    centre = [(150, 50), (50, 149), (149, 149), (149, 150)][turns]
    arc = cut.arc(deepest=100)
    assert np.abs(np.linalg.norm(arc - centre, axis=1) - 100).max() < 12
    assert np.linalg.norm(arc[20] - cut.points.mean(axis=0)) > 35


def test_a_cut_crown_is_closed_with_her_own_hair_about_where_it_was(close_up):
    [cut], [whole] = (scene_of(each, Options()).sitters for each in (close_up, Analysis(astronaut())))

    def crown(sitter):
        return sitter.view.top + (sitter.person.max(axis=1) > 0.5).argmax() / sitter.view.scale

    assert crown(cut) + TOP == pytest.approx(crown(whole), abs=0.12 * her_face().size)
    above = np.s_[: part_of(cut.view, View.whole(close_up.picture).box)[0].start]
    added = cut.person[above] > 0.5
    assert cut.hair[above][added].mean() > 0.9
    colours = to_lab(cut.image[above][added].mean(axis=0)), to_lab(whole.image[whole.hair > 0.9].mean(axis=0))
    assert np.linalg.norm(np.subtract(*colours)) < 15


def test_a_cut_hat_is_closed_as_a_hat():
    photo = hopper()[75:]
    [sitter] = scene_of(Analysis(photo), Options()).sitters
    above = np.s_[: part_of(sitter.view, View.whole(photo).box)[0].start]
    added = sitter.person[above] > 0.5
    assert added.sum() > 2000
    assert np.maximum(sitter.hair, sitter.skin)[above][added].mean() < 0.3


@pytest.mark.parametrize(
    "choices",
    [{"zoom": 0.5}, {"zoom": 0.5, "move_y": -0.2, "turn": 15}, {"frame": "bust"}, {"frame": "original", "zoom": 0.5}],
)
def test_shoulders_reach_the_foot_of_the_picture(close_up, choices):
    figure, scene = figure_of(close_up, **choices), scene_of(close_up, Options(background="transparent", **choices))
    face = scene.faces[0].size / np.ptp(scene.viewport.level.box[::2])
    assert 1.7 * face < figure[-1].mean() < 3.2 * face
    assert cv2.connectedComponents(figure.view(np.uint8))[0] == 2


def test_clothes_go_on_in_their_own_colour():
    photo = hopper()[:440]
    scene = scene_of(Analysis(photo), Options(zoom=0.6))
    assert in_scene(scene, scene.figure, 130, 530) == 1
    assert in_scene(scene, scene.photographed, 130, 530) == 0
    assert in_scene(scene, scene.photographed, 260, 250) == 1
    assert np.linalg.norm(to_lab(in_scene(scene, scene.image, 130, 530)) - colour_at(photo, (130, 420), 15)) < 12


def test_a_photo_that_ends_at_the_chin_gets_a_neck_and_a_top():
    chin = her_face().points[CHIN]
    scene = scene_of(Analysis(astronaut()[: int(chin[1]) - 10]), Options(frame="bust"))
    [sitter] = scene.sitters
    neck, chest = (np.add(sitter.face.points[CHIN, ::-1], (drop, 0)).astype(int) for drop in (35, 115))
    assert (sitter.person[*neck], sitter.skin[*neck].round()) == (1, 1)
    assert (sitter.person[*chest], sitter.skin[*chest]) == (1, 0)


def test_a_face_that_is_cut_at_the_side_gets_its_other_half():
    figure = figure_of(astronaut()[:, int(her_face().centre[0] - 0.28 * her_face().size) :], frame="bust")
    assert (figure == figure_of(astronaut(), frame="bust"))[:140].mean() > 0.9
    assert figure[-1, 30:170].all()


def test_everyone_in_a_group_is_completed():
    photo = two_people()[TOP:700]
    drawing = synthesis.draw(photo, "draft", 400, face="all", zoom=0.6, background="transparent")
    assert not is_crown_cut(drawing)
    for outline in synthesis.heads(photo, "draft", face="all", zoom=0.6):
        x, y = (400 * np.mean(outline, axis=0)).astype(int)
        assert drawing[y:, x, 3].min() == 255


@pytest.mark.parametrize(("margins", "level"), [((60, 110, 60, 60), 245), ((0, 0, 250, 250), 0), ((90, 90, 0, 0), 0)])
@pytest.mark.parametrize("caricature", [0, 1.5])
def test_a_border_is_the_photos_edge(close_up, margins, level, caricature):
    framed = cv2.copyMakeBorder(close_up.picture, *margins, cv2.BORDER_CONSTANT, value=(level,) * 3)
    # Her hair and her nose stand out about equally, so either may be chosen.
    choices = {"zoom": 0.7, "caricature": caricature, "traits": {"big-hair": 1, "strong-nose": 0} if caricature else {}}
    drawings = [synthesis.draw(each, "draft", 64, **choices) for each in (framed, close_up)]
    assert difference(*drawings) < 10


def test_the_photo_style_shows_nothing_that_was_made_up(close_up):
    choices = {"background": "transparent", "zoom": 0.6}
    opacity = synthesis.draw(close_up, "photo", 200, **choices)[..., 3]
    frame = scene_of(close_up, Options("photo", **choices)).frame.with_longest_side(200)
    in_photo = cv2.dilate(frame.take(np.ones(close_up.picture.shape[:2], np.uint8), outside=0), np.ones((5, 5)))
    assert opacity.max() == 255
    assert not opacity[in_photo == 0].any()


def test_a_shoulder_behind_a_neighbour_is_put_back():
    face, photo = her_face(), np.pad(astronaut(), ((0, 232), (0, 232), (0, 0)), "edge")
    photo[560:, 470:810] = cv2.resize(hopper()[20:380, 120:400], (340, 440))
    scene = scene_of(Analysis(photo), Options(face=1, frame="bust"))
    assert len(scene.others) == 1
    assert in_scene(scene, scene.figure, *face.centre + np.array([0.6, 1.05]) * face.size) == 1


@pytest.mark.parametrize("has_neighbour", [True, False])
def test_a_neighbours_hand_on_the_shoulder_is_painted_out(has_neighbour):
    sitter = crop_sitter(astronaut(), her_face(), [])
    hand = tuple((sitter.face.centre + np.array([-0.45, 0.92]) * sitter.face.size).astype(int).tolist())
    cloth = colour_at(sitter.image, hand, 24)
    cv2.circle(sitter.image, hand, 32, (215, 160, 135), -1)
    cv2.circle(sitter.masks[2], hand, 32, 255, -1)
    neighbour = her_face().moved(np.array([[1, 0, 2.5 * her_face().size], [0, 1, 0]]))
    painted = without_neighbours_arms(sitter, [neighbour] * has_neighbour)
    assert painted.skin[hand[::-1]] == (not has_neighbour)
    assert painted.person[hand[::-1]] == 1
    assert (np.linalg.norm(colour_at(painted.image, hand, 24) - cloth) < 25) == has_neighbour
    assert np.array_equal(
        painted.image[: int(sitter.face.points[CHIN, 1])], sitter.image[: int(sitter.face.points[CHIN, 1])]
    )
