"""A set's place in the queue, and in its owner's limits."""

from dataclasses import replace
from datetime import timedelta

from django.db.models import F

from tests.people import logged_in
from tests.toonsite.sets.steps import ask_for_zip, claim, numbered, photo, send, set_of, start_set, work_without_drawing
from toonsite.jobs.lines import count_ahead
from toonsite.jobs.models import GIVE_WAY_TO_ALL
from toonsite.jobs.running import run
from toonsite.sets.models import Archive, Bust, Export
from toonsite.studio.limits import _alone
from toonsite.studio.models import Drawing


def limit(settings, scope="person", **limits):
    settings.LIMITS = settings.LIMITS | {scope: replace(settings.LIMITS[scope], **limits)}


def let_pass(time):
    for model in (Bust, Drawing):
        model.objects.update(turn=F("turn") - time)


def test_a_full_set_waits_behind_everyones_single_drawings_and_holds_back_only_another_set(ada, upload):
    matching_set, second = set_of(ada, *numbered(50)), start_set(ada)
    assert send(ada, second, photo("Late.png")).status_code == 429
    assert ada.post(f"/sets/{matching_set.id}/look", {"style": "anime"}).status_code == 302
    singles = [upload(client=ada), *(upload() for _ in range(10))]
    assert count_ahead(singles[0]) == 0
    assert {claim() for _ in singles} == set(singles)
    assert isinstance(claim(), Bust)


def test_a_slow_set_stays_behind_but_a_busy_site_does_not_starve_it(ada, upload):
    set_of(ada, *numbered(4))
    let_pass(GIVE_WAY_TO_ALL + timedelta(hours=1))
    single = upload()
    assert isinstance(claim(), Bust)
    later = upload(client=ada)
    assert [claim(), claim()] == [single, later]


def test_the_files_of_a_zip_wait_too(ada, team, upload):
    ask_for_zip(ada, team, formats=["jpg"])
    run(claim())
    single = upload()
    assert claim() == single
    assert isinstance(claim(), Export)


def test_two_peoples_sets_take_turns(ada):
    grace = logged_in("grace")
    set_of(ada, *numbered(5))
    set_of(grace, *numbered(2))
    assert [claim().user_id for _ in range(4)].count(grace.user.id) == 2


def test_a_group_photo_and_a_zip_count_as_a_full_set_while_they_wait(ada, team):
    other = start_set(ada)
    set_of(ada, "Class")
    assert send(ada, other, photo("Late.png")).status_code == 429
    work_without_drawing()
    ask_for_zip(ada, team, formats=["jpg"])
    assert send(ada, other, photo("Late.png")).status_code == 429


def test_the_sets_at_one_address_count_together(ada, settings):
    limit(settings, "address", queued_jobs=3)
    grace = logged_in("grace")
    set_of(ada, *numbered(3))
    assert "others on your network" in send(grace, start_set(grace), photo("Late.png")).text


def test_each_photo_is_an_upload(ada, settings, monkeypatch):
    monkeypatch.setattr("toonsite.studio.limits.HOUR", 10**9)  # so that no new hour begins meanwhile
    matching_set = start_set(ada)
    limit(settings, uploads_an_hour=3)
    assert "photos an hour" in send(ada, matching_set, *(photo(f"{name}.png") for name in numbered(3))).text
    assert matching_set.people.count() == 2


def test_every_file_takes_room(ada, team, stored_files):
    assert _alone(str(ada.user.id)).bytes_kept() == sum(path.stat().st_size for path in stored_files())


def test_without_room_nothing_is_drawn_and_one_zip_at_a_time_is_made(ada, team, settings):
    other = set_of(ada, "Ida", "Joan")
    work_without_drawing()
    limit(settings, megabytes=0)
    assert send(ada, team, photo("Late.png")).status_code == 429
    assert ada.post(f"/sets/{team.id}/look", {"style": "anime"}).status_code == 429
    assert ask_for_zip(ada, other).status_code == 302
    assert [each.matching_set for each in Archive.objects.all()] == [other]
    assert not Export.objects.exists()
