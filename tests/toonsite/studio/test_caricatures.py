"""The sliders of a face's traits, and small bodies."""

import re

import pytest

from synthesis import Options
from synthesis.options import TRAITS
from tests.toonsite.studio.steps import ask, work

STEERED = {"caricature": 1, "tall-hair": 2, "big-ears": 1}


def sliders(client, drawing):
    page = client.get(f"/drawings/{drawing.id}/").text
    found = re.findall(r'type="range" name="([\w-]+)" value="([\d.]+)"', page)
    return {name: float(level) for name, level in found if name in TRAITS}


@pytest.mark.parametrize(
    ("asked", "drawn"),
    [
        (STEERED, Options("toon", caricature=1, traits={"tall-hair": 2})),
        (STEERED | {"caricature": 0}, Options("toon")),
        (STEERED | {"variant": 2}, Options("toon", caricature=1, variant=2)),
        (STEERED | {"face": 2, "traits_of": 1}, Options("toon", caricature=1, face=2)),
        ({"body": "waving"}, Options("toon", body="waving")),
        ({"body": "waving", "style": "photo"}, Options("photo")),
    ],
)
def test_only_what_applies_reaches_the_job(owner, done, asked, drawn):
    assert ask(owner, done, **asked).engine_options == drawn


@pytest.mark.parametrize("asked", [{"tall-hair": 2.1}, {"tall-hair": "nan"}, {"tall-hair": "x"}, {"body": "flying"}])
def test_a_bad_level_or_pose_is_refused(owner, done, asked):
    owner.post(f"/photos/{done.photo_id}/draw", {"caricature": 1} | asked)
    assert list(done.photo.drawings.all()) == [done]


def test_the_page_names_the_traits_and_keeps_their_levels(owner, drawn):
    assert sliders(owner, drawn) == {}
    work()
    first, *others = usual = sliders(owner, drawn)
    assert len(usual) in (2, 3)
    steered = ask(owner, drawn, caricature=1, **{first: 0.3})
    assert sliders(owner, steered) == {first: 0.3} | dict.fromkeys(others, 1)
