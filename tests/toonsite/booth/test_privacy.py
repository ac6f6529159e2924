"""The wall, the guest's own choices, and export, deletion, expiry, backup and the log."""

import json
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from tests.running_site import PASSWORD
from tests.toonsite.booth.steps import SETTINGS, Station, make_event, work_without_drawing
from tests.toonsite.pictures import encoded
from toonsite.backup.restoring import restore
from toonsite.backup.saving import back_up
from toonsite.booth.models import Device, Event, GuestPicture, Look, Visit
from toonsite.core.logs import redacted
from toonsite.photos.models import Photo
from toonsite.privacy.retention import delete_expired

MODELS = (Event, Device, Visit, Look, GuestPicture, Photo)


@pytest.fixture
def event(host):
    return make_event(host, logo=encoded())


@pytest.fixture
def party(booth):
    """A picture on the wall and one that is not, and a guest who is still choosing."""
    pictures = booth.make_picture(wall=True), booth.make_picture()
    booth.send()
    work_without_drawing()
    return pictures


def on_wall(event):
    return [each["id"] for each in Client().get(f"/w/{event.wall_key}/pictures").json()["pictures"]]


def download(host, event):
    return ZipFile(BytesIO(host.get(f"/booth/{event.id}/download").getvalue()))


def test_the_wall_and_the_host_get_only_what_was_agreed(host, event, party):
    agreed, private = party
    assert on_wall(event) == [str(agreed.id)]
    for prefix in (f"/w/{event.wall_key}", f"/booth/{event.id}"):
        assert [host.get(f"{prefix}/pictures/{each.id}").status_code for each in party] == [200, 404]
    page = host.get(f"/booth/{event.id}/").text
    assert not [secret for secret in (agreed.key, private.key, str(private.id)) if secret in page]
    archive = download(host, event)
    assert archive.namelist() == ["framed/0001.jpg", "drawings/0001.jpg"]
    assert archive.read("framed/0001.jpg") == agreed.card.read()
    assert host.get(f"/photos/{Photo.objects.get().id}/preview.webp").status_code == 404


def test_the_wall_and_the_download_give_credit(host, event, party):
    credit = {"artist": "Johan Melin", "work": "", "address": "", "licence": "CC BY 4.0"}
    GuestPicture.objects.update(credits=[credit])
    assert "Johan Melin" in Client().get(f"/w/{event.wall_key}/pictures").text
    assert b"Johan Melin" in download(host, event).read("CREDITS.txt")


def test_without_a_wall_nobody_can_have_agreed(host):
    event = make_event(host, has_wall="")
    assert not Station.booth(event).make_picture(wall=True).is_agreed
    assert Client().get(f"/w/{event.wall_key}/").status_code == 404


def test_a_guest_changes_their_mind_but_cannot_undo_the_hosts_removal(host, event, party):
    agreed, private = party
    Client().post(f"/p/{agreed.key}/wall")
    Client().post(f"/p/{private.key}/wall", {"wall": "on"})
    assert on_wall(event) == [str(private.id)]
    host.post(f"/booth/{event.id}/pictures/{private.id}/remove")
    Client().post(f"/p/{private.key}/wall", {"wall": "on"})
    assert (on_wall(event), download(host, event).namelist()) == ([], [])
    assert Client().get(f"/p/{private.key}/card").status_code == 200


def test_a_guest_deletes_their_picture(event, party, no_strays):
    answer = Client().post(f"/p/{party[0].key}/delete", follow=True)
    assert (answer.status_code, on_wall(event)) == (404, [])
    assert "Your picture has been deleted" in answer.text
    assert no_strays()


def test_the_wall_can_be_opened_without_leaving_a_log_in(host, event):
    assert host.get(host.post(f"/booth/{event.id}/open-wall").url).status_code == 200
    assert "/login/" in host.get(f"/booth/{event.id}/").url


def test_a_picture_ends_on_time_and_its_time_can_only_be_shortened(host, event, party, no_strays):
    def kept_for(hours):
        host.post(f"/booth/{event.id}/edit/", SETTINGS | {"keep_hours": hours})
        return {round((each.expires_at - each.made_at) / timedelta(hours=1)) for each in GuestPicture.objects.all()}

    assert [kept_for(hours) for hours in (168, 6, 24)] == [{24}, {6}, {6}]
    GuestPicture.objects.update(expires_at=timezone.now())
    assert (Client().get(f"/p/{party[0].key}/card").status_code, on_wall(event)) == (404, [])
    delete_expired()
    assert not GuestPicture.objects.exists()
    assert no_strays()


@pytest.mark.parametrize("path", ["/booth/{0.id}/end/", "/accounts/delete/"])
def test_everything_goes_with_the_event_or_the_account(host, event, party, path, stored_files):
    assert all(model.objects.exists() for model in MODELS)
    assert host.post(path.format(event), {"password": PASSWORD}).status_code == 302
    assert not any(model.objects.exists() for model in MODELS)
    assert stored_files() == []


def test_the_export_holds_the_event_and_its_wall_but_no_photo_or_key(host, event, party):
    export = ZipFile(BytesIO(host.get("/accounts/export").getvalue()))
    assert set(export.namelist()) == {f"events/{event.id}.png", f"wall_pictures/{party[0].id}.jpg", "data.json"}
    text = export.read("data.json").decode()
    assert [each["name"] for each in json.loads(text)["events"]] == ["Ada & Grace"]
    assert not [key for key in (party[0].key, event.join_key, event.wall_key) if key in text]


def test_a_backup_holds_the_event_but_nothing_of_its_guests(event, party, tmp_path, stored_files):
    back_up(tmp_path / "site.tar")
    call_command("flush", interactive=False)
    for path in stored_files():
        path.unlink()
    restore(tmp_path / "site.tar")
    assert [model.objects.count() for model in MODELS] == [1, 0, 0, 0, 0, 0]
    assert [str(path) for path in stored_files()] == [Event.objects.get().logo.path]


@pytest.mark.parametrize("path", ["/p/{}/card", "/j/{}/", "/w/{}/pictures"])
def test_keys_stay_out_of_the_log(path):
    assert redacted(f"Internal Server Error: {path.format('Ab-c_1')}").endswith(path.format("[secret]"))
