"""Downloads that are more than the stored picture: SVG, PDF and 4096 px."""

from io import BytesIO

import pypdf
import pytest
from django.test import Client
from PIL import Image

from synthesis import Options, find_style
from tests.toonsite.pictures import UPRIGHT
from tests.toonsite.studio.steps import picture_in, pretend_to_draw, work
from toonsite.curation import starters
from toonsite.curation.models import Collection, Kind
from toonsite.curation.tasks.versions import new_version
from toonsite.studio.catalogue import Catalogue
from toonsite.studio.downloads import offers_vector
from toonsite.studio.models import Rendition, RenditionKind
from toonsite.studio.tasks import renditions

pytestmark = pytest.mark.slow


def address(drawing):
    return f"/drawings/{drawing.id}/download"


def order(client, drawing, **fields):
    return client.post(address(drawing), {"format": "pdf", **fields})


def page_in(response):
    assert response["Content-Type"] == "application/pdf"
    assert response["Content-Disposition"] == 'attachment; filename="Toon cartoon.pdf"'
    return pypdf.PdfReader(BytesIO(response.getvalue())).pages[0]


def files():
    return Rendition.objects.filter(kind=RenditionKind.FILE)


def test_a_worker_makes_the_svg_which_is_only_ever_an_attachment(owner, drawn):
    assert "Get the SVG" in owner.get(f"/drawings/{drawn.id}/").text
    assert "queue" in owner.get(address(drawn), {"format": "svg", "shape": "sticker"}).text
    work()
    for response in (owner.get(address(drawn), {"format": "svg", "shape": "sticker"}), owner.get(files().get().url)):
        assert response["Content-Type"] == "image/svg+xml"
        assert response["Content-Disposition"].startswith("attachment")
        assert b'id="edge"' in response.getvalue()


def test_a_textured_style_offers_no_svg(owner, done):
    textured = pretend_to_draw(owner, done, style="pencil")
    assert "Get the SVG" not in owner.get(f"/drawings/{textured.id}/").text
    refusal = owner.get(address(textured), {"format": "svg"})
    assert refusal.status_code == 400
    assert "cannot be a vector" in refusal.text


def test_a_caption_is_in_the_pdf_and_in_no_address(owner, drawn):
    first, second = (order(owner, drawn, paper="4x6", caption="Secret <Ω>").url for _ in range(2))
    assert first == second
    assert "Secret" not in first + owner.get(first).text
    work()
    page = page_in(owner.get(first))
    assert (page.mediabox.width, page.extract_text().strip(), len(page.images)) == (288, "Secret <Ω>", 0)
    assert Client().get(first).status_code == 404
    files().get().delete()
    assert owner.get(first).url == f"/drawings/{drawn.id}/"


def test_a_caption_that_cannot_be_set_is_handed_back(owner, done):
    refusal = order(owner, done, caption='"><b>猫')
    assert refusal.status_code == 400
    assert "U+732B" in refusal.text
    assert 'value="&quot;&gt;&lt;b&gt;猫"' in refusal.text
    assert not files()


def test_new_captions_do_not_pile_up_files(owner, drawn, monkeypatch):
    monkeypatch.setattr(renditions, "FILES_KEPT", 2)
    for caption in "abc":
        order(owner, drawn, caption=caption)
        work()
    assert sorted(each.output["caption"] for each in files()) == ["b", "c"]


def test_a_worker_makes_the_largest_size(owner, drawn):
    owner.get(address(drawn), {"size": 4096, "format": "jpg"})
    work()
    assert picture_in(owner.get(address(drawn), {"size": 4096, "format": "jpg"})).size == (4096, 4096)


@pytest.mark.parametrize("loss", ["photo", "version"])
def test_what_cannot_be_drawn_again_still_prints(owner, done, monkeypatch, loss):
    if loss == "photo":
        owner.post(f"/photos/{done.photo_id}/delete")
    else:
        monkeypatch.setattr(starters, "starter_key", lambda kind, name: "another version")
    page = page_in(order(owner, done, caption="Still here"))
    assert (page.extract_text().strip(), len(page.images)) == ("Still here", 1)
    studio = owner.get(f"/drawings/{done.id}/").text
    assert "Get the SVG" not in studio
    assert 'value="4096"' not in studio
    for choices in ({"format": "svg"}, {"size": 4096}):
        assert "cannot be drawn again" in owner.get(address(done), choices).text


def test_a_png_that_was_stored_without_a_resolution_gets_one(owner, done):
    assert owner.get(address(done)).getvalue().count(b"pHYs") == 1
    Image.fromarray(UPRIGHT).save(done.file.path)
    assert picture_in(owner.get(address(done))).info["dpi"] == pytest.approx((300, 300), abs=0.01)


@pytest.mark.parametrize(("name", "is_offered"), [("cel", True), ("clay", False)])
def test_a_curators_style_is_offered_as_a_vector_if_its_file_is_flat(stored_files, name, is_offered):
    collection = Collection.objects.create(kind=Kind.STYLE, slug="ours", title="Ours", position=99)
    with new_version(Kind.STYLE, find_style(name), collection=collection, number=1) as version:
        version.save()
    Collection.objects.filter(id=collection.id).update(live=version)
    assert offers_vector(Options("ours"), Catalogue()) == is_offered
