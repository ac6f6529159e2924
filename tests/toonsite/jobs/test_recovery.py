import pytest
from django.utils import timezone

from tests.toonsite.pictures import UPRIGHT
from toonsite.celery import app
from toonsite.jobs.errors import WithdrawnError
from toonsite.jobs.models import DEAD_AFTER, Status, Worker
from toonsite.jobs.queues import Queue
from toonsite.jobs.recovery import INTERRUPTED, recover_abandoned, wake_idle_workers
from toonsite.jobs.running import AT_WORK, claim_next, heartbeat
from toonsite.photos.decoding import read_photo
from toonsite.studio.models import Drawing


def lose_the_worker():
    Worker.objects.update(seen_at=timezone.now() - DEAD_AFTER)
    recover_abandoned()


def take_messages():
    with app.connection_for_write() as connection:
        return connection.default_channel.queue_purge(Queue.DRAWINGS)


def test_a_living_worker_keeps_its_job(running):
    recover_abandoned()
    assert Drawing.objects.get().status == Status.RUNNING


def test_a_job_that_kills_its_worker_is_tried_three_times_and_then_fails(running):
    for _ in range(2):
        lose_the_worker()
        assert claim_next(Worker.check_in()) == running
    lose_the_worker()
    running.refresh_from_db()
    assert (running.status, running.failure) == (Status.FAILED, INTERRUPTED)


def test_a_worker_lets_go_of_a_job_only_when_it_is_not_at_work(running):
    with AT_WORK:
        heartbeat(Queue.DRAWINGS)
    recover_abandoned()
    assert Drawing.objects.get().status == Status.RUNNING
    heartbeat(Queue.DRAWINGS)
    recover_abandoned()
    assert Drawing.objects.get().status == Status.QUEUED


def test_a_worker_given_up_for_dead_cannot_overwrite_its_successor(running, stored_files):
    lose_the_worker()
    claim_next(Worker.check_in()).store(UPRIGHT)
    files = stored_files()
    with pytest.raises(WithdrawnError):
        running.store(UPRIGHT[:8])
    assert stored_files() == files
    assert read_photo(Drawing.objects.get().file.path).shape == UPRIGHT.shape


def test_a_lost_message_is_sent_again_when_a_worker_is_free(upload):
    take_messages()
    upload()
    assert take_messages() >= 1  # A doubled message does no harm, and nothing promises that there is none.
    wake_idle_workers()
    assert take_messages() == 0
    Worker.check_in()
    wake_idle_workers()
    assert take_messages() >= 1


def test_busy_workers_are_not_sent_more_messages(running, upload):
    upload()
    take_messages()
    wake_idle_workers()
    assert take_messages() == 0
