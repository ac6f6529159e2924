"""Shapes and backdrops."""

import re

import pytest

from synthesis import Options, backdrop_names
from tests.people import logged_in
from tests.toonsite.drawings import drawing_of
from tests.toonsite.gallery.steps import share
from tests.toonsite.studio.steps import ask, pretend_to_draw
from toonsite.curation import starters
from toonsite.curation.models import Collection, Version
from toonsite.studio.catalogue import Catalogue
from toonsite.studio.models import Drawing

FIRST, SECOND, *_ = backdrop_names("toon")


def values(page, name):
    return re.findall(rf'name="{name}" value="([^"]*)"', page)


@pytest.mark.parametrize(
    ("asked", "drawn"),
    [
        ({"style": "ink", "shapes": "clay"}, Options("ink", shapes="clay")),
        ({"style": "ink", "shapes": "traced"}, Options("ink")),
        ({"style": "anime", "shapes": "clay"}, Options("anime")),
        ({"style": "photo", "shapes": "clay"}, Options("photo")),
        ({"backdrop": SECOND}, Options("toon", backdrop=SECOND)),
        ({"backdrop": FIRST}, Options("toon")),
        ({"backdrop": SECOND, "style": "ink"}, Options("ink")),
        ({"backdrop": SECOND, "frame": "original"}, Options("toon", frame="original")),
    ],
)
def test_only_what_applies_reaches_the_job(owner, done, asked, drawn):
    assert ask(owner, done, **asked).engine_options == drawn


def test_a_style_that_works_from_pixels_is_given_no_shapes(owner, done):
    starters.create_starter_rows()
    Version.objects.filter(starter="ink").update(starter="", method="classic")
    assert ask(owner, done, style="ink", shapes="toon").engine_options == Options("ink")


def test_each_style_is_offered_its_own_backdrops(owner, done):
    for style in ("toon", "clay", "ink"):
        page = owner.get(f"/drawings/{ask(owner, done, style=style).id}/").text
        assert values(page, "backdrop") == backdrop_names(style)
        assert values(page, "shapes") == ["traced", "toon", "anime", "clay", "line", "doodle", "flat"]


def test_other_shapes_make_another_drawing_and_another_backdrop_does_not(owner, done):
    drawings = [
        pretend_to_draw(owner, done, **each)
        for each in ({"backdrop": SECOND}, {"style": "ink"}, {"style": "ink", "shapes": "toon"})
    ]
    assert list(Drawing.objects.listed()) == drawings


def test_new_shapes_from_an_upgrade_are_drawn_anew(owner, done, monkeypatch):
    drawing, key = pretend_to_draw(owner, done, style="ink", shapes="toon"), starters.starter_key
    monkeypatch.setattr(starters, "starter_key", lambda kind, name: "newer" if name == "toon" else key(kind, name))
    assert not drawing.is_current(Catalogue())


def test_a_retired_styles_shapes_go_with_it(owner, done):
    drawing = pretend_to_draw(owner, done, style="ink", shapes="anime")
    starters.create_starter_rows()
    Collection.objects.filter(slug="anime").update(live=None)
    page = owner.get(f"/drawings/{drawing.id}/").text
    assert "shapes have been retired" in page
    assert values(page, "shapes") == ["traced", "toon", "clay", "line", "doodle", "flat"]
    assert "no longer offered" in owner.post(f"/photos/{done.photo_id}/draw", drawing.options).text


def test_a_shared_drawing_leads_to_its_shapes(stored_files, client):
    ada = logged_in("ada")
    link = share(ada, pretend_to_draw(ada, drawing_of(ada), style="ink", shapes="toon"), "link")
    query = client.get(link.get_absolute_url()).context["same_style"]
    assert query == "style=ink&shapes=toon"
    assert values(client.get(f"/?{query}").text, "shapes") == ["toon"]
    assert values(client.get("/?shapes=<b>").text, "shapes") == []
