"""The queues. Each has workers of its own, so that hours of training never hold up a drawing."""

from django.db import models

from toonsite.celery import app
from toonsite.core.outages import Outage

BROKER_OUTAGE = Outage("The broker cannot be used, so jobs wait until it is back")
RUN_NEXT = "toonsite.jobs.running.run_next"
# Seconds for which a worker takes one job after another, before it waits for a message again.
STRETCH = 2


class Queue(models.TextChoices):
    DRAWINGS = "drawings"
    CURATION = "curation"


def wake_a_worker(queue: Queue) -> None:
    """The message names no job: it only tells a worker to look for a row, so a lost or doubled one does no harm."""
    if BROKER_OUTAGE.is_on:
        return
    try:
        app.send_task(RUN_NEXT, [queue, STRETCH], queue=queue.value, ignore_result=True, retry=False)
    except Exception as error:  # Each transport has its own. The row stands, and `wake_idle_workers` will find it.
        BROKER_OUTAGE.begin(error)
