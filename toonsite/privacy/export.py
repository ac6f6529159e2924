"""All of a person's data as a ZIP, which is sent as it is written, however large it is."""

import json
from collections.abc import Iterator
from io import BytesIO
from pathlib import PurePath
from typing import IO, Any

from allauth.account.models import EmailAddress
from django.contrib.auth.models import User
from django.core.files.storage import default_storage
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F

from toonsite.booth.models import Device, Event, GuestPicture
from toonsite.gallery.models import Author, Case, Like, Share
from toonsite.photos.models import Photo
from toonsite.photos.zipping import zipped
from toonsite.sets.models import MatchingSet, Person
from toonsite.studio.models import Correction, Drawing, Pack

ACCOUNT = ("username", "email", "first_name", "last_name", "date_joined", "last_login")
DRAWING = ("id", "photo_id", "title", "options", "status", "requested_at", "file")
PACK = ("id", "photo_id", "options", "words", "status", "requested_at", "file")
SET = ("id", "title", "options", "created_at")
SET_PERSON = ("id", "matching_set_id", "name", "photo_id", "face", "added_at")
EVENT = ("id", "name", "caption", "styles", "keep_hours", "has_printer", "has_phones", "has_wall", "created_at")
WALL_PICTURE = ("id", "event_id", "made_at", "expires_at", "credits")
CORRECTION = ("photo_id", "face", "trait", "value")
SHARE = ("drawing_id", "in_gallery", "key", "title", "with_photo", "like_count", "shared_at", "expires_at")
MISSING = "This export is incomplete. These files were deleted while it was made, or the site's storage has lost them:"


def archive_of(user: User) -> Iterator[bytes]:
    return zipped(_members(user))


def _members(user: User) -> Iterator[tuple[str, IO[bytes]]]:
    """Files are named by id. What the user typed stays inside the JSON."""
    records, missing = _records(user), []
    for folder in ("photos", "drawings", "sticker_packs", "set_people", "events", "wall_pictures"):
        for row in records[folder]:
            stored, row["file"] = row["file"], None
            if not stored:
                continue
            name = f"{folder}/{row['id']}{PurePath(stored).suffix}"
            try:
                with default_storage.open(stored) as file:
                    yield name, file
                row["file"] = name
            except FileNotFoundError:
                missing.append(name)
    if missing:
        yield "MISSING.txt", BytesIO("\n".join([MISSING, *missing, ""]).encode())
    yield "data.json", BytesIO(json.dumps(records, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2).encode())


def _records(user: User) -> dict[str, Any]:
    return {
        "account": {field: getattr(user, field) for field in ACCOUNT},
        "groups": list(user.groups.values_list("name", flat=True)),
        "email_addresses": list(EmailAddress.objects.filter(user=user).values("email", "verified")),
        "api_tokens": list(user.tokens.values("name", "made_at", "last_used_on")),
        "standing": Author.objects.filter(user=user).values("trusted", "barred").first(),
        "photos": list(Photo.objects.filter(user=user).values("id", "uploaded_at", "file")),
        "corrections": list(Correction.objects.filter(photo__user=user).values(*CORRECTION)),
        "drawings": list(Drawing.objects.filter(user=user).values(*DRAWING)),
        "sticker_packs": list(Pack.objects.filter(user=user).values(*PACK)),
        "sets": list(MatchingSet.objects.filter(user=user).values(*SET)),
        "set_people": list(Person.objects.filter(matching_set__user=user).values(*SET_PERSON, file=F("bust__file"))),
        "events": list(Event.objects.filter(user=user).values(*EVENT, "address", file=F("logo"))),
        "booths": list(Device.objects.filter(event__user=user).values("event_id", "name", "opened_at", "seen_at")),
        # The rest of an event's pictures are its guests' alone.
        "wall_pictures": list(GuestPicture.objects.on_wall().filter(user=user).values(*WALL_PICTURE, file=F("card"))),
        "shares": list(Share.objects.filter(drawing__user=user).values(*SHARE)),
        "hidings": list(Case.objects.filter(user=user, hidden=True).values("drawing_id", "reason")),
        "likes": list(Like.objects.filter(user=user).values_list("share__key", flat=True)),
    }
