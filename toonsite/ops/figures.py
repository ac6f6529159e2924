"""Queues, timings and failures, read from the jobs' own rows. Nothing here says whose a job is."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, NamedTuple

import numpy as np
from django.db.models import Count, F, Max, Min, QuerySet
from django.utils import timezone

from toonsite.jobs.models import Job, Status, Worker, jobs_of
from toonsite.jobs.queues import Queue

PERIOD = timedelta(hours=24)
MOST_TIMED = 1000
MOST_REASONS = 20
TITLES = {
    "drawing": "Drawings",
    "rendition": "Previews and downloads",
    "pack": "Sticker packs",
    "call": "Calls to the API, under way",
    "bust": "People of sets",
    "export": "Files of sets",
    "archive": "ZIPs of sets",
    "task": "Curation tasks",
}


@dataclass(frozen=True)
class Backlog:
    workers: int
    running: int
    waiting: int
    longest_wait: timedelta


class Seconds(NamedTuple):
    median: float
    ninety_fifth: float


@dataclass(frozen=True)
class Timings:
    title: str
    done: int
    failed: int
    wait: Seconds | None
    work: Seconds | None


@dataclass(frozen=True)
class Failure:
    title: str
    reason: str
    count: int
    latest: datetime


def backlog_of(queue: Queue) -> Backlog:
    queued = [jobs.filter(status=Status.QUEUED) for jobs in jobs_of(queue)]
    oldest = [jobs.aggregate(at=Min("requested_at"))["at"] for jobs in queued]
    return Backlog(
        workers=Worker.objects.alive(queue).count(),
        running=sum(jobs.filter(status=Status.RUNNING).count() for jobs in jobs_of(queue)),
        waiting=sum(jobs.count() for jobs in queued),
        longest_wait=max((timezone.now() - at for at in oldest if at), default=timedelta()),
    )


def recent_timings() -> list[Timings]:
    return [_timings(title, jobs) for title, jobs in _recently_ended().items()]


def recent_failures() -> list[Failure]:
    """By reason, the latest first."""
    failures = [
        Failure(title, *row)
        for title, jobs in _recently_ended().items()
        for row in jobs.filter(status=Status.FAILED).values_list("failure").annotate(Count("id"), Max("ended_at"))
    ]
    return sorted(failures, key=lambda failure: failure.latest, reverse=True)[:MOST_REASONS]


def _recently_ended() -> dict[str, QuerySet[Job]]:
    since = timezone.now() - PERIOD
    kinds = {str(jobs.model._meta.model_name): jobs for queue in Queue for jobs in jobs_of(queue)}
    return {TITLES.get(kind, kind): jobs.filter(ended_at__gt=since).order_by() for kind, jobs in kinds.items()}


def _timings(title: str, jobs: QuerySet[Job]) -> Timings:
    counts = Counter(dict(jobs.values_list("status").annotate(Count("id"))))
    # A try that its owner goes back to is dated anew, and then its wait is unknown.
    timed = jobs.filter(status=Status.DONE, started_at__gte=F("requested_at")).order_by("-ended_at")[:MOST_TIMED]
    times: list[Any] = list(timed.values_list("requested_at", "started_at", "ended_at"))
    waits, works = [start - asked for asked, start, _ in times], [end - start for _, start, end in times]
    return Timings(title, counts[Status.DONE], counts[Status.FAILED], _spread(waits), _spread(works))


def _spread(durations: list[timedelta]) -> Seconds | None:
    return Seconds(*np.percentile([each.total_seconds() for each in durations], (50, 95))) if durations else None
