"""A set has people, and each person a bust. A job's row is never reused: a change deletes it and queues another."""

import uuid
from importlib import import_module
from typing import Any

from django.db import models
from django.db.models.signals import post_delete, pre_delete
from django.utils import timezone

from synthesis import Options
from toonsite.accounts.ownership import Owned
from toonsite.jobs.models import GIVE_WAY_TO_ALL, Job
from toonsite.jobs.queues import Queue
from toonsite.outputs.set_names import LONGEST_NAME
from toonsite.outputs.sets import FileKind, file_kinds
from toonsite.photos.models import Photo
from toonsite.photos.storing import discard_files_of

MOST_PEOPLE = 50


class MatchingSet(Owned):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    title = models.CharField(max_length=LONGEST_NAME, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)
    options = models.JSONField()  # as a drawing's

    @property
    def name(self) -> str:
        return self.title or "Matching set"

    @property
    def engine_options(self) -> Options:
        return Options(**self.options)

    @property
    def requester(self) -> str:
        return str(self.user_id)


class Person(models.Model):
    """One face of a photo, or a file that could not be read."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    matching_set = models.ForeignKey(MatchingSet, models.CASCADE, related_name="people")
    name = models.CharField(max_length=LONGEST_NAME)
    added_at = models.DateTimeField(default=timezone.now)
    # Equal for a file that is sent to this set again.
    upload_key = models.CharField(max_length=64)
    refusal = models.TextField(blank=True)  # why there is no photo

    photo = models.ForeignKey(Photo, models.CASCADE, null=True, related_name="set_people")
    is_from_only_photo = models.BooleanField(default=False)
    face = models.PositiveSmallIntegerField(null=True)  # counted from 1 on the left, once a worker has looked
    other_faces = models.JSONField(default=list)  # in the photo but never in the set, largest first

    class Meta:
        ordering = ("added_at", "face", "id")


class SetJob(Owned, Job):
    queue = Queue.DRAWINGS
    gives_way_for = GIVE_WAY_TO_ALL

    file = models.FileField(blank=True)
    byte_count = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True

    def perform(self) -> None:
        # The engine stays out of the web process.
        import_module(f"toonsite.sets.tasks.{self._meta.model_name}s").perform(self)


class Bust(SetJob):
    """A person, drawn in the set's style with their corrections."""

    person = models.OneToOneField(Person, models.CASCADE, related_name="bust")
    options = models.JSONField()  # but for the face, which may not be known when it is asked for
    cache_key = models.CharField(max_length=64)
    credits = models.JSONField(default=list)
    # The engine turned the face down, so another try would fare no better.
    refused = models.BooleanField(default=False)

    snapshot = models.FileField(blank=True)  # the face in the photo, which tells one of a group from another
    preview = models.FileField(blank=True)

    @property
    def engine_options(self) -> Options:
        return Options(**self.options)


class Export(SetJob):
    """A bust as one kind of file, which waits to go into a ZIP."""

    bust = models.ForeignKey(Bust, models.CASCADE, related_name="exports")
    output = models.JSONField()  # the fields of an `Output`
    size = models.PositiveIntegerField()


class Archive(SetJob):
    """A set's ZIP. Any change to the set deletes it, so that it never holds someone who has been removed."""

    matching_set = models.OneToOneField(MatchingSet, models.CASCADE, related_name="archive")
    choices = models.JSONField()  # the arguments of `file_kinds`
    missing = models.JSONField(default=list)  # a line for each person or file that it lacks

    @property
    def kinds(self) -> list[FileKind]:
        return file_kinds(**self.choices)

    @property
    def summary(self) -> str:
        """Such as "PNG, SVG (512, 1024 px)"."""
        kinds = self.kinds
        formats = dict.fromkeys(kind.output.suffix[1:].upper() for kind in kinds)
        sizes = dict.fromkeys(str(kind.size) for kind in kinds if not kind.output.is_document)
        return ", ".join(formats) + (f" ({', '.join(sizes)} px)" if sizes else "")


def exports_of(matching_set: MatchingSet) -> models.QuerySet[Any]:
    return Export.objects.filter(bust__person__matching_set=matching_set)


def busts_of(matching_set: MatchingSet) -> models.QuerySet[Any]:
    return Bust.objects.filter(person__matching_set=matching_set)


for model in (Archive, Bust, Export):
    post_delete.connect(discard_files_of, sender=model)


def delete_archive_of(instance: Photo, **_signal: Any) -> None:
    """The studio can delete a photo too, and knows nothing of sets."""
    Archive.objects.filter(matching_set__people__photo=instance).delete()


pre_delete.connect(delete_archive_of, sender=Photo)
