import threading
import uuid
from io import BytesIO
from typing import IO, Self

from django.db import models
from django.db.models.signals import post_delete
from django.utils import timezone

from synthesis import Image as Pixels
from toonsite.accounts.ownership import Owned
from toonsite.photos import encoding
from toonsite.photos.decoding import read_image, read_photo
from toonsite.photos.storing import discard_files_of, store
from toonsite.photos.stripping import stripped_jpeg

# One decoding can take most of a gigabyte, so uploads take turns.
DECODING = threading.Lock()


class Photo(Owned):
    """An upload's pixels. The original file is not kept, and only a set keeps its name."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    uploaded_at = models.DateTimeField(default=timezone.now)
    file = models.FileField()
    preview = models.FileField()
    byte_count = models.PositiveIntegerField(default=0)

    @classmethod
    def from_upload(cls, upload: IO[bytes]) -> Self:
        """Decode the upload and store its files. The row is not saved yet. Raises `PhotoError`."""
        photo = cls()
        with DECODING:
            content, suffix, preview = _files_for(upload)
        photo.file = store(f"photos/{photo.id}{suffix}", content)
        photo.preview = store(f"photos/{photo.id}.webp", preview)
        photo.byte_count = len(content) + len(preview)
        return photo

    def pixels(self) -> Pixels:
        with self.file.open("rb") as file:
            return read_photo(file)


def _files_for(upload: IO[bytes]) -> tuple[bytes, str, bytes]:
    """The photo, its suffix and its preview."""
    if content := stripped_jpeg(upload):
        # However small a JPEG is decoded, all of it is read, so damage shows.
        return content, ".jpg", encoding.to_preview(read_image(BytesIO(content), encoding.PREVIEW_SIDE))
    image = read_image(upload)
    if image.has_transparency_data:
        return encoding.to_png(image), ".png", encoding.to_preview(image)
    return encoding.to_jpeg(image), ".jpg", encoding.to_preview(image)


post_delete.connect(discard_files_of, sender=Photo)
