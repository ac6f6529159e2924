"""Who is waiting for a worker, and whose turn it is."""

from functools import cache
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import BooleanField, CharField, Count, ExpressionWrapper, Min, QuerySet, Value
from django.db.models.functions import Cast

from toonsite.jobs.models import PENDING, Job, Status, Worker, jobs_of
from toonsite.jobs.queues import Queue


class Line(NamedTuple):
    """One person's pending jobs that are alike in all of these."""

    kind: type[Job]
    person: str
    is_spare: bool
    status: str
    worker: str | None
    length: int

    @property
    def jobs(self) -> QuerySet[Job]:
        theirs = self.kind._default_manager.filter(status=self.status, **{self.kind.person_field: self.person})
        return theirs.filter(self.kind.spare if self.is_spare else ~self.kind.spare)


def lines_of(queue: Queue) -> list[Line]:
    """In the order of their first jobs' turns."""
    kinds = jobs_of(queue)
    with connection.cursor() as cursor:
        cursor.execute(*_query_for_lines(queue))
        rows = cursor.fetchall()
    return [Line(kinds[number].model, person, bool(spare), *rest) for number, person, spare, *rest, _turn in rows]


def next_job(worker: Worker, favourite: str | None = None) -> Job | None:
    """The first that this worker may take. Of spare jobs, the `favourite` person's come first."""
    lines = lines_of(Queue(worker.queue))
    elsewhere = [line for line in lines if line.status == Status.RUNNING and line.worker not in (None, worker.name)]
    waiting = [line for line in lines if line.status == Status.QUEUED and _may_start(line, elsewhere, worker)]
    if waiting and waiting[0].is_spare:
        waiting.sort(key=lambda line: not (line.is_spare and line.person == favourite))
    return next(filter(None, (line.jobs.order_by("turn").first() for line in waiting)), None)


def count_ahead(job: Job) -> int:
    """How many jobs wait before this one."""
    kinds = {line.kind for line in lines_of(job.queue) if line.status == Status.QUEUED}
    return sum(kind._default_manager.filter(status=Status.QUEUED, turn__lt=job.turn).count() for kind in kinds)


def _may_start(line: Line, running_elsewhere: list[Line], worker: Worker) -> bool:
    """One person never holds every worker. Their spare jobs take only one, which by then has their photo in memory."""
    held = {each.worker for each in running_elsewhere if line.person and each.person == line.person}
    if not held:
        return True
    return not line.is_spare and Worker.objects.alive(Queue(worker.queue)).count() > len(held) + 1


@cache
def _query_for_lines(queue: Queue) -> tuple[str, Any]:
    """Written once, since Django takes thirty times as long to write it as the database takes to run it."""
    first, *rest = (
        jobs.filter(status__in=PENDING)
        .annotate(
            kind_number=Value(number),
            whose=Cast(jobs.model.person_field, CharField()),
            spare_row=ExpressionWrapper(jobs.model.spare, BooleanField()),
        )
        .values("kind_number", "whose", "spare_row", "status", "worker")
        .annotate(length=Count("*"), first_turn=Min("turn"))
        .order_by()
        for number, jobs in enumerate(jobs_of(queue))
    )
    return first.union(*rest, all=True).order_by("first_turn").query.sql_with_params()
