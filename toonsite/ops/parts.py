"""The parts of the site, each of which is one child process of `serve`."""

import os
import socket

from django.conf import settings

from toonsite.configuration.address import ANY_ADDRESS
from toonsite.jobs.queues import Queue
from toonsite.ops import listening
from toonsite.ops.children import Child
from toonsite.ops.errors import ServeError

WORKER = ("celery", "--quiet", "--app=toonsite.celery", "worker", "--without-mingle", "--without-gossip")
# A training takes minutes, and gives way to anyone who is waiting for a drawing.
CURATION_NICENESS = 10


def web_server(listener: socket.socket, host: str) -> Child:
    """`serve` keeps the socket, so while this is being started again browsers wait, and are not turned away."""
    names = os.environ.get("TOONSITE_ALLOWED_HOSTS", "")
    if not names and not settings.PUBLIC_URL:
        names = ",".join(listening.host_names(host, listener.getsockname()[0]))
    if settings.MAIL_CONFIGURED and {"*", ANY_ADDRESS} & set(map(str.strip, names.split(","))):
        # Anyone could have a reset link sent out that leads to a host of their own.
        raise ServeError("a site that sends mail must know its name; set TOONSITE_ALLOWED_HOSTS to it")
    arguments = ["toonsite.ops.web_server", str(listener.fileno())]
    # Or glibc would keep a decoded photo's worth of memory for each thread that has ever taken an upload.
    environment = {"MALLOC_ARENA_MAX": "1"} | _environment() | {"TOONSITE_ALLOWED_HOSTS": names}
    return Child("web", arguments, environment, pass_fds=[listener.fileno()])


def workers(queue: Queue, drawing_workers: int) -> Child:
    count, niceness = (drawing_workers, 0) if queue == Queue.DRAWINGS else (1, CURATION_NICENESS)
    # Past it Celery ends the worker's process, and the job counts as interrupted.
    time_limit = f"--time-limit={settings.JOB_SECONDS[queue]}"
    arguments = [*WORKER, time_limit, f"--queues={queue}", f"--concurrency={count}", f"--hostname={queue}@%h"]
    return Child(queue.value, arguments, _environment(), niceness=niceness)


def _environment() -> dict[str, str]:
    return {**os.environ, "TOONSITE_DATA": str(settings.DATA_FOLDER)}
