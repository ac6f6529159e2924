"""Choosing an expression."""

import pytest

import synthesis
from synthesis import Options
from tests.toonsite.studio.steps import ask, pretend_to_draw
from toonsite.curation import starters
from toonsite.curation.models import Version
from toonsite.studio.catalogue import Catalogue
from toonsite.studio.models import Drawing, RenditionKind


@pytest.mark.parametrize(
    ("asked", "drawn"),
    [
        ({"style": "toon", "expression": "wink"}, Options("toon", expression="wink")),
        ({"style": "doodle", "shapes": "traced", "expression": "cry"}, Options("doodle", expression="cry")),
        ({"style": "ink", "shapes": "clay", "expression": "sad"}, Options("ink", shapes="clay", expression="sad")),
        ({"style": "ink", "shapes": "traced", "expression": "smile"}, Options("ink", expression="smile")),
        ({"style": "ink", "shapes": "traced", "expression": "wink"}, Options("ink")),
        ({"style": "photo", "shapes": "toon", "expression": "smile"}, Options("photo")),
    ],
)
def test_only_one_that_the_style_can_show_reaches_the_job(owner, done, asked, drawn):
    assert ask(owner, done, **asked).engine_options == drawn


def test_a_style_that_works_from_pixels_is_given_none(owner, done):
    starters.create_starter_rows()
    Version.objects.filter(starter="ink").update(starter="", method="classic")
    assert ask(owner, done, style="ink", expression="smile").engine_options == Options("ink")


def test_an_unknown_one_is_refused(owner, done):
    answer = owner.post(f"/photos/{done.photo_id}/draw", {"style": "toon", "expression": "smug"}, follow=True)
    assert "Expression: Select a valid choice" in answer.text
    assert Drawing.objects.count() == 1


@pytest.mark.parametrize("style", ["cel", "toon", "line", "photo"])
def test_the_studio_offers_what_the_engine_can_show(db, style):
    assert list(Catalogue().expressions_of(Options(style))) == synthesis.expression_names(style)


def test_each_is_a_drawing_of_its_own_and_they_share_a_before(owner, done):
    drawings = [pretend_to_draw(owner, done, style="toon", expression=name) for name in ("laugh", "sad")]
    for drawing in drawings:
        owner.get(f"/drawings/{drawing.id}/")
    assert set(drawings) <= set(Drawing.objects.listed())
    assert done.photo.renditions.filter(kind=RenditionKind.BEFORE).count() == 1
