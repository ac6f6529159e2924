import os
import socket
import uuid
from datetime import timedelta
from typing import Self

from django.db import models
from django.db.models.signals import post_delete
from django.utils import timezone

from synthesis import Options
from toonsite.photos.models import Photo
from toonsite.photos.storing import discard_files_of

HEARTBEAT = timedelta(seconds=3)
DEAD_AFTER = timedelta(seconds=20)


class WorkerQuerySet(models.QuerySet["Worker"]):
    def alive(self) -> Self:
        return self.filter(seen_at__gt=timezone.now() - DEAD_AFTER)

    def dead(self) -> Self:
        return self.filter(seen_at__lte=timezone.now() - DEAD_AFTER)


class Worker(models.Model):
    """A process that has loaded the engine and can draw."""

    name = models.CharField(primary_key=True, max_length=300)
    seen_at = models.DateTimeField()

    objects = WorkerQuerySet.as_manager()

    @classmethod
    def check_in(cls) -> "Worker":
        """Record that this process is alive."""
        name = f"{socket.gethostname()}:{os.getpid()}"
        return Worker.objects.update_or_create(name=name, defaults={"seen_at": timezone.now()})[0]


class Status(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"


class Drawing(models.Model):
    """A request for a cartoon, its progress and its result. This row is the job: see `toonsite.studio.jobs`."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    photo = models.ForeignKey(Photo, models.CASCADE, related_name="drawings")
    # The fields of `synthesis.Options`.
    options = models.JSONField()
    requested_at = models.DateTimeField(default=timezone.now)

    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED, db_index=True)
    worker = models.ForeignKey(Worker, models.SET_NULL, null=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    stage = models.CharField(max_length=20, blank=True)
    failure = models.TextField(blank=True)
    # The engine turned the photo down, so another style would fare no better.
    refused = models.BooleanField(default=False)

    file = models.FileField(blank=True)
    preview = models.FileField(blank=True)

    class Meta:
        ordering = ("requested_at",)

    @property
    def engine_options(self) -> Options:
        return Options(**self.options)

    @property
    def is_pending(self) -> bool:
        return self.status in (Status.QUEUED, Status.RUNNING)

    def count_ahead(self) -> int:
        """How many drawings are before this one in the queue."""
        return Drawing.objects.filter(status=Status.QUEUED, requested_at__lt=self.requested_at).count()


post_delete.connect(discard_files_of, sender=Drawing)
