"""What each of Celery's child processes does before it takes jobs."""

import gc
import os
import signal
from functools import partial
from typing import Any

from celery.signals import worker_process_init

import synthesis
from synthesis import GIVE_BACK_EVERY, give_back_memory
from toonsite.celery import app
from toonsite.jobs.models import HEARTBEAT
from toonsite.jobs.queues import Queue
from toonsite.jobs.repeating import repeat
from toonsite.jobs.running import AT_WORK, heartbeat

# What a usual drawing needs stays at hand for the next, which is a tenth quicker for it.
SPARE_BYTES = 80 * 10**6


@worker_process_init.connect
def start_worker(**_signal: Any) -> None:
    [queue] = map(Queue, app.amqp.queues.consume_from)
    # After the fork: OpenCV's threads do not survive one.
    try:
        if queue == Queue.DRAWINGS:  # The other is seldom used, and stays small until it is.
            synthesis.warm_up()
            synthesis.warm_up(synthesis.shapes_names()[1])  # the first designed style, which a new site opens on
    except Exception:
        # Celery would log this and carry on with a worker that cannot draw.
        os.kill(os.getppid(), signal.SIGTERM)
        raise
    gc.freeze()  # What is loaded by now stays, so a collection need not go through it each time.
    repeat("The worker's check-in", partial(heartbeat, queue), HEARTBEAT.total_seconds())
    repeat("Giving back memory", _shrink_between_jobs, GIVE_BACK_EVERY)


def _shrink_between_jobs() -> None:
    if not AT_WORK.locked():
        give_back_memory(SPARE_BYTES)
