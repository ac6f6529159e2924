from importlib import import_module

from django.db import models
from django.db.models.signals import post_delete

from toonsite.accounts.ownership import Owned
from toonsite.jobs.models import Job
from toonsite.jobs.queues import Queue
from toonsite.photos.storing import discard_files_of

# Housekeeping sets stray files aside for a month. It does not look here: see `calls.forget_abandoned_calls`.
CALLS_FOLDER = "calls"


class Call(Owned, Job):
    """A `POST draw`, for as long as its client waits.

    It has an end and no owner, so that no list, export or backup holds it. The waiting request keeps putting that off.
    """

    queue = Queue.DRAWINGS
    is_work = False

    options = models.JSONField()  # as a drawing's
    output = models.JSONField()  # the fields of an `Output`
    # The photo's bare pixels: no metadata, no loss, and no time spent on compression. They have no shape if they
    # are still as a JPEG held them.
    pixels = models.FileField()
    pixels_shape = models.JSONField()
    file = models.FileField(blank=True)

    def perform(self) -> None:
        import_module("toonsite.api.tasks").perform(self)  # The engine stays out of the web process.


class Receipt(Owned):
    """What a request with an Idempotency-Key made."""

    is_work = False

    key_digest = models.CharField(max_length=64)
    request_digest = models.CharField(max_length=64)
    made_id = models.UUIDField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=("user", "key_digest"), name="one_receipt_for_a_key"),)


post_delete.connect(discard_files_of, sender=Call)
