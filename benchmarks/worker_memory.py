"""One worker's resident memory over many drawings, in every starter style, of photos uploaded to a site on loopback.

One drawing in five is a caricature, and one in seven keeps the whole photo with everyone in it. Then come the heaviest
jobs, with every starter open. Linux only.
"""

import argparse
import random
import re
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import synthesis
from benchmarks.customer import Customer
from benchmarks.photos import files_in, group_of
from benchmarks.timing import as_from_a_phone
from synthesis import GIVE_BACK_EVERY
from synthesis.imaging.arrays import Image
from tests.running_site import RunningSite
from tests.visitor import Visitor
from tests.waiting import wait_for
from toonsite.photos.decoding import read_photo

DRAWINGS_A_ROW = 100
# Or a worker that grew would be replaced, and look flat.
NEVER_REPLACED = {"TOONSITE_WORKER_MEGABYTES": "1000000"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", help="of photos")
    parser.add_argument("--drawings", type=int, default=500)
    arguments = parser.parse_args()
    photos = [path for folder in arguments.folders for path in files_in(folder)]
    random.Random(0).shuffle(photos)
    with tempfile.TemporaryDirectory() as folder, RunningSite(Path(folder), environment=NEVER_REPLACED) as site:
        [worker] = site.wait_until_ready().worker_pids()
        print(f"{len(photos)} photos; the worker starts with {megabytes(worker, 'VmRSS')} MB\n")
        print("| Drawings | MB after each: median | Most | Peak so far |\n|---|---|---|---|")
        endings, sizes = Counter[str](), []
        for number in range(arguments.drawings):
            endings[draw(site, photos[number % len(photos)], number)] += 1
            sizes.append(megabytes(worker, "VmRSS"))
            if len(sizes) == DRAWINGS_A_ROW or number + 1 == arguments.drawings:
                figures = f"{statistics.median(sizes):.0f} | {max(sizes)} | {megabytes(worker, 'VmHWM')}"
                print(f"| {number + 2 - len(sizes)} to {number + 1} | {figures} |", flush=True)
                sizes.clear()
        print(f"\n{dict(endings)}\n\n| Job | Peak MB | {2 * GIVE_BACK_EVERY} s later |\n|---|---|---|")
        for name, job in heavy_jobs(Customer(site), [read_photo(path) for path in photos[:40]]).items():
            Path(f"/proc/{worker}/clear_refs").write_text("5")  # starts its peak afresh
            job()
            time.sleep(2 * GIVE_BACK_EVERY)
            print(f"| {name} | {megabytes(worker, 'VmHWM')} | {megabytes(worker, 'VmRSS')} |", flush=True)


def heavy_jobs(customer: Customer, photos: list[Image]) -> dict[str, Callable[[], object]]:
    selfie, crowd = as_from_a_phone(photos[0], 12), as_from_a_phone(group_of(photos, 8, 5), 12)

    def drawn(photo: bytes, style: str, size: int = 1024, **options: object) -> bytes:
        return customer.collect(customer.order("drawings", photo, style=style, **options), size=size)

    return {
        "Every starter, from 12 megapixels": lambda: [drawn(selfie, style) for style in synthesis.style_names()],
        "A sticker pack in `watercolour`": lambda: customer.collect(
            customer.order("packs", selfie, style="watercolour")
        ),
        "4096 px in `watercolour`": lambda: drawn(selfie, "watercolour", 4096),
        "4096 px in `clay`": lambda: drawn(selfie, "clay", 4096),
        "A crowd of 40 in `toon`": lambda: drawn(crowd, "toon", frame="original"),
        "A crowd of 40 in `comic`": lambda: drawn(crowd, "comic", frame="original"),
        "The same at 4096 px": lambda: drawn(crowd, "comic", 4096, frame="original"),
        "A selfie after them": lambda: drawn(selfie, "comic"),
    }


def draw(site: RunningSite, photo: Path, number: int) -> str:
    styles = synthesis.style_names()
    options = {"style": styles[number % len(styles)], "caricature": "0" if number % 5 else "1"}
    drawing = Visitor(site.port).upload(photo.read_bytes(), frame="portrait" if number % 7 else "original", **options)
    ended = f"SELECT status FROM studio_drawing WHERE id = '{drawing.replace('-', '')}' AND ended_at IS NOT NULL"
    return str(wait_for(lambda: site.query(ended))[0][0])


def megabytes(pid: int, measure: str) -> int:
    [kibibytes] = re.findall(rf"{measure}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(kibibytes) * 1024 // 10**6


if __name__ == "__main__":
    main()
