"""Someone who only looks at pages, to show what the others' work does to them."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle

from benchmarks.load.guest import Guest

PAGES = ("/", "/gallery/", "/accounts/login/")
PAUSE = 0.25


@contextmanager
def page_times(url: str, pause: float = PAUSE) -> Iterator[list[float]]:
    """The list gains the seconds that each page takes, for as long as the block runs."""
    guest, times, ended = Guest(url), list[float](), threading.Event()
    for page in PAGES:  # The first time, a page's templates are compiled.
        guest.get(page)

    def look() -> None:
        for page in cycle(PAGES):
            start = time.monotonic()
            guest.get(page)
            times.append(time.monotonic() - start)
            if ended.wait(pause):
                return

    thread = threading.Thread(target=look)
    thread.start()
    try:
        yield times
    finally:
        ended.set()
        thread.join()


def idle_page_times(url: str, seconds: float = 5) -> list[float]:
    with page_times(url) as times:
        time.sleep(seconds)
    return times
