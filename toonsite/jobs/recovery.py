"""Chores that see every job to its end, whatever became of its worker or its message."""

import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from django.db import DatabaseError
from django.db.models import F
from django.utils import timezone

from toonsite.jobs.lines import Line, lines_of
from toonsite.jobs.models import Status, Worker, jobs_of
from toonsite.jobs.queues import Queue, wake_a_worker

MAX_ATTEMPTS = 3
INTERRUPTED = "the work was interrupted or took too long, three times over; try again, or with other choices"
# Held while workers are ended on purpose, so that this is not taken for a crash.
ENDING_WORKERS = threading.Lock()


def forget_ended_workers(queue: Queue) -> None:
    """Of this machine's workers there is no need to wait for silence."""
    with ENDING_WORKERS:
        for worker in Worker.objects.local(queue):
            try:
                os.kill(worker.pid, 0)
            except (ProcessLookupError, PermissionError):
                worker.delete()


@contextmanager
def stopping_workers(queues: Sequence[Queue]) -> Iterator[None]:
    """End this machine's workers in the block. Their jobs are queued again, and have spent no attempt."""
    with ENDING_WORKERS:
        yield
        with suppress(DatabaseError):  # Their silence will then free the jobs.
            for queue in queues:
                for jobs in jobs_of(queue):
                    held = jobs.filter(status=Status.RUNNING, worker__in=Worker.objects.local(queue))
                    held.update(status=Status.QUEUED, attempts=F("attempts") - 1, stage="", share_done=0)
                Worker.objects.local(queue).delete()


def recover_abandoned() -> None:
    """Queue again each job whose worker has died or let it go, or fail it if that keeps happening."""
    Worker.objects.dead().delete()
    for jobs in (jobs for queue in Queue for jobs in jobs_of(queue)):
        abandoned = jobs.filter(status=Status.RUNNING, worker=None)
        hopeless = abandoned.filter(attempts__gte=MAX_ATTEMPTS)
        hopeless.update(status=Status.FAILED, failure=INTERRUPTED, ended_at=timezone.now())
        abandoned.filter(attempts__lt=MAX_ATTEMPTS).update(status=Status.QUEUED, stage="", share_done=0)


def wake_idle_workers() -> None:
    """Send new messages for queued jobs that a free worker ought to have taken."""
    for queue in Queue:
        lines = lines_of(queue)
        idle = Worker.objects.alive(queue).count() - _count(lines, Status.RUNNING)
        for _ in range(min(idle, _count(lines, Status.QUEUED))):
            wake_a_worker(queue)


def _count(lines: list[Line], status: Status) -> int:
    return sum(line.length for line in lines if line.status == status)
