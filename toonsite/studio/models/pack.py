from importlib import import_module

from django.db import models

from synthesis import Options
from toonsite.accounts.ownership import Owned
from toonsite.jobs.models import Job
from toonsite.jobs.queues import Queue
from toonsite.photos.models import Photo


class Pack(Owned, Job):
    """A request for stickers of one person, its progress and its result. Like a drawing, it can outlast its photo."""

    queue = Queue.DRAWINGS

    photo = models.ForeignKey(Photo, models.SET_NULL, null=True, related_name="packs")
    options = models.JSONField()  # as a drawing's
    words = models.JSONField(default=dict)  # those that differ from the usual, by the sticker's name
    style_title = models.CharField(max_length=200, blank=True)
    credits = models.JSONField(default=list)
    cache_key = models.CharField(max_length=64, blank=True)

    file = models.FileField(blank=True)  # the ZIP, which the page's pictures are read from too
    contents = models.JSONField(default=list)  # the names in it
    byte_count = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ("requested_at",)

    @property
    def name(self) -> str:
        return f"{self.style_title} stickers"

    @property
    def engine_options(self) -> Options:
        return Options(**self.options)

    def perform(self) -> None:
        import_module("toonsite.studio.tasks.packs").perform(self)  # The engine stays out of the web process.
