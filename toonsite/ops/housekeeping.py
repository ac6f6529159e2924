"""The chores that `serve` repeats while the site runs. Several machines can safely do them at once."""

from collections.abc import Callable, Iterable
from functools import partial

from toonsite.api.calls import forget_abandoned_calls
from toonsite.curation.models import Task
from toonsite.curation.version_cache import forget_deleted
from toonsite.jobs.queues import Queue
from toonsite.jobs.recovery import forget_ended_workers, recover_abandoned, wake_idle_workers
from toonsite.jobs.repeating import repeat
from toonsite.ops import broker
from toonsite.ops.strays import tend_strays
from toonsite.photos.deletions import finish_deletions
from toonsite.privacy.retention import delete_expired
from toonsite.sets.deleting import delete_old_zips_and_empty_sets
from toonsite.storage.scrubbing import empty_write_ahead_log, scrub_database
from toonsite.studio.requesting import delete_old_spares

# With the seconds between rounds.
Chores = dict[Callable[[], None], float]

EVERYWHERE: Chores = {recover_abandoned: 3, wake_idle_workers: 3, forget_deleted: 60}
WITH_THE_WEB_SERVER: Chores = {
    broker.keep_in_order: 5,
    empty_write_ahead_log: 5,
    forget_abandoned_calls: 15,
    delete_expired: 60,
    delete_old_spares: 60,
    delete_old_zips_and_empty_sets: 60,
    Task.discard_spent_uploads: 60,
    finish_deletions: 60,
    tend_strays: 60 * 60,
    scrub_database: 24 * 60 * 60,
}


def start_housekeeping(has_web_server: bool, queues: Iterable[Queue]) -> None:
    for chore, seconds in (EVERYWHERE | (WITH_THE_WEB_SERVER if has_web_server else {})).items():
        repeat(chore.__name__, chore, seconds)
    for queue in queues:
        repeat(forget_ended_workers.__name__, partial(forget_ended_workers, queue), 1)
