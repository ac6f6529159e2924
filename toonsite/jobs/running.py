"""What a worker does when it is woken."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.db import connection, transaction
from django.db.models import F
from django.utils import timezone

from synthesis import SynthesisError
from toonsite.celery import app
from toonsite.jobs.errors import JobError, WithdrawnError
from toonsite.jobs.lines import lines_of, next_job
from toonsite.jobs.models import GIVE_WAY_TO_THE_ASKED_FOR, Job, Status, Worker
from toonsite.jobs.queues import Queue, wake_a_worker
from toonsite.photos.errors import PhotoError
from toonsite.storage.space import DISK_FULL, is_disk_full

logger = logging.getLogger(__name__)

UNEXPECTED = "something went wrong on the server; try again"
# Held from claiming a job until its end.
AT_WORK = threading.Lock()
# Seconds for which a job is left to the worker that may have its photo in memory. Reading it again takes longer.
HEAD_START = 0.08
# A spare job that has run for this long has been slow, and gives way.
SLOW = timedelta(seconds=0.5)


@app.task
def run_next(queue: str = Queue.DRAWINGS, go_on_for: float = 0) -> bool:
    """Do the job whose turn it is, and for some seconds those that follow. Say whether there was one.

    Celery's limits on time and memory apply to a task, so the seconds must be few.
    """
    with AT_WORK:
        worker, deadline = _idle_worker(Queue(queue)), time.monotonic() + go_on_for
        _give_a_head_start(worker)
        favourite, has_worked = None, False
        while job := claim_next(worker, favourite):
            run(job)
            has_worked = True
            if job.is_spare and _is_slow(job):
                favourite = None
                _send_the_rest_back(job)
            elif job.is_spare:
                favourite = job.requester
            if time.monotonic() >= deadline:
                # The messages for jobs that had to wait for this one have been spent.
                if next_job(worker):
                    wake_a_worker(Queue(queue))
                break
    return has_worked


def give_way(job: Job) -> None:
    """For a spare job, between its steps. If it is slow, it goes back into the queue when a more urgent one waits."""
    if (
        job.worker
        and _is_slow(job)
        and (other := next_job(job.worker))
        and other.turn < job.turn
        and not other.is_spare
    ):
        job.record(status=Status.QUEUED, attempts=job.attempts - 1, stage="")
        raise WithdrawnError


def heartbeat(queue: Queue) -> None:
    if AT_WORK.acquire(blocking=False):
        try:
            _idle_worker(queue)
        finally:
            AT_WORK.release()
    else:
        Worker.check_in(queue)


def _idle_worker(queue: Queue) -> Worker:
    """Check in, and let go of any job whose end could not be recorded, as when the database was down or full."""
    worker = Worker.check_in(queue)
    for line in lines_of(queue):
        if (line.status, line.worker) == (Status.RUNNING, worker.name):
            line.jobs.filter(worker=worker).update(worker=None)
    return worker


def _give_a_head_start(worker: Worker) -> None:
    """Celery cannot send a message to a chosen worker. While this one sleeps, the next message goes to another."""
    queue = Queue(worker.queue)
    if (job := next_job(worker)) and job.is_quicker_elsewhere() and Worker.objects.alive(queue).count() > 1:
        wake_a_worker(queue)
        time.sleep(HEAD_START)


def claim_next(worker: Worker, favourite: str | None = None) -> Job | None:
    """Take the job whose turn it is."""
    with _one_worker_at_a_time(worker.queue):
        while (job := next_job(worker, favourite)) and not _claim(job, worker):
            pass  # It has just been cancelled.
    if job and not job.is_spare:
        _send_the_rest_back(job)
    return job


@contextmanager
def _one_worker_at_a_time(queue: str) -> Iterator[None]:
    """So that each sees what the others hold."""
    with transaction.atomic():
        if connection.vendor == "postgresql":  # A machine that goes down just now must not hold up the others.
            with connection.cursor() as cursor:
                cursor.execute("SET LOCAL idle_in_transaction_session_timeout = '10s'")
        list(Worker.objects.select_for_update().filter(queue=queue).order_by("name"))
        yield


def _claim(job: Job, worker: Worker) -> bool:
    unchanged = type(job)._default_manager.filter(id=job.id, status=Status.QUEUED, attempts=job.attempts)
    job.status, job.worker, job.attempts, job.started_at = Status.RUNNING, worker, job.attempts + 1, timezone.now()
    return bool(unchanged.update(status=job.status, worker=worker, attempts=job.attempts, started_at=job.started_at))


def run(job: Job) -> None:
    """Perform a claimed job and record how it ended."""
    with suppress(WithdrawnError):
        try:
            job.perform()
            if job.is_pending:
                job.finish()
        except (JobError, PhotoError, SynthesisError) as error:
            job.fail(str(error))
        except Exception as error:
            # If the job has been withdrawn this raises again, and nothing is logged: missing files are then no fault.
            job.fail(DISK_FULL if is_disk_full(error) else UNEXPECTED)
            logger.exception("%s %s failed", type(job).__name__, job.id)


def _is_slow(job: Job) -> bool:
    return bool(job.started_at and timezone.now() - job.started_at > SLOW)


def _send_the_rest_back(job: Job) -> None:
    """Its requester's other jobs of the same urgency go behind all who are waiting now, however slow those jobs are."""
    waiting = (line for line in lines_of(job.queue) if line.status == Status.QUEUED and line.is_spare == job.is_spare)
    kinds = {line.kind for line in waiting if line.kind.gives_way_for == job.gives_way_for}
    rest = [
        kind._default_manager.filter(
            kind.spare if job.is_spare else ~kind.spare, status=Status.QUEUED, requester=job.requester
        )
        for kind in kinds
    ]
    turns = [turn for jobs in rest for turn in jobs.order_by("turn").values_list("turn", flat=True)[:1]]
    back = timezone.now() + (GIVE_WAY_TO_THE_ASKED_FOR if job.is_spare else job.gives_way_for)
    if turns and (overdue := back - min(turns)) > timedelta():
        for jobs in rest:
            jobs.update(turn=F("turn") + overdue)
