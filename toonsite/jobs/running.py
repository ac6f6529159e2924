"""What a worker does when it is woken."""

import logging
import threading
from contextlib import suppress
from datetime import timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from synthesis import SynthesisError
from toonsite.celery import app
from toonsite.jobs.errors import JobError, WithdrawnError
from toonsite.jobs.models import Job, Status, Worker, jobs_of
from toonsite.jobs.queues import Queue
from toonsite.photos.errors import PhotoError
from toonsite.storage.space import DISK_FULL, is_disk_full

logger = logging.getLogger(__name__)

UNEXPECTED = "something went wrong on the server; try again"
# Held from claiming a job until its end.
AT_WORK = threading.Lock()


@app.task
def run_next(queue: str = Queue.DRAWINGS) -> bool:
    """Do the job whose turn it is, and say whether there was one."""
    with AT_WORK:
        if job := claim_next(_idle_worker(Queue(queue))):
            run(job)
    return job is not None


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
    for jobs in jobs_of(queue):
        jobs.filter(status=Status.RUNNING, worker=worker).update(worker=None)
    return worker


def claim_next(worker: Worker) -> Job | None:
    """Take the job whose turn it is, unless another worker gets there first."""
    while job := _first_of(jobs_of(Queue(worker.queue))):
        unchanged = type(job)._default_manager.filter(id=job.id, status=Status.QUEUED, attempts=job.attempts)
        if unchanged.update(
            status=Status.RUNNING, worker=worker, attempts=F("attempts") + 1, started_at=timezone.now()
        ):
            job.status, job.attempts = Status.RUNNING, job.attempts + 1
            _send_the_rest_back(job)
            return job
    return None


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


def _send_the_rest_back(job: Job) -> None:
    """Its requester's other jobs of the same urgency go behind all who are waiting now, however slow those jobs are."""
    alike = (jobs for jobs in jobs_of(job.queue) if jobs.model.gives_way_for == job.gives_way_for)
    rest = [jobs.filter(status=Status.QUEUED, requester=job.requester) for jobs in alike]
    following = _first_of(rest)
    if following and (overdue := timezone.now() + job.gives_way_for - following.turn) > timedelta():
        for jobs in rest:
            jobs.update(turn=F("turn") + overdue)


def _first_of(kinds: list[QuerySet[Job]]) -> Job | None:
    firsts = [jobs.filter(status=Status.QUEUED).order_by("turn").first() for jobs in kinds]
    return min(filter(None, firsts), key=lambda job: job.turn, default=None)
