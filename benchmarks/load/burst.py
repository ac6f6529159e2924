"""Forty guests each upload 12 megapixels within five seconds. Every other photo is in Display P3, as an iPhone's is."""

import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from benchmarks.load.bystander import idle_page_times, page_times
from benchmarks.load.guest import Guest
from benchmarks.load.processes import WEB, megabytes_of
from benchmarks.load.rows import Row
from benchmarks.load.warming import warm_up
from benchmarks.scratch_site import Served
from benchmarks.timing import as_from_a_phone
from synthesis import GIVE_BACK_EVERY
from synthesis.imaging.arrays import Image
from tests.toonsite.pictures import display_p3_profile

GUESTS, WITHIN_SECONDS, DIFFERENT_PHOTOS = 40, 5, 8


def measure(site: Served, photos: Sequence[Image]) -> Iterator[Row]:
    profiles = (b"", display_p3_profile())
    files = [as_from_a_phone(photo, 12, profiles[at % 2]) for at, photo in enumerate(photos[:DIFFERENT_PHOTOS])]
    warm_up(site, photos)
    guests, idle = [Guest(site.url) for _ in range(GUESTS)], median(idle_page_times(site.url))
    before = megabytes_of(site, WEB)

    def upload(number: int) -> float:
        time.sleep(number * WITHIN_SECONDS / GUESTS)
        start = time.monotonic()
        guests[number].upload(files[number % len(files)])
        return time.monotonic() - start

    with page_times(site.url) as busy, ThreadPoolExecutor(GUESTS) as pool:
        waits = list(pool.map(upload, range(GUESTS)))
    pages = f"median {median(busy) * 1000:.0f} ms, longest {max(busy) * 1000:.0f} ms"
    yield Row(f"Other pages, which take {idle * 1000:.0f} ms when idle", pages, "They keep answering")
    yield Row("From an upload to its page", f"median {median(waits):.1f} s, longest {max(waits):.1f} s")
    time.sleep(2 * GIVE_BACK_EVERY)
    memory = f"{before} MB, at most {megabytes_of(site, WEB, 'VmHWM')}, then {megabytes_of(site, WEB)}"
    yield Row(
        f"The web process's memory: before, at its peak, and {2 * GIVE_BACK_EVERY} s later", memory, "Back under 200 MB"
    )
