"""The life of a drawing job.

The row is the truth and every change to it is a conditional UPDATE. A broker message only tells a worker to look
for a row, so a lost or doubled message does no harm.
"""

import logging
from dataclasses import asdict

from django.db.models import F, QuerySet

import synthesis
from synthesis.arrays import Image as Pixels
from toonsite.photos import encoding
from toonsite.photos.storing import discard, store
from toonsite.studio.models import Drawing, Status, Worker

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 2
UNEXPECTED = "something went wrong on the server while drawing; try again, or use another photo"
INTERRUPTED = "the drawing was interrupted twice; try again, or use another photo"


def claim_next(worker: Worker) -> Drawing | None:
    """Take the oldest queued drawing, unless another worker gets there first."""
    queued = Drawing.objects.filter(status=Status.QUEUED)
    while drawing := queued.select_related("photo").first():
        unchanged = queued.filter(id=drawing.id, attempts=drawing.attempts)
        if unchanged.update(status=Status.RUNNING, worker=worker, attempts=F("attempts") + 1):
            drawing.attempts += 1
            return drawing
    return None


def run(drawing: Drawing) -> None:
    """Draw a claimed drawing and record how it ended."""
    claim = _claim_on(drawing)

    def record_stage(stage: synthesis.Stage) -> None:
        claim.update(stage=stage)

    try:
        cartoon = synthesis.draw(drawing.photo.pixels(), **asdict(drawing.engine_options), on_stage=record_stage)
        finish(drawing, cartoon)
    except synthesis.SynthesisError as error:
        refused = isinstance(error, synthesis.NoFaceError | synthesis.ProfileError)
        claim.update(status=Status.FAILED, failure=str(error), refused=refused)
    except Exception:
        # No row means that the visitor deleted the photo meanwhile, which is no fault.
        if claim.update(status=Status.FAILED, failure=UNEXPECTED):
            logger.exception("Drawing %s failed", drawing.id)


def finish(drawing: Drawing, cartoon: Pixels) -> None:
    """Store the result, unless the drawing has been deleted or handed to another worker."""
    file = store(f"drawings/{drawing.id}.png", encoding.to_png(cartoon))
    preview = store(f"drawings/{drawing.id}.webp", encoding.to_preview(cartoon))
    if not _claim_on(drawing).update(status=Status.DONE, file=file, preview=preview):
        discard(file, preview)


def recover_abandoned() -> None:
    """Queue again each drawing whose worker has died, or fail it if that keeps happening."""
    Worker.objects.dead().delete()
    abandoned = Drawing.objects.filter(status=Status.RUNNING, worker=None)
    abandoned.filter(attempts__gte=MAX_ATTEMPTS).update(status=Status.FAILED, failure=INTERRUPTED)
    abandoned.filter(attempts__lt=MAX_ATTEMPTS).update(status=Status.QUEUED, stage="")


def _claim_on(drawing: Drawing) -> QuerySet[Drawing]:
    """The drawing's row, for as long as this attempt holds it."""
    return Drawing.objects.filter(id=drawing.id, status=Status.RUNNING, attempts=drawing.attempts)
