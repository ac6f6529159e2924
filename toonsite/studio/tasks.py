"""Handing drawings to the workers."""

from dataclasses import asdict

from django.db import transaction

from synthesis import Options
from toonsite.celery import app
from toonsite.photos.models import Photo
from toonsite.studio import jobs
from toonsite.studio.models import Drawing, Status, Worker


@app.task
def draw_next() -> None:
    if drawing := jobs.claim_next(Worker.check_in()):
        jobs.run(drawing)


@transaction.atomic
def request_drawing(photo: Photo, options: Options) -> Drawing:
    """Queue a drawing, or return the one that this photo already has with these options."""
    # The same request always gives the same picture, so only a failure is worth repeating.
    drawing = photo.drawings.exclude(status=Status.FAILED).filter(options=asdict(options)).first()
    if drawing is None:
        drawing = photo.drawings.create(options=asdict(options))
        # Robust: if the broker is down the row still stands, and `wake_idle_workers` will find it.
        transaction.on_commit(lambda: draw_next.delay(), robust=True)
    return drawing


def wake_idle_workers() -> None:
    """Send new messages for queued drawings that a free worker ought to have taken."""
    if Worker.objects.alive().exclude(drawing__status=Status.RUNNING).exists():
        for _ in range(Drawing.objects.filter(status=Status.QUEUED).count()):
            draw_next.delay()
