from functools import partial

import pytest

from tests.toonsite.studio.steps import picture_in, pretend_to_draw, work
from toonsite.curation import starters
from toonsite.curation.models import Collection, Version
from toonsite.studio.models import Rendition


@pytest.fixture
def upload(upload):
    """In a style that has examples."""
    return partial(upload, style="comic")


def explain(client, drawing, **point):
    return client.get(f"/drawings/{drawing.id}/how", point)


def test_a_point_shows_its_patches_until_the_curator_forbids_it(owner, drawn):
    assert "Looking through" in explain(owner, drawn, x=50, y=45).text
    work()
    patches = explain(owner, drawn, x=50, y=45).context["patches"]
    assert 0 < sum(patch.share for patch in patches) <= 100.01
    strip = Rendition.objects.get().url
    assert picture_in(owner.get(strip)).size == (256 * len(patches), 256)

    starters.create_starter_rows()
    Version.objects.update(shows_examples=False)
    assert "not on show" in explain(owner, drawn, x=50, y=45).text
    assert owner.get(strip).status_code == 404


def test_a_newer_version_does_not_explain_an_older_picture(owner, done, monkeypatch):
    monkeypatch.setattr(starters, "starter_key", lambda kind, name: "another version")
    assert "has changed" in explain(owner, done).text
    assert not Rendition.objects.exists()


def test_a_designed_style_has_no_patches_to_look_for(owner, done):
    assert "no example went into it" in explain(owner, pretend_to_draw(owner, done, style="clay")).text
    assert not Rendition.objects.exists()


def test_a_cartoonists_style_shows_the_part_behind_a_feature(owner, upload, portrait_file):
    with portrait_file.open("rb") as file:
        drawing = upload(file, style="flat")

    def explained(x, y):
        explain(owner, drawing, x=x, y=y)
        work()
        return explain(owner, drawing, x=x, y=y)

    work()
    down_the_face = [explained(50, y) for y in range(46, 74, 4)]
    assert any("<strong>The mouth</strong> came from this drawing" in page.text for page in down_the_face)
    assert all(len(page.context["patches"]) <= 1 and "<meter" not in page.text for page in down_the_face)
    assert "Nothing was cut out for this point" in explained(1, 1).text


def test_only_the_last_point_waits_in_the_queue(owner, done):
    for x in (10, 20, 30):
        explain(owner, done, x=x, y=0)
    assert Rendition.objects.get().point == [30, 0]


def test_a_point_outside_the_picture_is_refused(owner, done):
    assert explain(owner, done, x=101).status_code == 400


def test_the_examples_faces_go_with_their_version(owner, drawn):
    explain(owner, drawn, x=50, y=45)
    work()
    strip = Rendition.objects.get().file
    starters.create_starter_rows()
    Collection.objects.update(live=None)
    Version.objects.filter(starter="ink").delete()
    assert strip.storage.exists(strip.name)
    Version.objects.filter(starter="comic").delete()
    assert not strip.storage.exists(strip.name)
