import numpy as np
import pytest

import synthesis
from synthesis import Analysis, Options
from synthesis.pipeline import draft_of
from tests.synthesis.sitters import astronaut, two_people

pytestmark = pytest.mark.slow


def test_a_saved_analysis_gives_the_same_drawing_without_a_network(monkeypatch):
    first = Analysis(two_people())
    expected = [synthesis.draw(first, "draft", 256, face=face) for face in (None, 2)]
    for finder in ("find_faces", "find_largest_face", "crop_sitter"):
        monkeypatch.delattr(f"synthesis.analysis.{finder}")
    again = Analysis(two_people(), first.to_bytes())
    for face, picture in zip((None, 2), expected, strict=True):
        assert np.array_equal(synthesis.draw(again, "draft", 256, face=face), picture)


def test_kept_stages_do_not_leak_into_a_drawing_with_other_options():
    analysis = Analysis(astronaut())
    for choices in ({}, {"background": "photo"}, {"zoom": 1.5}, {"background": "#102030"}):
        fresh = synthesis.draw(astronaut(), "draft", 128, **choices)
        assert np.array_equal(synthesis.draw(analysis, "draft", 128, **choices), fresh)


def test_the_last_three_drafts_are_kept():
    analysis = Analysis(astronaut())
    first, second, _, _, _ = (draft_of(analysis, Options(zoom=zoom)) for zoom in (1, 1.1, 1.2, 1, 1.3))
    assert draft_of(analysis, Options(style="ink", size=512)) is first
    assert draft_of(analysis, Options(zoom=1.1)) is not second


def test_only_the_largest_faces_of_a_huge_crowd_are_drawn_as_faces(monkeypatch):
    monkeypatch.setattr("synthesis.scene.choice.MOST_FACES", 1)
    analysis = Analysis(two_people())
    for face in (1, 2):
        assert len(draft_of(analysis, Options(frame="original", face=face, caricature=1)).faces) == 1


def test_face_boxes_are_numbered_from_the_left():
    left, right = Analysis(two_people()).face_boxes()
    assert 0 < left[0] < left[2] < 0.5 < right[0] < right[2] < 1


@pytest.mark.parametrize("turn", [0, 20, -35])
def test_framing_by_hand_moves_zooms_and_turns_the_face(turn):
    def face_in(**choices):
        return Analysis(synthesis.framed_photo(astronaut(), size=400, **choices)).faces[0]

    usual, zoomed = face_in(), face_in(zoom=0.8, turn=turn)
    moved = face_in(zoom=0.8, turn=turn, move_x=0.1, move_y=-0.05)
    assert zoomed.size / usual.size == pytest.approx(0.8, abs=0.03)
    assert zoomed.roll - usual.roll == pytest.approx(turn, abs=2)
    assert moved.centre - zoomed.centre == pytest.approx([40, -20], abs=3)


def test_the_framed_photo_lies_under_the_drawing():
    choices = {"size": 400, "zoom": 1.3, "turn": 15, "move_x": 0.1}
    before, after = (
        Analysis(make(astronaut(), **choices)).faces[0] for make in (synthesis.framed_photo, synthesis.draw)
    )
    assert np.abs(before.points - after.points).mean() < 4


@pytest.mark.parametrize("choices", [{}, {"body": "waving"}, {"background": "photo"}, {"frame": "bust"}])
def test_a_slider_measures_nothing_again_and_gives_what_a_fresh_drawing_gives(choices, monkeypatch):
    analysis = Analysis(astronaut())
    expected = synthesis.draw(Analysis(astronaut()), "toon", 128, caricature=0.9, **choices)
    synthesis.draw(analysis, "toon", 128, caricature=0.8, **choices)
    monkeypatch.setattr("synthesis.sitter.description.measure_head", None)
    assert np.array_equal(synthesis.draw(analysis, "toon", 128, caricature=0.9, **choices), expected)
