"""The checks of `toonsite doctor`. Each says what it found, or raises. None changes the site's data."""

import hashlib
import shutil
import uuid
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection

import synthesis
from synthesis import artist_names
from toonsite.api.models import CALLS_FOLDER
from toonsite.backup.schema import applied_migrations, known_migrations
from toonsite.celery import app
from toonsite.core.logs import redacted
from toonsite.jobs.queues import Queue
from toonsite.ops.figures import backlog_of
from toonsite.ops.strays import set_aside_files
from toonsite.photos.deletions import SET_ASIDE
from toonsite.photos.storing import discard, store
from toonsite.privacy.retention import FOLDERS, named_files, stored_files
from toonsite.storage.damage import damaged_files

LEAST_FREE_GB = 1
LONGEST_WAIT = timedelta(minutes=5)
MOST_NAMED = 10


class UnwellError(Exception):
    """The message names the fault and the remedy."""


def examine() -> Iterator[tuple[str, bool, str]]:
    """Each check's name, whether it passed, and what it found."""
    sound_database = True
    for check in (models, database, disk, storage, broker, workers, files):
        name = check.__name__
        try:
            if check in (workers, files) and not sound_database:
                raise UnwellError("cannot be checked until the database passes")
            yield name, True, check()
        except Exception as error:  # Whatever goes wrong is a finding, and the other checks still run.
            sound_database &= check is not database
            cause = str(error) if isinstance(error, UnwellError) else f"{type(error).__name__}: {error}"
            yield name, False, redacted(" ".join(cause.split()))


def models() -> str:
    # Imported here, so that an engine that cannot even load is a finding too.
    from synthesis import open_artist, open_style
    from synthesis.face import MODELS

    for checksum, name in map(str.split, (MODELS / "SHA256SUMS").read_text().splitlines()):
        if hashlib.sha256((MODELS / name).read_bytes()).hexdigest() != checksum:
            raise UnwellError(f"{MODELS / name} is damaged; install Toonsite again")
    for name in synthesis.style_names():
        open_style(name)
    for name in artist_names():
        open_artist(name)
    synthesis.warm_up()
    return "the checksums match, the starters open, and a sample photo was drawn"


def database() -> str:
    applied, known = applied_migrations(), known_migrations()
    if not applied:
        raise UnwellError(f"there is no site in {settings.DATA_FOLDER}; run this with the same settings as `serve`")
    if applied - known:
        raise UnwellError("it belongs to a newer Toonsite; upgrade")
    if known - applied:
        raise UnwellError("it belongs to an older Toonsite; restart `serve`, which brings it up to date")
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            [verdict] = cursor.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise UnwellError(f"it is damaged ({verdict}); restore a backup")
    return f"{connection.display_name}, up to date"


def disk() -> str:
    free = shutil.disk_usage(settings.DATA_FOLDER).free / 10**9
    if free < LEAST_FREE_GB:
        raise UnwellError(f"only {free:.2f} GB is free for {settings.DATA_FOLDER}; make room")
    return f"{free:,.0f} GB is free for {settings.DATA_FOLDER}"


def storage() -> str:
    content = uuid.uuid4().bytes
    name = store(f"photos/{content.hex()}.probe", content)
    try:
        with default_storage.open(name) as file:
            if file.read() != content:
                raise UnwellError("a file came back changed; check the disk or the bucket")
    finally:
        discard(name)
    return "a file was written, read and deleted"


def broker() -> str:
    with app.connection_for_write() as link:
        link.ensure_connection(max_retries=0)
        channel: Any = link.default_channel
        counts = [channel.queue_declare(queue=queue.value).message_count for queue in Queue]
    return f"it answers; messages waiting: {sum(counts):,}"


def workers() -> str:
    backlogs = {queue: backlog_of(queue) for queue in Queue}
    if idle := [queue for queue, backlog in backlogs.items() if not backlog.workers]:
        raise UnwellError(f"none is ready for {' or '.join(idle)}; start `serve`, or read its log")
    if (wait := backlogs[Queue.DRAWINGS].longest_wait) > LONGEST_WAIT:
        raise UnwellError(
            f"a drawing has waited {wait // timedelta(minutes=1)} minutes; add workers, or read their log"
        )
    return ", ".join(f"{each.workers} for {queue} ({each.waiting:,} waiting)" for queue, each in backlogs.items())


def files() -> str:
    # The site may be running. A file that is named both before and after the listing must be in it.
    before, stored, after = _lasting_files(), set(stored_files()), _lasting_files()
    aside = set_aside_files()
    if wanted := (after - stored) & aside.keys():
        raise UnwellError(f"rows name files that are set aside ({len(wanted):,}); run `toonsite doctor --bring-back`")
    faults = {"gone": sorted((before & after) - stored), "empty or cut short": _damaged(after)}
    if found := [f"{fault}: {_some_of(names)}" for fault, names in faults.items() if names]:
        raise UnwellError(f"rows name files that are {'; and '.join(found)}; see docs/running/operating.md")
    strays = stored - before - after
    finding = f"{len(after):,} named by rows, all present; {len(strays):,} without a row"
    if aside:
        finding += (
            f"; {len(aside):,} set aside in {SET_ASIDE}, to be deleted from {min(aside.values()):%Y-%m-%d} on"
            " (`toonsite doctor --bring-back` returns them)"
        )
    return finding


def _lasting_files() -> set[str]:
    """Those of the API's calls last seconds, and `stored_files` does not list them."""
    return {name for name in named_files() if not name.startswith(f"{CALLS_FOLDER}/")}


def _damaged(named: set[str]) -> list[str]:
    ours: Any = default_storage  # both of ours can list sizes
    sizes = {name: size for folder in FOLDERS for name, size in ours.sizes(folder).items() if name in named}
    return damaged_files([model._base_manager.all() for model in apps.get_models()], sizes)


def _some_of(names: list[str]) -> str:
    more = f" and {len(names) - MOST_NAMED:,} more" if len(names) > MOST_NAMED else ""
    return ", ".join(names[:MOST_NAMED]) + more
