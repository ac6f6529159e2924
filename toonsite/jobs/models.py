"""The row is the job, and every change to it is a conditional UPDATE."""

import os
import socket
import uuid
from collections.abc import Iterable, Sequence
from datetime import timedelta
from functools import cache
from typing import Any, ClassVar, NoReturn, Self

from django.apps import apps
from django.conf import settings
from django.db import models, transaction
from django.utils import timezone

from toonsite.jobs.errors import WithdrawnError
from toonsite.jobs.queues import Queue, wake_a_worker
from toonsite.photos.storing import discard

HEARTBEAT = timedelta(seconds=3)
DEAD_AFTER = timedelta(seconds=20)
# How far apart one person's waiting jobs stand. Other people's jobs fit in between.
TURN = timedelta(seconds=10)
# For spare jobs and for work in bulk. Both are longer than anyone's waiting jobs stretch, and yet a site that is never
# idle gets to them.
GIVE_WAY_TO_THE_ASKED_FOR = timedelta(minutes=9)
GIVE_WAY_TO_ALL = timedelta(minutes=10)


class WorkerQuerySet(models.QuerySet["Worker"]):
    def alive(self, queue: Queue = Queue.DRAWINGS) -> Self:
        return self.filter(queue=queue, seen_at__gt=timezone.now() - DEAD_AFTER)

    def dead(self) -> Self:
        return self.filter(seen_at__lte=timezone.now() - DEAD_AFTER)

    def local(self, queue: Queue) -> Self:
        """Those that ran from this machine's data folder."""
        return self.filter(queue=queue, name__startswith=_this_place())


def _this_place() -> str:
    """The folder counts because containers can share a host name and repeat each other's process ids."""
    return f"{socket.gethostname()}:{settings.DATA_FOLDER.stat().st_ino}:"


class Worker(models.Model):
    """A process that is ready for its queue's jobs."""

    name = models.CharField(primary_key=True, max_length=300)
    queue = models.CharField(max_length=20, choices=Queue)
    seen_at = models.DateTimeField()

    objects = WorkerQuerySet.as_manager()

    @classmethod
    def check_in(cls, queue: Queue = Queue.DRAWINGS) -> "Worker":
        """Record that this process is alive."""
        worker = Worker(f"{_this_place()}{os.getpid()}", queue, timezone.now())
        # One statement, since two of its threads may do this at once.
        Worker.objects.bulk_create(
            [worker], update_conflicts=True, unique_fields=["name"], update_fields=["queue", "seen_at"]
        )
        return worker

    @property
    def pid(self) -> int:
        return int(self.name.rpartition(":")[2])


class Status(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"


PENDING = (Status.QUEUED, Status.RUNNING)


class Job(models.Model):
    """Work for a worker. A subclass names its `queue` and writes `perform`."""

    queue: ClassVar[Queue]
    # Jobs that are asked for within this time of it, or of the start of its requester's last such job, go first.
    gives_way_for: ClassVar[timedelta] = timedelta()
    # Which rows are spare: the site has queued them by itself, and nobody is held up by them.
    spare: ClassVar[models.Q] = models.Q(id=None)
    # What tells apart the people whom its jobs are for. No one of them is given every worker.
    person_field: ClassVar[str] = "requester"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    requester = models.CharField(max_length=64, blank=True)
    requested_at = models.DateTimeField(default=timezone.now)
    # Its place in the queue, not a time to wait for.
    turn = models.DateTimeField(default=timezone.now)

    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED, db_index=True)
    worker = models.ForeignKey(Worker, models.SET_NULL, null=True, related_name="+")
    attempts = models.PositiveSmallIntegerField(default=0)
    stage = models.CharField(max_length=100, blank=True)
    share_done = models.FloatField(default=0)
    failure = models.TextField(blank=True)
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True

    def perform(self) -> None:
        """Do the work, outside any transaction. After a crash it is run again from the start."""
        raise NotImplementedError

    def is_quicker_elsewhere(self) -> bool:
        """Whether another worker may have in memory what this one would have to read."""
        return False

    def enqueue(self, requester: str = "") -> None:
        """Save a new job behind the others of its kind that the requester has asked for."""
        backlog = type(self)._default_manager.filter(~self.spare, status__in=PENDING, requester=requester).count()
        self.requester, self.turn = requester, timezone.now() + self.gives_way_for + backlog * TURN
        self.save()
        transaction.on_commit(lambda: wake_a_worker(self.queue))

    @classmethod
    def enqueue_spares(cls, jobs: Sequence[Self], requester: str) -> None:
        """Save new spare jobs, to be done in this order."""
        turn = timezone.now() + GIVE_WAY_TO_THE_ASKED_FOR
        for number, job in enumerate(jobs):
            job.requester, job.turn = requester, turn + timedelta(microseconds=number)
        cls._default_manager.bulk_create(jobs)
        transaction.on_commit(lambda: wake_a_worker(cls.queue))

    @property
    def is_spare(self) -> bool:
        """Whether `spare` picks out its row."""
        return False

    def wait_for(self, jobs: Iterable["Job"]) -> NoReturn:
        """Go back into the queue behind these, to be performed again from the start. It spends no attempt."""
        turns = [job.turn for job in jobs if job.status == Status.QUEUED]
        turn = max(turns, default=timezone.now() + self.gives_way_for) + TURN
        self.record(status=Status.QUEUED, attempts=self.attempts - 1, turn=turn)
        # If all are running, a message would bring it straight back. `wake_idle_workers` will send one.
        if turns:
            wake_a_worker(self.queue)
        raise WithdrawnError

    def report(self, stage: str, share_done: float = 0) -> None:
        """Record progress. Raises `WithdrawnError`, which ends the work, if the job is no longer this worker's."""
        self.record(stage=stage, share_done=share_done)

    def finish(self, **results: Any) -> None:
        self.record(status=Status.DONE, share_done=1, ended_at=timezone.now(), **results)

    def fail(self, reason: str, **results: Any) -> None:
        self.record(status=Status.FAILED, failure=reason, ended_at=timezone.now(), **results)

    def record(self, **fields: Any) -> None:
        """Update the row while this attempt holds it. Otherwise discard any files named, and raise `WithdrawnError`."""
        held = type(self)._default_manager.filter(id=self.id, status=Status.RUNNING, attempts=self.attempts)
        if not held.update(**fields):
            files = [name for name in fields if isinstance(self._meta.get_field(name), models.FileField)]
            discard(*(fields[name] for name in files if fields[name]))
            raise WithdrawnError
        for name, value in fields.items():
            setattr(self, name, value)

    def cancel(self, reason: str = "it was cancelled") -> None:
        """End it if it is pending. A worker that has it stops at its next `report`."""
        pending = type(self)._default_manager.filter(id=self.id, status__in=PENDING)
        pending.update(status=Status.FAILED, failure=reason, ended_at=timezone.now())

    @property
    def is_pending(self) -> bool:
        return self.status in PENDING

    @property
    def is_done(self) -> bool:
        return self.status == Status.DONE


def jobs_of(queue: Queue) -> list[models.QuerySet[Job]]:
    """The rows of each kind of job that the queue takes."""
    return [kind._default_manager.all() for kind in _kinds() if kind.queue == queue]


@cache
def _kinds() -> list[type[Job]]:
    return [model for model in apps.get_models() if issubclass(model, Job)]


def delete_jobs(jobs: models.QuerySet[Any]) -> None:
    """They are ended first, so that no worker can add a file between listing the files and deleting the rows."""
    jobs.filter(status__in=PENDING).update(status=Status.FAILED)
    jobs.delete()
