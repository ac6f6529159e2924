"""A guest asks for a download that must be drawn, just after their page has asked for its thumbnails."""

import time
from collections.abc import Iterator, Sequence

from benchmarks.load.crowds import crowd_of
from benchmarks.load.guest import Guest
from benchmarks.load.rows import Row
from benchmarks.load.warming import warm_up
from benchmarks.scratch_site import Served
from benchmarks.timing import as_from_a_phone
from synthesis.imaging.arrays import Image


def measure(site: Served, photos: Sequence[Image]) -> Iterator[Row]:
    warm_up(site, photos)
    # With the seconds after the drawing at which a thumbnail is under way.
    cases = {"a selfie": (as_from_a_phone(photos[0], 12), "", 0.2), "forty faces": (crowd_of(photos), "all", 3)}
    for name, (jpeg, face, pause) in cases.items():
        guest = Guest(site.url)
        guest.upload(jpeg, face=face)
        _wait_without_the_page(guest)
        alone = _seconds_to_download(guest)

        guest.upload(jpeg, face=face)
        guest.wait_until_drawn()
        time.sleep(pause)
        times = f"{_seconds_to_download(guest):.2f} s during its thumbnails, {alone:.2f} s without any"
        yield Row(f"A 2048 px download of {name}", times, "It goes first")
        if not face:  # A crowd's take minutes, and nothing is timed after them.
            guest.wait_for_everything()


def _wait_without_the_page(guest: Guest) -> None:
    """So that no thumbnail is asked for."""
    while guest.session.head(f"{guest.page_url}download").status_code == 404:
        time.sleep(0.2)


def _seconds_to_download(guest: Guest) -> float:
    start = time.monotonic()
    while "Content-Disposition" not in guest.get(f"{guest.page_url}download", size="2048").headers:
        time.sleep(0.5)  # as the page that it is given meanwhile does
    return time.monotonic() - start
