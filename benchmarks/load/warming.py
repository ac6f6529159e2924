"""A site that has been in use for a while."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from benchmarks.load.guest import Guest
from benchmarks.scratch_site import Served
from benchmarks.timing import as_from_a_phone
from synthesis.imaging.arrays import Image

GUESTS = 4


def warm_up(site: Served, photos: Sequence[Image]) -> None:
    """Enough guests at once that each worker opens the styles."""

    def visit(photo: Image) -> None:
        guest = Guest(site.url)
        guest.upload(as_from_a_phone(photo, 1))
        guest.wait_for_everything()

    with ThreadPoolExecutor(GUESTS) as pool:
        list(pool.map(visit, photos[-GUESTS:]))
