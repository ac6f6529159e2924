"""Kombu's SQLAlchemy transport, made to run in Celery's event loop.

Without the loop, a worker's children read from one pipe under one lock. A child that is killed while it waits keeps
that lock for ever, and no job is started again. With the loop each child has a pipe of its own.

Kombu's transport would poll for messages. Here a sender also rings a bell, which is a named pipe that the loop watches.
"""

import os
import sqlite3
from contextlib import closing, suppress
from functools import cache
from io import FileIO
from pathlib import Path
from queue import Empty
from typing import Any

from django.conf import settings
from kombu.transport import sqlalchemy
from sqlalchemy.exc import DatabaseError

from toonsite.celery import app

# For a ring that was not heard.
POLL_SECONDS = 0.1
MOST_MESSAGES_A_POLL = 20
WAITING = "SELECT DISTINCT name FROM kombu_message JOIN kombu_queue ON kombu_queue.id = queue_id WHERE visible"


class Channel(sqlalchemy.Channel):  # type: ignore[misc]
    def _put(self, queue: str, payload: Any, **options: Any) -> None:
        super()._put(queue, payload, **options)
        ring(queue)


class Transport(sqlalchemy.Transport):  # type: ignore[misc]
    Channel = Channel
    implements = sqlalchemy.Transport.implements.extend(asynchronous=True)
    # A damaged file too. `serve` replaces it, and the worker connects again.
    connection_errors = (DatabaseError,)

    def register_with_event_loop(self, connection: Any, loop: Any) -> None:
        [queue] = app.amqp.queues.consume_from
        loop.call_repeatedly(POLL_SECONDS, self._deliver_waiting)
        with suppress(OSError):  # Some file systems have no named pipes.
            loop.add_reader(bell := hang_bell(queue), self._answer, bell)

    def _answer(self, bell: int) -> None:
        with suppress(BlockingIOError):
            os.read(bell, 4096)
        self._deliver_waiting()

    def _deliver_waiting(self) -> None:
        if _queues_with_messages() & self._callbacks.keys():
            with suppress(Empty):
                for _ in range(MOST_MESSAGES_A_POLL):
                    self.cycle.get(self._deliver)


@cache
def hang_bell(queue: str) -> int:
    """A descriptor that can be read after each `ring`."""
    path = _bell_of(queue)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    os.mkfifo(path, 0o600)
    # For writing too, or it would read as ended whenever no sender has it open.
    return os.open(path, os.O_RDWR | os.O_NONBLOCK)


def ring(queue: str) -> None:
    with suppress(OSError), FileIO(os.open(_bell_of(queue), os.O_WRONLY | os.O_NONBLOCK), "w") as bell:
        bell.write(b".")


def _bell_of(queue: str) -> Path:
    """In the workers' scratch folder, which goes when they stop."""
    return Path(settings.DATA_FOLDER, "tmp", queue, "bell")


def _queues_with_messages() -> set[str]:
    """Far cheaper than kombu's own look, which takes the write lock."""
    try:
        with closing(sqlite3.connect(settings.BROKER_FILE, timeout=0.05)) as database:
            return {name for (name,) in database.execute(WAITING)}
    except sqlite3.Error:  # It is kept locked, or is about to be replaced.
        return set()
