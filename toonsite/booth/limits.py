"""How an event counts against its host's limits.

A guest is one upload and one waiting picture, however many looks they are offered. Phones together get only half of
each limit, so they cannot close the booth itself.
"""

from dataclasses import replace

from django.conf import settings
from django.http import HttpRequest

from toonsite.booth.models import Event, Look, Visit
from toonsite.booth.stations import Station
from toonsite.configuration.limits import Limits
from toonsite.core.refusals import LimitError
from toonsite.jobs.models import PENDING
from toonsite.studio.limits import Party, admit

MOST_EVENTS = 50
PHONE_UPLOADS_AN_HOUR = 15


def admit_guest(request: HttpRequest, station: Station) -> None:
    """Let a visit begin. Raises `LimitError`."""
    guests = guests_of(station.event)

    def waiting(people: set[str]) -> int:
        hosts = [person for person in people if person.isdecimal() and len(person) < 19]  # the rest are guests' keys
        visits = Visit.objects.filter(user_id__in=hosts).exclude(station=station.key)  # whose last is about to go
        return Look.objects.filter(visit__in=visits, status__in=PENDING).values("visit").order_by().distinct().count()

    if not station.device:
        phones = phones_of(station.event)
        phones.check_queue(waiting(phones.people))
        if is_full(phones):
            raise LimitError("this event has no room for more pictures from phones; use the booth, or tell the host")
        # Only now, so that being told to wait costs a guest nothing.
        Party(station.key, set(), replace(phones.limits, uploads_an_hour=PHONE_UPLOADS_AN_HOUR), "you").count_upload()
        phones.count_upload()
    if is_full(guests):
        raise LimitError("this event has no room for more pictures; please tell the host")
    admit(request, is_upload=True, backlog=waiting, payer=guests)


def guests_of(event: Event) -> Party:
    host = str(event.user_id)
    return Party(host, {host}, settings.LIMITS["person"], "the guests here")


def phones_of(event: Event) -> Party:
    guests = guests_of(event)
    half = Limits(**{name: (most + 1) // 2 for name, most in vars(guests.limits).items()})
    return Party(f"{guests.key}:phones", guests.people, half, "the phones here")


def is_full(party: Party) -> bool:
    return party.bytes_kept() >= party.limits.megabytes * 10**6
