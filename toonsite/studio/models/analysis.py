from importlib import import_module
from uuid import UUID

from django.db import models

from toonsite.photos.models import Photo


class SavedAnalysis(models.Model):
    """What the engine has found in a photo, so that no worker has to find it again."""

    photo = models.OneToOneField(Photo, models.CASCADE, primary_key=True, related_name="+")
    file = models.FileField(blank=True)
    byte_count = models.PositiveIntegerField(default=0)
    findings = models.PositiveIntegerField(default=0)


def was_analysed_elsewhere(photo_id: UUID | None) -> bool:
    """Whether some worker has had the photo, and this one does not have it now. Only a worker calls this."""
    is_here = import_module("toonsite.studio.tasks.analyses").is_in_memory(photo_id)
    return not is_here and SavedAnalysis.objects.filter(photo=photo_id).exists()
