import json
from dataclasses import replace
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.utils import timezone

from tests.people import logged_in
from tests.toonsite.drawings import drawing_of, guest, pack_of
from tests.toonsite.studio.steps import picture_in, work
from toonsite.jobs.errors import WithdrawnError
from toonsite.jobs.models import Status, Worker
from toonsite.jobs.running import claim_next
from toonsite.privacy.export import archive_of
from toonsite.privacy.retention import delete_expired
from toonsite.studio.models import Drawing, Pack
from toonsite.studio.views import packs


@pytest.fixture
def ada(stored_files):
    return logged_in("ada")


def ask(client, drawing):
    response = client.post(f"/drawings/{drawing.id}/stickers")
    assert response.status_code == 302
    return Pack.objects.get(id=response.url.split("/")[2])


def files_of(client, pack):
    with ZipFile(BytesIO(client.get(f"/stickers/{pack.id}/download").getvalue())) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zips(stored_files):
    return [path for path in stored_files() if path.suffix == ".zip"]


def test_a_pack_is_drawn_and_then_reworded_at_the_same_address(ada, portrait_file, stored_files):
    with portrait_file.open("rb") as file:
        drawing = drawing_of(ada, "flat", file=file)
    pack = ask(ada, drawing)
    work()
    before = files_of(ada, pack)
    assert picture_in(ada.get(f"/stickers/{pack.id}/files/hello.webp")).size == (512, 512)
    assert "Johan Melin" in ada.get(f"/stickers/{pack.id}/").text

    ada.post(f"/stickers/{pack.id}/", {"yes": "<b>Да</b>", "initial-yes": "OK!", "sad": "", "initial-sad": "Oh no"})
    assert files_of(ada, pack) == before
    work()
    after = files_of(ada, pack)
    assert {name for name in after if after[name] != before[name]} == {
        *("yes.webp", "yes-128.png", "sad.webp", "sad-128.png")
    }
    assert 'value="&lt;b&gt;Да&lt;/b&gt;"' in ada.get(f"/stickers/{pack.id}/").text
    [stored] = zips(stored_files)
    assert Pack.objects.get().byte_count == stored.stat().st_size


def test_asking_twice_gives_one_pack_whatever_the_framing(ada):
    drawing = drawing_of(ada, "toon")
    first = ask(ada, drawing)
    Drawing.objects.update(options={"style": "toon", "zoom": 1.5, "backdrop": "coral", "expression": "wink"})
    assert ask(ada, drawing) == first
    drawing.photo.corrections.create(face=1, trait="hair", value="#aa5500")
    assert ask(ada, drawing).engine_options.corrections_by_face[0][1].hair == "#aa5500"


def test_a_group_in_the_photo_style_gives_a_cartoon_of_one_person(ada):
    drawing = drawing_of(ada)
    Drawing.objects.update(options={"style": "photo", "face": "all", "caricature": 1})
    assert ask(ada, drawing).options == {"style": "toon", "caricature": 1}


def test_an_old_tab_does_not_undo_the_words_of_another(ada):
    pack = pack_of(drawing_of(ada), words={"hello": "Salut"})
    ada.post(f"/stickers/{pack.id}/", {"hello": "Hi!", "initial-hello": "Hi!", "yes": "Oui", "initial-yes": "OK!"})
    assert Pack.objects.get().words == {"hello": "Salut", "yes": "Oui"}


def test_words_that_cannot_be_set_are_named_and_the_rest_are_not_lost(ada):
    pack = pack_of(drawing_of(ada))
    response = ada.post(f"/stickers/{pack.id}/", {"smile": "Hi 🐈"})
    assert response.status_code == 400
    assert "U+1F408" in response.text and 'value="Hi 🐈"' in response.text
    assert Pack.objects.values_list("words", "status").get() == ({}, Status.DONE)


def test_a_worker_with_the_old_words_cannot_finish(ada):
    pack = ask(ada, drawing_of(ada))
    outdated = claim_next(Worker.check_in())
    ada.post(f"/stickers/{pack.id}/", {"hello": "Salut"})
    assert claim_next(Worker.check_in()).words == {"hello": "Salut"}
    with pytest.raises(WithdrawnError):
        outdated.finish()


def test_a_file_that_is_replaced_while_it_is_asked_for_is_still_served(ada, monkeypatch):
    as_read = pack_of(drawing := drawing_of(ada))
    Pack.objects.filter(id=as_read.id).update(file=pack_of(drawing).file.name)
    as_read.file.storage.delete(as_read.file.name)
    monkeypatch.setattr("toonsite.studio.views.packs.own_pack", lambda request, pack_id: as_read)
    assert ada.get(f"/stickers/{as_read.id}/files/smile.webp").status_code == 200
    Pack.objects.all().delete()
    packs._place_for.cache_clear()
    assert ada.get(f"/stickers/{as_read.id}/files/smile.webp").status_code == 404


def test_a_zip_is_read_once_and_only_for_its_owner_while_the_pack_lasts(ada):
    pack = pack_of(drawing_of(ada))
    url = f"/stickers/{pack.id}/files/smile.webp"
    sticker = ada.get(url).content
    pack.file.storage.delete(pack.file.name)
    assert ada.get(url).content == sticker
    assert guest().get(url).status_code == 404
    ada.post(f"/stickers/{pack.id}/delete")
    assert ada.get(url).status_code == 404


def test_a_failure_gives_its_reason_and_can_be_tried_again(ada):
    pack = ask(ada, drawing_of(ada))
    work()
    assert "No face found" in ada.get(f"/stickers/{pack.id}/").text
    ada.post(f"/stickers/{pack.id}/")
    assert Pack.objects.get().status == Status.QUEUED


@pytest.mark.parametrize("name", ["tray.png", "..", "smile.WEBP"])
def test_only_what_is_in_the_pack_is_served(ada, name):
    assert ada.get(f"/stickers/{pack_of(drawing_of(ada)).id}/files/{name}").status_code == 404


def test_packs_count_against_the_queue_and_the_room(ada, settings):
    first, second = drawing_of(ada), drawing_of(ada, seed=1)
    settings.LIMITS = settings.LIMITS | {"person": replace(settings.LIMITS["person"], queued_jobs=1, megabytes=1)}
    ask(ada, first)
    assert "too many pictures waiting" in ada.post(f"/drawings/{second.id}/stickers").text
    Pack.objects.update(status=Status.DONE, byte_count=10**6)
    assert "MB of room" in ada.post(f"/drawings/{second.id}/stickers").text
    assert Pack.objects.count() == 1


def test_stickers_can_stay_when_their_photo_goes_but_not_its_corrections(ada):
    pack = pack_of(drawing_of(ada))
    Pack.objects.update(options={"style": "toon", "corrections_by_face": [[1, {"skin": "#604134"}]]})
    ada.post(f"/photos/{pack.photo_id}/delete", {"drawings": "keep"})
    assert Pack.objects.values_list("photo", "options").get() == (None, {"style": "toon"})
    assert list(files_of(ada, pack)) == ["smile.webp"]
    assert ada.post(f"/stickers/{pack.id}/", {"hello": "Salut"}).status_code == 400


@pytest.mark.parametrize("way", ["pack", "photo", "last drawing", "account"])
def test_each_way_of_deleting_takes_the_file(ada, stored_files, way):
    pack = pack_of(drawing := drawing_of(ada))
    assert zips(stored_files)
    {
        "pack": lambda: ada.post(f"/stickers/{pack.id}/delete"),
        "photo": lambda: ada.post(f"/photos/{pack.photo_id}/delete", {"drawings": "delete"}),
        "last drawing": lambda: ada.post(f"/drawings/{drawing.id}/delete"),
        "account": ada.user.delete,
    }[way]()
    assert not Pack.objects.exists() and not zips(stored_files)


def test_a_guests_pack_expires_with_its_photo(stored_files):
    visitor = guest()
    drawing = drawing_of(visitor)
    assert ask(visitor, drawing).expires_at == drawing.photo.expires_at
    pack_of(drawing)
    Pack.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    delete_expired()
    assert not Pack.objects.exists() and not zips(stored_files)


def test_the_export_holds_the_pack_and_its_words(ada):
    pack = pack_of(drawing_of(ada), words={"hello": "Salut"})
    with ZipFile(BytesIO(b"".join(archive_of(ada.user)))) as archive:
        [record] = json.loads(archive.read("data.json"))["sticker_packs"]
        assert record["words"] == {"hello": "Salut"}
        assert archive.read(record["file"]) == pack.file.read()
