"""Nobody here is a booth, since a booth can open nothing else. `booth/test_devices.py` covers that."""

import uuid
from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from tests.toonsite.access.rule import ACCOUNTS, FORBIDDEN, LOG_IN, NOT_FOUND, OWNER, PUBLIC, Rule
from tests.toonsite.pictures import encoded
from toonsite.booth.devices import hashed
from toonsite.booth.models import Device, Event, GuestPicture, Look, Visit
from toonsite.booth.stations import PHONE_COOKIE
from toonsite.photos.storing import store

TOKEN = uuid.uuid4()
OF_EVENT = {"event_id": lambda world: world.event.id}
HOST = replace(OWNER, guests_get=LOG_IN)
BOOTHS = Rule((), FORBIDDEN, FORBIDDEN)
# The guest has joined from a phone, and so has the stranger.
OF_VISIT = {"join_key": lambda world: world.event.join_key, "token": TOKEN, "look_id": lambda world: world.look.id}
PHONES = Rule(("guest", "stranger"), FORBIDDEN).at(**OF_VISIT)


class VisitRule(Rule):
    def outcomes_for(self, person):
        return {NOT_FOUND} if person == "stranger" else super().outcomes_for(person)


RULES = {
    "booth:list": ACCOUNTS,  # each sees their own
    "booth:new": ACCOUNTS,
    "booth:*": HOST.at(**OF_EVENT, device_id=lambda world: world.device.id, picture_id=lambda world: world.picture.id),
    "screen:*": BOOTHS,
    "phone:page": PUBLIC.at(**OF_VISIT),
    **{f"phone:{name}": PHONES for name in ("logo", "begin", "choose", "end")},
    "phone:*": VisitRule(("guest",), FORBIDDEN).at(**OF_VISIT),
    "picture:*": PUBLIC.at(key=lambda world: world.picture.key),
    "wall:*": PUBLIC.at(wall_key=lambda world: world.event.wall_key, picture_id=lambda world: world.picture.id),
}


def furnish(world):
    photo = world.drawing.photo
    owned = {"user_id": photo.user_id, "expires_at": timezone.now() + timedelta(hours=1)}
    files = dict.fromkeys(["card", "drawing", "preview"], photo.preview.name)
    logo = store("drawings/logo.png", encoded().read())
    world.event = event = Event.objects.create(
        name="A private title", logo=logo, has_wall=True, address="http://party.test", **photo.ownership
    )
    world.device = Device.objects.create(event=event, key_hash="0")
    world.picture = GuestPicture.objects.create(event=event, is_agreed=True, **files, **owned)
    for person in ("guest", "stranger"):
        world.clients[person].cookies[PHONE_COOKIE] = person
    visit = Visit.objects.create(event=event, station=hashed(f"{event.id}/guest"), token=TOKEN, **owned)
    world.look = Look.objects.create(visit=visit, position=0, status="done", **files, **owned)
