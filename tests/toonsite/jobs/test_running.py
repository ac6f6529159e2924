import errno
from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client

from tests.toonsite.pictures import UPRIGHT
from toonsite.jobs.errors import JobError, WithdrawnError
from toonsite.jobs.lines import count_ahead
from toonsite.jobs.models import Status, Worker
from toonsite.jobs.queues import Queue
from toonsite.jobs.running import UNEXPECTED, claim_next, run_next
from toonsite.storage.space import DISK_FULL
from toonsite.studio.models import Drawing


def test_jobs_are_claimed_in_order_and_only_once(upload):
    first, second = upload(), upload()
    assert [claim_next(Worker.check_in()) for _ in range(3)] == [first, second, None]


def test_one_persons_backlog_does_not_starve_another(upload):
    backlog = [upload() for _ in range(4)]
    latecomer = upload(client=Client())
    assert count_ahead(latecomer) == 1
    assert [claim_next(Worker.check_in()) for _ in range(3)] == [backlog[0], latecomer, backlog[1]]


def test_nor_does_a_backlog_of_slow_jobs_that_has_long_been_waiting(upload):
    backlog = [upload() for _ in range(4)]
    Drawing.objects.update(turn=F("turn") - timedelta(hours=1))
    latecomer = upload(client=Client())
    assert [claim_next(Worker.check_in()) for _ in range(5)] == [backlog[0], latecomer, *backlog[1:]]


def test_a_worker_takes_only_its_own_queue(queued):
    assert not run_next(Queue.CURATION)
    assert not Worker.objects.alive().exists()
    assert Drawing.objects.get().status == Status.QUEUED


def test_a_job_is_performed_once_however_many_messages_come(queued, monkeypatch):
    performed = []
    monkeypatch.setattr(Drawing, "perform", lambda job: performed.append(job))
    assert [run_next(), run_next()] == [True, False]
    queued.refresh_from_db()
    assert performed == [queued]
    assert queued.is_done
    assert queued.requested_at <= queued.started_at <= queued.ended_at


@pytest.mark.parametrize(
    ("error", "failure", "is_logged"),
    [
        (JobError("the reason"), "the reason", False),
        (OSError(errno.ENOSPC, "no space"), DISK_FULL, True),
        (KeyError("a secret"), UNEXPECTED, True),
    ],
)
def test_an_error_ends_the_job_with_a_reason_fit_to_show(queued, monkeypatch, caplog, error, failure, is_logged):
    def perform(job):
        raise error

    monkeypatch.setattr(Drawing, "perform", perform)
    run_next()
    queued.refresh_from_db()
    assert (queued.status, queued.failure) == (Status.FAILED, failure)
    assert (type(error).__name__ in caplog.text) is is_logged


def test_a_cancelled_job_stops_at_its_next_report_and_leaves_no_file(running, stored_files):
    files = stored_files()
    running.cancel()
    with pytest.raises(WithdrawnError):
        running.report("drawing")
    with pytest.raises(WithdrawnError):
        running.store(UPRIGHT)
    assert stored_files() == files


def test_a_finished_job_cannot_be_cancelled(done):
    done.cancel()
    assert Drawing.objects.get().is_done
