"""Refusing work past a limit, before anything is decoded or stored. Each check raises `LimitError`.

A guest can become another guest by dropping a cookie, so the limits also hold for all who share an address. Who those
are is remembered in the cache until the next day ends. No address is written to the database.
"""

import ipaddress
import math
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest

from toonsite.accounts.guests import guest_key, remember_guest
from toonsite.configuration.limits import Limits
from toonsite.core.refusals import LimitError
from toonsite.jobs.lines import lines_of
from toonsite.jobs.queues import Queue
from toonsite.storage.space import check_room
from toonsite.studio.models import Drawing, Pack, Rendition
from toonsite.studio.usage import bytes_kept

HOUR = 60 * 60
DAY = 24 * HOUR

# How many more jobs count against these people, for a request of some kind.
Backlog = Callable[[set[str]], int]


@dataclass(frozen=True)
class Party:
    """One person, or everyone at an address."""

    key: str
    people: set[str]  # users' ids and guests' keys, which are also the requesters of their jobs
    limits: Limits
    subject: str

    def check(self, is_upload: bool, is_download: bool, backlog: Backlog) -> None:
        self.check_queue(backlog(self.people))
        # Someone who has run out of room can still take their pictures away.
        if not is_download:
            self.check_storage()
        if is_upload:
            self.count_upload()

    def check_queue(self, others: int) -> None:
        # What the page asks for by itself does not count.
        lines = (line for line in lines_of(Queue.DRAWINGS) if line.person in self.people and not line.is_spare)
        count = sum(line.length for line in lines if line.kind in (Drawing, Pack, Rendition))
        if count + others >= self.limits.queued_jobs:
            raise LimitError(f"{self.subject} have too many pictures waiting; try again when some have been drawn")

    def check_storage(self) -> None:
        if self.bytes_kept() >= self.limits.megabytes * 10**6:
            raise LimitError(
                f"{self.subject} have used all {self.limits.megabytes:,} MB of room here; delete some drawings first",
                "out_of_room",
                HOUR,
            )

    def bytes_kept(self) -> int:
        users = {person for person in self.people if _is_user(person)}
        return bytes_kept(list(map(int, users)), self.people - users)

    def count_upload(self) -> None:
        hour, seconds_in = divmod(int(time.time()), HOUR)
        counter = f"uploads:{hour}:{self.key}"
        cache.add(counter, 0, HOUR)
        with suppress(ValueError):  # The cache has lost it since.
            if cache.incr(counter) > self.limits.uploads_an_hour:
                raise LimitError(
                    f"{self.subject} have reached the limit of {self.limits.uploads_an_hour:,} photos an hour;"
                    f" try again in {math.ceil((HOUR - seconds_in) / 60)} min",
                    "too_many_uploads",
                    HOUR - seconds_in,
                )


def admit(
    request: HttpRequest,
    is_upload: bool = False,
    is_download: bool = False,
    backlog: Backlog = lambda people: 0,
    payer: Party | None = None,
) -> None:
    """Let the request start a job. It counts against whoever asks, or else the `payer`, such as an event's host."""
    check_room()
    address, day = _address_of(request), int(time.time()) // DAY
    today, yesterday = f"people:{day}:{address}", f"people:{day - 1}:{address}"
    person = payer.key if payer else str(request.user.pk or guest_key(request))
    people = {*cache.get(today, ()), *cache.get(yesterday, ()), person} - {""}
    everyone = Party(address, people, settings.LIMITS["address"], "you and others on your network")
    for party in [payer or _alone(person), everyone] if person else [everyone]:
        party.check(is_upload, is_download, backlog)
    # Only now, so that a refused stranger gets no cookie and no entry in the cache.
    if not person:
        person = remember_guest(request)
        _alone(person).check(is_upload, is_download, backlog)
    if person not in (seen := cache.get(today, set())):
        cache.set(today, seen | {person}, 2 * DAY)


def is_out_of_room(person: str) -> bool:
    return _alone(person).bytes_kept() >= settings.LIMITS["person"].megabytes * 10**6


def _alone(person: str) -> Party:
    return Party(person, {person}, settings.LIMITS["person"], "you")


def _is_user(person: str) -> bool:
    """A guest's key is longer than any id."""
    return person.isdecimal() and len(person) < 20


def _address_of(request: HttpRequest) -> str:
    """Waitress has already put a trusted proxy's word in REMOTE_ADDR. With IPv6 one home has a whole /64."""
    try:
        address = ipaddress.ip_address(request.META["REMOTE_ADDR"].strip("[]"))
    except ValueError:
        return "unknown"
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or ipaddress.ip_network((address, 64), strict=False))
    return str(address)
