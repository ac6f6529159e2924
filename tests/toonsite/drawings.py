"""Finished drawings, made without the engine or the studio's pages."""

from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import numpy as np
from django.http import HttpResponse
from django.test import Client
from django.utils import timezone

from tests.toonsite.pictures import UPRIGHT, encoded
from toonsite.accounts.guests import COOKIE
from toonsite.jobs.models import Status
from toonsite.photos import encoding
from toonsite.photos.models import Photo
from toonsite.photos.storing import store
from toonsite.studio.models import Drawing, Pack

CARTOON = np.ascontiguousarray(UPRIGHT[::-1])


def guest(key="a-guest"):
    """A client that has made something before."""
    client = Client()
    client.user, client.key = None, key
    response = HttpResponse()
    response.set_signed_cookie(COOKIE, key)
    client.cookies = response.cookies
    return client


def drawing_of(client, style="comic", seed=None, file=None, **fields):
    """`client` comes from `guest` or `logged_in`. A `seed` or a `file` gives another photo than the usual."""
    if seed is not None:
        file = encoded(np.random.default_rng(seed).integers(0, 256, (4, 4, 3), np.uint8).repeat(16, 0).repeat(16, 1))
    photo = Photo.from_upload(file or encoded())
    photo.user = client.user
    if not client.user:
        photo.guest_key, photo.expires_at = client.key, timezone.now() + timedelta(hours=24)
    photo.save()
    return Drawing.objects.create(
        **photo.ownership,
        photo=photo,
        options={"style": style},
        style_title=style.capitalize(),
        status=Status.DONE,
        file=store("drawings/file.png", encoding.to_png(CARTOON)),
        display=store("drawings/display.jpg", encoding.to_jpeg(CARTOON)),
        preview=store("drawings/preview.webp", encoding.to_preview(CARTOON)),
        **fields,
    )


def pack_of(drawing, **fields):
    with ZipFile(content := BytesIO(), "w") as archive:
        archive.writestr("smile.webp", encoding.to_webp(CARTOON))
    return Pack.objects.create(
        **drawing.ownership,
        photo=drawing.photo,
        options=drawing.options,
        style_title=drawing.style_title,
        status=Status.DONE,
        file=store("drawings/pack.zip", content.getvalue()),
        contents=archive.namelist(),
        byte_count=len(content.getvalue()),
        **fields,
    )
