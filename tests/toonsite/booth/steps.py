"""What a host, a booth, a phone and a worker do, in this process."""

import uuid
from io import BytesIO

import cv2
import numpy as np
from django.test import Client
from PIL import Image

from tests.toonsite.pictures import UPRIGHT, encoded
from toonsite.booth.models import Event, GuestPicture
from toonsite.jobs.models import Worker
from toonsite.jobs.running import claim_next, run
from toonsite.photos import encoding
from toonsite.photos.storing import store

SETTINGS = {"name": "Ada & Grace", "styles": ["toon", "flat"], "keep_hours": 24, "has_phones": "on", "has_wall": "on"}
AS_A_PAGE = {"Accept": "text/html"}


def make_event(host, **settings):
    response = host.post("/booth/new/", SETTINGS | settings)
    assert response.status_code == 302, response.context["form"].errors
    return Event.objects.get(id=response.url.split("/")[2])


class Station:
    """A booth or a phone, doing what its script does."""

    def __init__(self, client, base):
        self.client, self.base, self.visit = client, base, None

    @classmethod
    def booth(cls, event):
        client = Client()
        client.force_login(event.user)
        return cls(client, client.post(f"/booth/{event.id}/open").url)

    @classmethod
    def phone(cls, event):
        station = cls(Client(), f"/j/{event.join_key}/")
        assert station.client.get(station.base).status_code == 200
        return station

    def send(self, photo=None, again=False):
        self.visit = self.visit if again else f"{self.base}visits/{uuid.uuid4()}/"
        return self.client.post(f"{self.visit}photo", {"photo": photo or encoded()})

    def looks(self):
        return self.client.get(f"{self.visit}progress").json()["looks"]

    def choose(self, look, wall=False):
        return self.client.post(f"{self.visit}choose", {"look": look["id"], "wall": wall})

    def end(self):
        return self.client.post(f"{self.visit}end")

    def make_picture(self, wall=False):
        assert self.send().status_code == 200
        work_without_drawing()
        look = self.looks()[0]
        assert self.choose(look, wall).status_code == 200
        return GuestPicture.objects.get(id=look["id"])


def claim():
    return claim_next(Worker.check_in())


def work():
    while job := claim():
        run(job)


def work_without_drawing():
    """Each look gets stand-ins for its pictures."""
    while job := claim():
        content = encoding.to_jpeg(UPRIGHT) + job.id.bytes
        job.finish(**{part: store(f"drawings/{part}.jpg", content) for part in ("card", "drawing", "preview")})


def pixels_of(content):
    return np.asarray(Image.open(BytesIO(content)).convert("RGB"))


def decoded(picture):
    """What the QR code in a picture says. The detector that looks for ArUco-like corners misses fewest."""
    return cv2.QRCodeDetectorAruco().detectAndDecode(pixels_of(picture))[0]
