"""Holding a request open until a worker has news, so that the browser hears of it at once."""

import threading
import time
from typing import Any

from django.db import connection
from django.db.models import QuerySet

# Most of the web server's threads stay free for everything else.
PLACES = threading.BoundedSemaphore(6)
PLACES_FOR_THUMBNAILS = threading.BoundedSemaphore(2)
# The seconds between looks grow with the wait, so that a long one costs little more than a short one.
SHARE_OF_WAIT, LEAST_PAUSE, MOST_PAUSE = 0.04, 0.004, 0.05


def wait_while(rows: QuerySet[Any], seconds: float) -> bool:
    """Return when there are no such rows, or after `seconds`. False, at once, if too many requests wait already."""
    if not PLACES.acquire(blocking=False):
        return False
    try:
        # The query is written once, since that is nearly all of its cost.
        start, query = time.monotonic(), rows.order_by().values("pk")[:1].query.sql_with_params()
        with connection.cursor() as cursor:
            while (waited := time.monotonic() - start) < seconds:
                cursor.execute(*query)
                if not cursor.fetchall():
                    break
                time.sleep(min(max(waited * SHARE_OF_WAIT, LEAST_PAUSE), MOST_PAUSE))
    finally:
        PLACES.release()
    return True


def wait_for_thumbnails(pending: QuerySet[Any], seconds: float) -> bool:
    """Like `wait_while`, for only a few pages, so that places are left for those that wait for a picture."""
    if not PLACES_FOR_THUMBNAILS.acquire(blocking=False):
        return False
    try:
        return wait_while(pending, seconds)
    finally:
        PLACES_FOR_THUMBNAILS.release()
