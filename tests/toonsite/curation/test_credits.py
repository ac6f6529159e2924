"""An illustrator's name goes wherever a drawing in their style does."""

import pytest
from django.test import Client

from tests.toonsite.gallery.steps import share
from tests.toonsite.studio.steps import work
from toonsite.curation import catalogue
from toonsite.curation.credits import licence_address
from toonsite.curation.models import Collection, Task
from toonsite.studio.models import Drawing

CC_BY = "https://creativecommons.org/licenses/by/4.0/"


@pytest.mark.parametrize(
    "licence, address",
    [
        ("CC BY 4.0", CC_BY),
        ("under cc-by-nc-sa-3.0", "https://creativecommons.org/licenses/by-nc-sa/3.0/"),
        ("CC0", "https://creativecommons.org/publicdomain/zero/1.0/"),
        ("CC BY", ""),
        ("Written consent", ""),
    ],
)
def test_a_licence_is_linked_only_when_it_is_certain_which(licence, address):
    assert licence_address(licence) == address


@pytest.mark.slow
@pytest.mark.parametrize("options", [{"style": "flat"}, {"style": "comic", "shapes": "flat"}])
def test_the_credit_is_on_every_page_of_a_drawing_and_outlasts_the_style(desk, upload, portrait_file, options):
    with portrait_file.open("rb") as file:
        drawing = upload(file, client=desk.client, **options)
    work()
    addresses = [share(desk.client, drawing, way).get_absolute_url() for way in ("link", "publish")]
    pages = [desk.client.get(f"/drawings/{drawing.id}/download", {"size": 2048, "waiting": 1})]
    desk.get("home")
    desk.post("retire", Collection.objects.get(slug="flat").id)
    pages += [desk.client.get(f"/{page}/{drawing.id}/") for page in ("drawings", "sharing")]
    pages += [Client().get(address) for address in (*addresses, "/gallery/")]
    for page in pages:
        assert all(words in page.text for words in ("Adapted from", "Johan Melin", CC_BY)), page.request["PATH_INFO"]


@pytest.mark.slow
def test_other_styles_credit_nobody(upload, portrait_file):
    with portrait_file.open("rb") as file:
        upload(file, style="toon")
    work()
    assert Drawing.objects.finished().get().credits == []


def test_the_illustrators_are_named_beside_the_styles(owner, done):
    for address in ("/", f"/drawings/{done.id}/"):
        assert "Line: art by Lisa Wischofsky. Doodle: art by Pablo Stanley." in owner.get(address).text


@pytest.mark.slow
def test_an_illustrators_starter_has_no_examples_and_keeps_its_credit_when_copied_or_imported(desk):
    desk.get("home")
    flat = Collection.objects.get(slug="flat")
    assert "drawings by Johan Melin" in desk.get("examples", flat.id).text
    desk.post("copy", flat.id, title="Copy")
    desk.get("version", flat.live_id)
    desk.work()
    assert "Johan Melin" in desk.get("version", flat.live_id).text
    desk.publish(Collection.objects.get(slug="copy").versions.get())
    desk.publish(desk.add_file(desk.make("Imported"), desk.get("export-version", flat.live_id).getvalue()))
    assert not Task.objects.exclude(status="done").exists()
    for entry in map(catalogue.style, ("copy", "imported")):
        assert (entry.has_own_shapes, entry.credits[0]["artist"]) == (True, "Johan Melin")
