"""What each of Celery's child processes does before it takes jobs."""

import logging
import os
import signal
import threading
import time
from typing import Any

from celery.signals import worker_process_init
from django.db import DatabaseError

import synthesis
from toonsite.studio.models import HEARTBEAT, Worker

logger = logging.getLogger(__name__)


@worker_process_init.connect
def start_worker(**_signal: Any) -> None:
    # After the fork: OpenCV's threads do not survive one.
    try:
        synthesis.warm_up()
    except Exception:
        # Celery would log this and carry on with a worker that cannot draw.
        os.kill(os.getppid(), signal.SIGTERM)
        raise
    threading.Thread(target=keep_checking_in, daemon=True).start()


def keep_checking_in() -> None:
    while True:
        try:
            Worker.check_in()
        except DatabaseError:
            logger.exception("The worker could not check in")
        time.sleep(HEARTBEAT.total_seconds())
