"""Forty guests each upload 12 megapixels within a minute, and wait as the page does."""

import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles
from typing import NamedTuple

from benchmarks.load.bystander import idle_page_times, page_times
from benchmarks.load.guest import Guest
from benchmarks.load.processes import WEB, WORKERS, cpu_seconds
from benchmarks.load.rows import Row
from benchmarks.load.warming import warm_up
from benchmarks.scratch_site import Served
from benchmarks.timing import as_from_a_phone
from synthesis.imaging.arrays import Image

GUESTS, WITHIN_SECONDS = 40, 60
LOOK_EVERY = 1  # seconds between the other pages, which count towards the web process's CPU


class Times(NamedTuple):
    upload: float
    picture: float
    everything: float


def measure(site: Served, photos: Sequence[Image]) -> Iterator[Row]:
    uploads = [as_from_a_phone(photos[number % len(photos)], 12) for number in range(GUESTS)]
    warm_up(site, photos)
    idle = median(idle_page_times(site.url))
    before = [cpu_seconds(site, part) for part in (WEB, WORKERS)]
    with page_times(site.url, LOOK_EVERY) as busy, ThreadPoolExecutor(GUESTS) as pool:
        delays = [number * WITHIN_SECONDS / GUESTS for number in range(GUESTS)]
        visits = list(pool.map(_visit, [site.url] * GUESTS, uploads, delays))
    web, workers = (cpu_seconds(site, part) - start for part, start in zip((WEB, WORKERS), before, strict=True))

    waits = [each.picture - each.upload for each in visits]
    late = max(each.everything for each in visits) - max(each.upload for each in visits)
    yield Row("The web process's CPU, over the workers'", f"{web / workers:.2f} ({web:.1f} s, {workers:.1f} s)", "0.2")
    yield Row("From an upload to its picture", f"median {median(waits):.1f} s, longest {max(waits):.1f} s")
    yield Row("From the last upload until all have every thumbnail", f"{late:.1f} s", "15 s")
    slowdown = f"median {median(busy) / idle:.1f}, 95th percentile {quantiles(busy, n=20)[-1] / idle:.1f}"
    yield Row(f"Other pages, over their idle time of {idle * 1000:.0f} ms", slowdown, "3")


def _visit(url: str, jpeg: bytes, delay: float) -> Times:
    time.sleep(delay)
    guest, start = Guest(url), time.monotonic()
    guest.upload(jpeg)
    return Times(start, guest.wait_for_picture(), guest.wait_for_everything())
