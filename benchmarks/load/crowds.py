"""One guest sends four photos of forty faces, to be drawn whole. Meanwhile others send selfies."""

import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from itertools import cycle, islice
from statistics import median

import numpy as np

from benchmarks.load.guest import Guest
from benchmarks.load.rows import Row
from benchmarks.load.warming import warm_up
from benchmarks.photos import group_of
from benchmarks.scratch_site import Served
from benchmarks.timing import as_from_a_phone
from synthesis.imaging.arrays import Image

CROWDS, SELFIES = 4, 5
ROWS, COLUMNS, FACE_SIDE = 5, 8, 256


def measure(site: Served, photos: Sequence[Image]) -> Iterator[Row]:
    selfies = [as_from_a_phone(photo, 12) for photo in islice(cycle(photos), SELFIES)]
    crowds = [crowd_of(photos, first) for first in range(CROWDS)]
    warm_up(site, photos)
    idle = [_seconds_to_picture(site.url, selfie) for selfie in selfies]

    guest, tabs, start = Guest(site.url), [], time.monotonic()
    for crowd in crowds:
        guest.upload(crowd, face="all")
        tabs.append(copy(guest))
    with ThreadPoolExecutor(CROWDS) as pool:
        drawn = pool.map(Guest.wait_until_drawn, tabs)
        busy = [_seconds_to_picture(site.url, selfie) for selfie in selfies]
        last_selfie, last_crowd = time.monotonic() - start, max(drawn) - start

    ratios = np.divide(busy, idle)
    slowdown = f"median {np.median(ratios):.1f}, highest {ratios.max():.1f}"
    yield Row(f"A selfie's picture, over its idle time of {median(idle):.2f} s", slowdown, "2")
    yield Row("Until the last selfie had its thumbnails", f"{last_selfie:.1f} s")
    yield Row("Until the last crowd was drawn", f"{last_crowd:.1f} s")


def crowd_of(photos: Sequence[Image], first: int = 0) -> bytes:
    """Forty of the portraits in rows, as one photo."""
    return as_from_a_phone(group_of(islice(cycle(photos), first, None), COLUMNS, ROWS, FACE_SIDE), 12)


def _seconds_to_picture(url: str, jpeg: bytes) -> float:
    """The next guest comes when this one has every thumbnail."""
    guest, start = Guest(url), time.monotonic()
    guest.upload(jpeg)
    seconds = guest.wait_for_picture() - start
    guest.wait_for_everything()
    return seconds
