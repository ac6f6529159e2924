"""A guest's visit has a photo and a look in each style. One look becomes their picture, and the rest is deleted."""

import uuid
from datetime import timedelta
from importlib import import_module
from typing import Any, Self

from django.db import models
from django.db.models.signals import post_delete
from django.utils import timezone

from toonsite.accounts.ownership import Owned, OwnedQuerySet
from toonsite.gallery.models.shares import new_key
from toonsite.jobs.models import Job
from toonsite.jobs.queues import Queue
from toonsite.photos.models import Photo
from toonsite.photos.storing import discard_files_of

LONGEST_NAME, LONGEST_CAPTION = 80, 120
KEEPING_TIMES = {1: "an hour", 6: "6 hours", 24: "a day", 72: "3 days", 168: "a week", 720: "30 days"}


class Event(Owned):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    created_at = models.DateTimeField(default=timezone.now)
    name = models.CharField(max_length=LONGEST_NAME)
    caption = models.CharField(max_length=LONGEST_CAPTION, blank=True)
    logo = models.FileField(blank=True)
    byte_count = models.PositiveIntegerField(default=0)
    styles = models.JSONField(default=list)  # the catalogue's slugs
    keep_hours = models.PositiveSmallIntegerField(default=24)

    has_printer = models.BooleanField(default=True)
    has_phones = models.BooleanField(default=True)
    has_wall = models.BooleanField(default=False)
    join_key = models.CharField(max_length=32, unique=True, default=new_key)
    wall_key = models.CharField(max_length=32, unique=True, default=new_key)
    # Where phones find the site, if the host has had to say.
    address = models.CharField(max_length=200, blank=True)

    @property
    def keep_for(self) -> timedelta:
        return timedelta(hours=self.keep_hours)

    @property
    def keeping_time(self) -> str:
        return KEEPING_TIMES[self.keep_hours]


class Device(models.Model):
    """A browser on which the booth is open. Its cookie holds the key, of which this is only a hash."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    event = models.ForeignKey(Event, models.CASCADE, related_name="devices")
    key_hash = models.CharField(max_length=64, unique=True)
    name = models.CharField(max_length=40)
    opened_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("opened_at",)


class Visit(Owned):
    """A guest's turn. It counts against the host, but its photo is nobody's, so no page, export or backup finds it."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="visits")
    station = models.CharField(max_length=64, unique=True)  # see `Station.key`
    device = models.ForeignKey(Device, models.CASCADE, null=True, related_name="+")  # none for a phone
    # The page makes it up, so that an upload which it sends again is known.
    token = models.UUIDField()
    seen_at = models.DateTimeField(default=timezone.now)
    photo = models.ForeignKey(Photo, models.SET_NULL, null=True, related_name="+")  # until a look is chosen
    byte_count = models.PositiveIntegerField(default=0)
    # Settled at the start, so that the booth can fetch the QR code before a connection drops.
    picture_key = models.CharField(max_length=32, unique=True, default=new_key)


class Artwork(Owned):
    """What a look hands on to the picture."""

    card = models.FileField(blank=True)  # in the event's frame, 4 by 6 inches
    drawing = models.FileField(blank=True)
    preview = models.FileField(blank=True)
    byte_count = models.PositiveIntegerField(default=0)
    is_wide = models.BooleanField(default=False)
    credits = models.JSONField(default=list)

    class Meta:
        abstract = True


class Look(Artwork, Job):
    queue = Queue.DRAWINGS
    person_field = "visit"  # An event's guests share a requester, and together may use every worker.

    visit = models.ForeignKey(Visit, models.CASCADE, related_name="looks")
    position = models.PositiveSmallIntegerField()
    style = models.CharField(max_length=200)

    class Meta:
        ordering = ("position",)

    def perform(self) -> None:
        import_module("toonsite.booth.tasks.looks").perform(self)  # The engine stays out of the web process.


class GuestPictureQuerySet(OwnedQuerySet["GuestPicture"]):
    def kept(self) -> Self:
        """Housekeeping comes only once a minute."""
        return self.filter(expires_at__gt=timezone.now(), user__is_active=True)

    def on_wall(self) -> Self:
        """The only ones that the host or the wall ever sees."""
        return self.kept().filter(is_agreed=True, is_removed=False)


class GuestPicture(Artwork):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    event = models.ForeignKey(Event, models.CASCADE, related_name="pictures")
    key = models.CharField(max_length=32, unique=True, default=new_key)  # in the guest's QR code
    phone = models.CharField(max_length=64, blank=True, db_index=True)  # the `Station.key` of the one that made it
    made_at = models.DateTimeField(default=timezone.now)
    is_agreed = models.BooleanField(default=False)  # for the wall, by its guest
    is_removed = models.BooleanField(default=False)  # from the wall, by the host

    objects = GuestPictureQuerySet.as_manager()  # type: ignore[misc]

    class Meta:
        ordering = ("-made_at", "id")


for model in (Event, Look, GuestPicture):
    post_delete.connect(discard_files_of, sender=model)


def delete_photo_of(instance: Visit, **_signal: Any) -> None:
    """However the visit goes: by a reset, by expiry, or with its device, event or account."""
    if instance.photo_id:
        Photo.objects.filter(id=instance.photo_id).delete()


post_delete.connect(delete_photo_of, sender=Visit)
