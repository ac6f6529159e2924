"""Deleting what visitors leave behind."""

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.utils import timezone

from toonsite.photos.models import Photo
from toonsite.photos.storing import discard_older_than


def delete_expired() -> None:
    """Delete each photo that has had its time, with its drawings and their files."""
    with transaction.atomic():
        Photo.objects.expired().delete()
    SessionStore.clear_expired()
    # A crash can leave a file without a row. No row outlives this age, so no file may.
    discard_older_than(timezone.now() - settings.KEEP_PICTURES_FOR)
