"""Sixteen downloads of someone's export, and as many of a 4096 px picture, are begun and then not read."""

import socket
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPResponse
from io import BytesIO
from statistics import median
from urllib.parse import urlsplit
from zipfile import ZipFile

from benchmarks.load.bystander import idle_page_times, page_times
from benchmarks.load.guest import PATIENCE, Guest
from benchmarks.load.processes import WEB, megabytes_of
from benchmarks.load.rows import Row
from benchmarks.scratch_site import Served
from benchmarks.timing import as_from_a_phone
from synthesis.imaging.arrays import Image
from tests.running_site import PASSWORD

READERS, EXPORT_BYTES, PAUSE_SECONDS = 16, 37 * 10**6, 10
EXPORT = "/accounts/export"


def measure(site: Served, photos: Sequence[Image]) -> Iterator[Row]:
    owner, jpeg = Guest(site.url), as_from_a_phone(photos[0], 12)
    account = {"username": "reader", "email": "reader@example.org", "password1": PASSWORD}
    fields = {"csrfmiddlewaretoken": owner.session.cookies["toonsite_csrf"], **account}
    owner.session.post(f"{site.url}accounts/signup/", fields, timeout=PATIENCE).raise_for_status()
    while len(export := owner.get(EXPORT).content) < EXPORT_BYTES:
        owner.upload(jpeg, style="comic")
        owner.wait_for_everything()
    large = f"{urlsplit(owner.page_url).path}download?size=4096"
    while "attachment" not in (answer := owner.get(large)).headers.get("Content-Disposition", ""):
        pass  # Each request waits a while for it.
    picture = answer.content
    idle, before = median(idle_page_times(site.url)), megabytes_of(site, WEB)

    with ExitStack() as stack, page_times(site.url) as busy:
        paused = [_begin(owner, path, stack) for path in (EXPORT, large) for _ in range(READERS)]
        time.sleep(PAUSE_SECONDS)
        start = time.monotonic()
        owner.get("/healthz")
        health, during, pages = time.monotonic() - start, megabytes_of(site, WEB), list(busy)
        assert ZipFile(BytesIO(paused[0].read())).testzip() is None and paused[-1].read() == picture

    yield Row(
        f"/healthz, beside paused files of {len(export) / 1e6:.0f} and {len(picture) / 1e6:.0f} MB",
        f"{health * 1000:.0f} ms",
        "It answers",
    )
    yield Row(
        f"Other pages, which take {idle * 1000:.0f} ms when idle",
        f"median {median(pages) * 1000:.0f} ms, longest {max(pages) * 1000:.0f} ms",
        "They keep answering",
    )
    yield Row("The web process's memory", f"{before} MB, then {during}")


def _begin(owner: Guest, path: str, stack: ExitStack) -> HTTPResponse:
    """Only the headers are read."""
    connection = stack.enter_context(closing(HTTPConnection(urlsplit(owner.url).netloc, timeout=PATIENCE)))
    connection.connect()
    connection.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**17)  # or Linux would take in megabytes for it
    cookies = "; ".join(f"{name}={value}" for name, value in owner.session.cookies.items())
    connection.request("GET", path, headers={"Cookie": cookies})
    response = connection.getresponse()
    assert response.status == 200, response.status
    return response
