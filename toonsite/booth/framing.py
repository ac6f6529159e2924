"""A drawing in its event's frame. The booth prints this very file, and the guest takes it home."""

from synthesis import Image as Pixels
from toonsite.booth.models import Event
from toonsite.outputs.credits import Credits, required_credit
from toonsite.photos.cards import make_card


def framed(drawing: Pixels, event: Event, credits: Credits) -> bytes:
    logo = b""
    if event.logo:
        with event.logo.open("rb") as file:
            logo = file.read()
    return make_card(drawing, event.name, event.caption, logo, required_credit(credits))
