from datetime import timedelta
from io import BytesIO

import numpy as np
import pytest
import skimage.data
from django.db.models import F
from django.test import Client

from synthesis import Analysis
from tests.toonsite.booth.steps import Station, claim, make_event, pixels_of, work, work_without_drawing
from tests.toonsite.pictures import encoded
from toonsite.booth.models import Event, GuestPicture, Look, Visit
from toonsite.booth.visiting import KEPT_FOR, SHOWN_FOR
from toonsite.jobs.running import run
from toonsite.photos.models import Photo
from toonsite.privacy.retention import delete_expired
from toonsite.studio.models import SavedAnalysis

HEAD = skimage.data.astronaut()[:300, 90:360]


def fall_silent(time):
    Visit.objects.update(seen_at=F("seen_at") - time, expires_at=F("expires_at") - time)


def addresses_of(station):
    look = station.looks()[0]["id"]
    return [station.visit + part for part in ("progress", "code", f"looks/{look}/card", f"looks/{look}/preview")]


def test_choosing_leaves_only_the_picture_which_keeps_its_credit(booth, stored_files):
    booth.send(encoded(HEAD))
    work()
    assert SavedAnalysis.objects.get().file
    toon, flat = booth.looks()
    assert (toon["status"], flat["status"]) == ("done", "done")
    booth.choose(flat)
    picture = GuestPicture.objects.get()
    assert [model.objects.count() for model in (Photo, SavedAnalysis, Look)] == [0, 0, 0]
    assert {str(path) for path in stored_files()} == {picture.card.path, picture.drawing.path, picture.preview.path}
    assert not picture.is_agreed
    assert "Johan Melin" in Client().get(f"/p/{picture.key}/").text
    card = Client().get(f"/p/{picture.key}/card").getvalue()
    assert card == booth.client.get(f"{booth.visit}looks/{flat['id']}/card").getvalue()
    assert pixels_of(card).shape == (1800, 1200, 3)
    assert pixels_of(card)[1715:1745, 300:900].min() < 120  # the line of credit


@pytest.mark.parametrize("count", [1, 2])
def test_a_group_is_drawn_on_its_side_and_someone_far_behind_is_left_out(host, count):
    booth, head = Station.booth(make_event(host, styles=["toon"])), HEAD.repeat(2, axis=0).repeat(2, axis=1)
    behind, small = np.full_like(head, 200), head[::4, ::4]
    sitters = [head, head[:, ::-1]][:count]
    empty_room = np.hstack([*sitters, behind])
    behind[: len(small), -small.shape[1] :] = small
    busy_room = np.hstack([*sitters, behind])
    assert len(Analysis(busy_room).faces) == count + 1
    cards = []
    for photo in (empty_room, busy_room):
        booth.send(encoded(photo))
        work()
        assert booth.looks()[0]["isWide"] == (count > 1)
        cards.append(pixels_of(Look.objects.get().card.read()).astype(int))
    assert cards[0].shape[:2] == ((1200, 1800) if count > 1 else (1800, 1200))
    assert np.abs(cards[0] - cards[1]).mean() < 8


def test_a_photo_without_a_face_and_a_file_that_is_no_photo_are_explained(booth):
    booth.send()
    work()
    assert {(look["status"], look["problem"][:24]) for look in booth.looks()} == {
        ("failed", "we could not find a face")
    }
    assert booth.choose(booth.looks()[0]).status_code == 404
    refusal = booth.send(BytesIO(b"Hello"))
    assert refusal.status_code == 422
    assert "JPEG" in refusal.json()["problem"]


def test_each_step_may_be_sent_twice(booth, no_strays):
    assert [booth.send().status_code, booth.send(again=True).status_code] == [200, 200]
    assert (Photo.objects.count(), Look.objects.count()) == (1, 2)
    work_without_drawing()
    look = booth.looks()[0]
    assert [booth.choose(look).status_code, booth.choose(look, wall=True).status_code] == [200, 200]
    booth.send(again=True)
    assert (Photo.objects.count(), GuestPicture.objects.get().is_agreed) == (0, False)
    assert [booth.end().status_code, booth.end().status_code] == [200, 200]
    assert no_strays()


@pytest.mark.parametrize("has_chosen", [False, True])
@pytest.mark.parametrize("how", [Station.end, Station.send, lambda booth: fall_silent(SHOWN_FOR)])
def test_no_address_of_an_earlier_guest_works(event, booth, how, has_chosen):
    Event.objects.update(address="http://party.test")
    booth.send()
    work_without_drawing()
    paths, look = addresses_of(booth), booth.looks()[0]
    if has_chosen:
        booth.choose(look)
    answers = [booth.client.get(path) for path in paths]
    assert {(each.status_code, "no-store" in each["Cache-Control"]) for each in answers} == {(200, True)}
    assert Visit.objects.get().picture_key not in answers[0].text
    assert {Station.booth(event).client.get(path).status_code for path in paths} == {404}
    how(booth)
    paths += [f"{booth.visit}looks/{look['id']}/card"]
    assert {booth.client.get(path).status_code for path in paths} == {404}
    assert GuestPicture.objects.count() == has_chosen


def test_a_choice_that_an_outage_held_up_still_counts(booth):
    booth.send()
    work_without_drawing()
    look, page = booth.looks()[0], f"/p/{Visit.objects.get().picture_key}/"
    fall_silent(KEPT_FOR - timedelta(minutes=1))
    assert "On its way" in Client().get(page).text
    booth.choose(look)
    assert "Save picture" in Client().get(page).text


def test_housekeeping_deletes_the_visit_of_a_tablet_that_died(booth, stored_files):
    booth.send()
    work_without_drawing()
    delete_expired()
    assert Photo.objects.exists()
    fall_silent(KEPT_FOR)
    delete_expired()
    assert (Photo.objects.count(), Look.objects.count(), stored_files()) == (0, 0, [])


def test_a_look_whose_guest_has_left_stores_nothing(booth, stored_files, caplog):
    booth.send(encoded(HEAD))
    job = claim()
    assert job.visit.event
    booth.end()
    run(job)
    assert (stored_files(), caplog.records) == ([], [])


def test_a_phone_sees_only_its_own(event, booth):
    mine, other = Station.phone(event), Station.phone(event)
    pictures = [each.make_picture(wall=True) for each in (mine, other, booth)]
    page = mine.client.get(mine.base).text
    assert [picture.key in page for picture in pictures] == [True, False, False]
    assert "/p/" not in Client().get(mine.base).text
    assert other.client.get(f"{mine.visit}progress").status_code == 404
    Event.objects.update(has_phones=False)
    assert mine.send().status_code == 403


def test_a_retired_style_does_not_stop_the_party(booth):
    Event.objects.update(styles=["retired", "photo"])
    booth.send()
    assert [look.style for look in Look.objects.all()] == ["toon", "anime", "clay", "comic"]


def test_a_twin_that_overtakes_an_upload_does_the_work_once(booth, monkeypatch, no_strays):
    def decode_slowly(upload):
        monkeypatch.undo()
        assert booth.send(again=True).status_code == 200
        return Photo.from_upload(upload)

    monkeypatch.setattr(Photo, "from_upload", decode_slowly)
    assert booth.send().status_code == 200
    assert (Photo.objects.count(), Look.objects.count()) == (1, 2)
    assert no_strays()
