from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from tests.people import logged_in
from tests.toonsite.booth.steps import Station, claim, make_event
from tests.toonsite.pictures import encoded
from toonsite.booth.limits import PHONE_UPLOADS_AN_HOUR
from toonsite.booth.models import GuestPicture, Look
from toonsite.jobs.models import Worker
from toonsite.jobs.queues import Queue
from toonsite.jobs.running import claim_next
from toonsite.studio import limits
from toonsite.studio.models import Drawing


@pytest.fixture
def limit(settings, monkeypatch):
    monkeypatch.setattr(limits, "time", SimpleNamespace(time=lambda: 0))  # so that no hour ends meanwhile

    def limit(**most):
        settings.LIMITS = settings.LIMITS | {"person": replace(settings.LIMITS["person"], **most)}

    return limit


def test_one_phone_cannot_use_up_the_event(event, booth, limit):
    greedy = Station.phone(event)
    answers = [greedy.send().status_code for _ in range(PHONE_UPLOADS_AN_HOUR + 1)]
    assert answers == [200] * PHONE_UPLOADS_AN_HOUR + [429]
    assert Look.objects.count() == 2
    assert [each.send().status_code for each in (Station.phone(event), booth)] == [200, 200]


@pytest.mark.parametrize("name", ["uploads_an_hour", "queued_jobs"])
def test_phones_together_leave_half_for_the_booths(event, limit, name):
    limit(**{name: 4})
    assert [Station.phone(event).send().status_code for _ in range(4)] == [200, 200, 429, 429]
    assert [Station.booth(event).send().status_code for _ in range(3)] == [200, 200, 429]


def test_pictures_take_the_hosts_room(host, event, booth, limit):
    limit(megabytes=2)
    booth.make_picture()
    GuestPicture.objects.update(byte_count=10**6)
    assert [each.send().status_code for each in (Station.phone(event), booth)] == [429, 200]
    GuestPicture.objects.update(byte_count=2 * 10**6)
    assert "tell the host" in booth.send().json()["problem"]
    assert "no room left" in host.get(f"/booth/{event.id}/").text
    assert host.post("/", {"photo": encoded()}).status_code == 429


def test_a_rush_of_phones_holds_up_neither_the_booth_nor_another_user(host):
    event = make_event(host, styles=["toon", "anime", "clay", "comic"])
    assert {Station.phone(event).send().status_code for _ in range(20)} == {200}
    Station.booth(event).send()
    logged_in("grace").post("/", {"photo": encoded()})
    first = [claim() for _ in range(3)]
    assert sum(isinstance(job, Drawing) for job in first) == 1
    assert sum(isinstance(job, Look) and bool(job.visit.device) for job in first) == 1


def test_an_events_guests_may_use_every_worker_but_one_of_them_may_not(event):
    alive_until = timezone.now() + timedelta(hours=1)
    first, second = (Worker.objects.create(name=name, queue=Queue.DRAWINGS, seen_at=alive_until) for name in "ab")
    Station.phone(event).send()
    running = claim_next(first)
    assert claim_next(second) is None
    Station.phone(event).send()
    assert claim_next(second).visit != running.visit
