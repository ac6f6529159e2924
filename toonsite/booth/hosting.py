"""What a host does to an event."""

from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from typing import IO

from django.db import transaction
from django.db.models import F

from toonsite.booth.models import Device, Event, GuestPicture
from toonsite.booth.visiting import delete_visits
from toonsite.core.locking import locked
from toonsite.outputs.credits import CREDITS_FILE, credits_text
from toonsite.photos.deletions import PendingDeletion
from toonsite.photos.storing import store


def create(event: Event, logo: bytes) -> None:
    _give_logo(event, logo)
    event.save()


def change(event: Event, changes: dict[str, object], logo: bytes | None) -> None:
    """An empty `logo` removes it. Guests were told how long their pictures are kept, so that can only get shorter."""
    with locked(event):
        for name, value in changes.items():
            setattr(event, name, value)
        if logo is not None:
            if event.logo:
                transaction.on_commit(PendingDeletion.objects.create(names=[event.logo.name]).try_to_finish)
            _give_logo(event, logo)
        event.save()
        sooner = F("made_at") + event.keep_for
        GuestPicture.objects.filter(event=event, expires_at__gt=sooner).update(expires_at=sooner)


def revoke(device: Device) -> None:
    with locked(device.event):
        delete_visits(device.event.visits.filter(device=device))
        device.delete()


def end(event: Event) -> None:
    with locked(event):
        delete_visits(event.visits.all())
        event.delete()


def wall_files(event: Event) -> Iterator[tuple[str, IO[bytes]]]:
    """The members of the host's ZIP, oldest first."""
    credits: dict[str, None] = {}
    for number, picture in enumerate(GuestPicture.objects.on_wall().filter(event=event).reverse(), 1):
        with suppress(FileNotFoundError):  # Its guest has deleted it since.
            for folder, stored in (("framed", picture.card), ("drawings", picture.drawing)):
                with stored.open("rb") as file:
                    yield f"{folder}/{number:04}.jpg", file
            credits[credits_text(picture.credits)] = None
    if text := "".join(credits):
        yield CREDITS_FILE, BytesIO(text.encode())


def _give_logo(event: Event, logo: bytes) -> None:
    event.logo, event.byte_count = store(f"drawings/{event.id}-logo.png", logo) if logo else "", len(logo)
