"""Which job a worker takes when other workers are busy, and when spare jobs wait."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client
from django.utils import timezone

from tests.toonsite.pictures import UPRIGHT
from toonsite.jobs import running
from toonsite.jobs.lines import count_ahead
from toonsite.jobs.models import Status, Worker
from toonsite.jobs.queues import Queue
from toonsite.jobs.running import claim_next, give_way, run_next
from toonsite.studio.models import Drawing, Rendition, RenditionKind, SavedAnalysis
from toonsite.studio.views import downloads

AN_HOUR = 3600


def workers(count):
    return [Worker.objects.create(name=f"w{n}", queue=Queue.DRAWINGS, seen_at=timezone.now()) for n in range(count)]


@pytest.fixture(autouse=True)
def no_clocks(monkeypatch):
    """No job counts as slow, and no worker as dead, however slow this machine is."""
    monkeypatch.setattr(running, "SLOW", timedelta(hours=1))
    monkeypatch.setattr("toonsite.jobs.models.DEAD_AFTER", timedelta(hours=1))
    monkeypatch.setattr(downloads, "HOLD_FOR", 0)


@pytest.fixture
def open_page(upload):
    """A finished drawing whose page has asked for its thumbnails."""

    def open_page(client):
        drawing = upload(client=client)
        claim_next(Worker.check_in()).store(UPRIGHT)
        Worker.objects.all().delete()
        client.get(f"/drawings/{drawing.id}/")
        return drawing

    return open_page


@pytest.fixture
def messages(monkeypatch):
    sent = []
    monkeypatch.setattr(running, "wake_a_worker", sent.append)
    return sent


@pytest.mark.parametrize("count", [2, 3])
def test_one_person_is_given_every_worker_but_one(upload, count):
    *others, last = workers(count)
    backlog = [upload() for _ in range(4)]
    assert [claim_next(worker) for worker in others] == backlog[: count - 1]
    assert claim_next(last) is None
    latecomer = upload(client=Client())
    assert claim_next(last) == latecomer


def test_the_job_of_a_worker_that_has_gone_does_not_count_against_its_person(upload):
    first, second, _ = workers(3)
    backlog = [upload() for _ in range(2)]
    claim_next(first)
    first.delete()
    assert claim_next(second) == backlog[1]


def test_thumbnails_take_only_one_worker_however_many_are_free(owner, open_page):
    open_page(owner)
    first, second, _ = workers(3)
    assert claim_next(first).is_spare
    assert claim_next(second) is None


def test_a_download_goes_before_everyones_thumbnails(owner, open_page):
    open_page(Client())
    drawing = open_page(owner)
    Rendition.objects.update(turn=F("turn") - timedelta(minutes=2))
    owner.get(f"/drawings/{drawing.id}/download", {"size": 2048})
    assert count_ahead(Rendition.objects.get(kind=RenditionKind.REDRAWING)) == 0
    assert claim_next(Worker.check_in()).kind == RenditionKind.REDRAWING


def test_a_worker_finishes_one_photos_thumbnails_before_anothers(open_page, monkeypatch):
    earlier, later = open_page(Client()), open_page(Client())
    photos = []

    def perform(job):
        photos.append(job.photo_id)
        later.photo.renditions.update(turn=timezone.now())

    monkeypatch.setattr(Rendition, "perform", perform)
    run_next(go_on_for=AN_HOUR)
    assert photos == [each.photo_id for each in (earlier, later) for _ in each.photo.renditions.all()]


def test_unless_they_are_slow(open_page, monkeypatch):
    earlier, later = open_page(Client()), open_page(Client())
    photos = []
    monkeypatch.setattr(running, "SLOW", timedelta(seconds=-1))
    monkeypatch.setattr(Rendition, "perform", lambda job: photos.append(job.photo_id))
    run_next(go_on_for=AN_HOUR)
    assert photos[:4] == [earlier.photo_id, later.photo_id] * 2


@pytest.mark.parametrize(("is_slow", "is_download_waiting"), [(True, True), (True, False), (False, True)])
def test_a_slow_thumbnail_steps_back_for_a_download(owner, open_page, monkeypatch, is_slow, is_download_waiting):
    drawing = open_page(owner)

    def perform(job):
        if is_download_waiting:
            owner.get(f"/drawings/{drawing.id}/download", {"size": 2048})
        give_way(job)

    monkeypatch.setattr(running, "SLOW", timedelta(hours=-1 if is_slow else 1))
    monkeypatch.setattr(Rendition, "perform", perform)
    run_next()
    started = Rendition.objects.get(started_at__isnull=False)
    steps_back = is_slow and is_download_waiting
    assert (started.status, started.attempts) == ((Status.QUEUED, 0) if steps_back else (Status.DONE, 1))


def test_a_worker_that_stops_with_jobs_waiting_leaves_a_message(upload, messages, monkeypatch):
    monkeypatch.setattr(Drawing, "perform", lambda job: None)
    upload(), upload()
    run_next()
    assert messages == [Queue.DRAWINGS]
    run_next()
    assert messages == [Queue.DRAWINGS]


@pytest.mark.parametrize(("is_analysed", "others"), [(True, 1), (True, 0), (False, 1)])
def test_a_photo_that_another_worker_has_had_is_offered_to_it_first(queued, messages, monkeypatch, is_analysed, others):
    monkeypatch.setattr(Drawing, "perform", lambda job: None)
    workers(others)
    if is_analysed:
        SavedAnalysis.objects.create(photo=queued.photo)
    assert run_next()
    assert len(messages) == (is_analysed and others)
