from importlib import import_module
from typing import Any

from django.db import models
from django.db.models.signals import pre_delete
from django.urls import reverse

from toonsite.curation.models import Version
from toonsite.jobs.models import Job
from toonsite.jobs.queues import Queue
from toonsite.photos.models import Photo
from toonsite.studio.models.analysis import was_analysed_elsewhere
from toonsite.studio.models.drawing import Drawing


class RenditionKind(models.TextChoices):
    BEFORE = "before"
    FACES = "faces"
    BOXES = "boxes"  # where the faces are
    THUMBNAIL = "thumbnail"
    VARIANTS = "variants"  # the words for those of a caricature, and for its traits
    REDRAWING = "redrawing"
    ANIMATION = "animation"
    EXPLANATION = "explanation"
    FILE = "file"  # a download that is ready to send


# The page asks for these by itself, once a drawing has ended.
PAGE_KINDS = (RenditionKind.BEFORE, RenditionKind.FACES, RenditionKind.THUMBNAIL, RenditionKind.VARIANTS)


class Rendition(Job):
    """Something else that a worker makes from a photo. It can always be made again, so it is kept only for a day."""

    queue = Queue.DRAWINGS
    spare = models.Q(kind__in=PAGE_KINDS)

    photo = models.ForeignKey(Photo, models.CASCADE, related_name="renditions")
    drawing = models.ForeignKey(Drawing, models.CASCADE, null=True, related_name="renditions")
    kind = models.CharField(max_length=20, choices=RenditionKind)
    options = models.JSONField()
    point = models.JSONField(null=True)  # to explain, in hundredths of the picture
    output = models.JSONField(null=True)  # of a file: the fields of an `Output`
    cache_key = models.CharField(max_length=64)

    file = models.FileField(blank=True)
    byte_count = models.PositiveIntegerField(default=0)
    answer = models.JSONField(null=True)

    class Meta:
        indexes = (models.Index(fields=("requested_at",), name="renditions_by_age"),)

    @property
    def url(self) -> str:
        return reverse("rendition", args=[self.id])

    @property
    def is_spare(self) -> bool:
        return self.kind in PAGE_KINDS

    def is_quicker_elsewhere(self) -> bool:
        return was_analysed_elsewhere(self.photo_id)

    def perform(self) -> None:
        import_module("toonsite.studio.tasks.renditions").perform(self)  # The engine stays out of the web process.


def delete_explanations(instance: Version, **_signal: Any) -> None:
    """They show the examples' faces, which must not outlast a purge."""
    Rendition.objects.filter(kind=RenditionKind.EXPLANATION, options__style=instance.collection.slug).delete()


pre_delete.connect(delete_explanations, sender=Version)
