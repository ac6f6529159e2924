"""Export, deletion, expiry and backup."""

import json
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.management import call_command
from django.db.models import F
from django.test import Client

from tests.people import logged_in
from tests.running_site import PASSWORD
from tests.toonsite.sets.steps import (
    ask_for_zip,
    names_in,
    photo,
    send,
    set_of,
    start_set,
    work_without_drawing,
    zip_of,
)
from toonsite.backup.restoring import restore
from toonsite.backup.saving import back_up
from toonsite.ops.housekeeping import WITH_THE_WEB_SERVER
from toonsite.photos.models import Photo
from toonsite.privacy.retention import named_files
from toonsite.sets.changing import add_faces
from toonsite.sets.deleting import delete_old_zips_and_empty_sets
from toonsite.sets.models import Archive, Bust, Export, MatchingSet, Person

MODELS = (MatchingSet, Person, Photo, Bust, Export, Archive)


def counts():
    return [model.objects.count() for model in MODELS]


@pytest.fixture
def no_strays(stored_files, settings):
    return lambda: {str(path.relative_to(settings.MEDIA_ROOT)) for path in stored_files()} == set(named_files())


def test_the_export_holds_ones_own_sets(ada, team):
    send(ada, team, photo("Broken.jpg", b"?"))
    set_of(logged_in("grace"), "Stranger")
    export = ZipFile(BytesIO(ada.get("/accounts/export").getvalue()))
    records = json.loads(export.read("data.json"))
    assert [each["title"] for each in records["sets"]] == ["Team"]
    grace, alan, broken = records["set_people"]
    assert (grace["name"], alan["name"], broken["file"]) == ("Grace", "Alan", None)
    assert export.read(grace["file"]) == team.people.first().bust.file.read()
    assert {each["id"] for each in records["photos"]} == {grace["photo_id"], alan["photo_id"]}


@pytest.mark.parametrize("path", ["/sets/people/{0.id}/remove", "/photos/{0.photo_id}/delete"])
def test_a_person_goes_with_their_photo_their_files_and_the_zip(ada, team, path, no_strays):
    ada.post(path.format(team.people.first()))
    assert names_in(team) == ["Alan"]
    assert counts() == [1, 1, 1, 1, 1, 0]
    assert no_strays()


def test_a_group_photo_stays_until_its_last_person_goes_or_it_is_deleted(ada, team, no_strays):
    grace = team.people.first()
    add_faces(grace, [2, 3])
    ada.post(f"/sets/people/{grace.id}/remove")
    assert (names_in(team), Photo.objects.count()) == (["Person 2", "Person 3", "Alan"], 2)
    ada.post(f"/sets/people/{team.people.first().id}/remove", {"with_photo": 1})
    assert (names_in(team), Photo.objects.count()) == (["Alan"], 1)
    assert no_strays()


@pytest.mark.parametrize("path", ["/sets/{0.id}/delete/", "/accounts/delete/"])
def test_deleting_the_set_or_the_account_leaves_nothing(ada, team, path, stored_files):
    assert all(counts())
    assert ada.post(path.format(team), {"password": PASSWORD}).status_code == 302
    assert not any(counts())
    assert stored_files() == []


def test_a_zip_and_an_empty_set_expire_after_a_day(ada, team, no_strays):
    assert delete_old_zips_and_empty_sets in WITH_THE_WEB_SERVER
    start_set(ada)
    for hours, left in ((23, [2, 2, 2, 2, 2, 1]), (2, [1, 2, 2, 2, 0, 0])):
        for model, field in ((MatchingSet, "changed_at"), (Export, "ended_at"), (Archive, "ended_at")):
            model.objects.update(**{field: F(field) - timedelta(hours=hours)})
        delete_old_zips_and_empty_sets()
        assert counts() == left
    assert no_strays()


def test_a_backup_brings_back_a_set_and_its_unfinished_work(ada, team, tmp_path, stored_files):
    send(ada, team, photo("Zoë.png"))
    ask_for_zip(ada, team)
    back_up(tmp_path / "site.tar")
    call_command("flush", interactive=False)
    for path in stored_files():
        path.unlink()
    restore(tmp_path / "site.tar")
    assert counts() == [1, 3, 3, 3, 0, 0]
    again = Client()
    again.force_login(ada.user)
    ask_for_zip(again, team)
    work_without_drawing()
    assert zip_of(again, team).namelist() == ["Grace.png", "Alan.png", "Zoë.png"]
