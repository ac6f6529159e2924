import threading
import uuid
from typing import IO, Self

from django.conf import settings
from django.db import models
from django.db.models.signals import post_delete
from django.utils import timezone

from synthesis.arrays import Image as Pixels
from toonsite.photos import encoding
from toonsite.photos.decoding import read_photo
from toonsite.photos.storing import discard_files_of, store

# One decoding can take most of a gigabyte, so uploads take turns.
DECODING = threading.Lock()


class PhotoQuerySet(models.QuerySet["Photo"]):
    def visible_to(self, visitor_key: str) -> Self:
        """The one rule for who may see a photo and its drawings."""
        return self.filter(owner=visitor_key, uploaded_at__gt=timezone.now() - settings.KEEP_PICTURES_FOR)

    def expired(self) -> Self:
        return self.filter(uploaded_at__lte=timezone.now() - settings.KEEP_PICTURES_FOR)


class Photo(models.Model):
    """An upload, rebuilt from its pixels. Neither the original file nor its name is kept."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.CharField(max_length=32, db_index=True)
    uploaded_at = models.DateTimeField(default=timezone.now, db_index=True)
    file = models.FileField()
    preview = models.FileField()

    objects = PhotoQuerySet.as_manager()

    @classmethod
    def from_upload(cls, upload: IO[bytes]) -> Self:
        """Decode the upload and store its files. The row is not saved yet. Raises `PhotoError`."""
        photo = cls()
        with DECODING:
            pixels = read_photo(upload)
            if encoding.has_alpha(pixels):
                photo.file = store(f"photos/{photo.id}.png", encoding.to_png(pixels))
            else:
                photo.file = store(f"photos/{photo.id}.jpg", encoding.to_jpeg(pixels))
            photo.preview = store(f"photos/{photo.id}.webp", encoding.to_preview(pixels))
        return photo

    def pixels(self) -> Pixels:
        with self.file.open("rb") as file:
            return read_photo(file)


post_delete.connect(discard_files_of, sender=Photo)
