"""The CPU time of each feature through each interface, at its usual size and at ten times that. Linux only.

Each figure runs from the photo's file to the finished file. Python's is in a warm process, the command's includes its
start, and the site's is that of all its processes. Each row has photos of its own, which nothing has analysed before.
"""

import argparse
import json
import os
import subprocess
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any

import cv2

import synthesis
from benchmarks.customer import PENDING, Customer
from benchmarks.load.processes import cpu_seconds as cpu_seconds_of
from benchmarks.photos import group_of, photos_in
from benchmarks.scratch_site import Served
from benchmarks.timing import as_from_a_phone, cpu_seconds
from synthesis.imaging.arrays import Image
from synthesis.scene.line_up import MOST_PEOPLE
from tests.running_site import TOONSITE, RunningSite
from tests.synthesis import cartoonist
from tests.visitor import Visitor
from toonsite.cli.examples import read_examples
from toonsite.outputs import Output, make_file, make_pack, make_set
from toonsite.photos import encoding
from toonsite.photos.decoding import read_photo

# Ten times the usual is a group of ten, all of whom are drawn. Only eight can have bodies.
PICTURES: dict[str, dict[str, Any]] = {
    "A plain drawing": {"style": "toon"},
    "Corrections": {"style": "toon", "hair": "#b95c27", "without": "glasses"},
    "An expression": {"style": "toon", "expression": "laugh"},
    "A caricature with a body": {"style": "toon", "caricature": 1, "body": "waving"},
    "SVG": {"style": "toon", "format": "svg"},
    "PDF": {"style": "comic", "format": "pdf"},
    "4096 px": {"style": "watercolour", "size": 4096},
}
BOOTH_STYLES = ("toon", "flat", "comic")
CALLS_AT_ONCE = 4  # as many as an account may have waiting
Work = Callable[[], object]


@dataclass(frozen=True)
class Trial:
    size: str
    in_python: Work | None = None
    command: tuple[object, ...] = ()
    on_site: Work | None = None


@dataclass(frozen=True)
class Bench:
    customer: Customer
    portraits: Iterator[Image]
    scratch: str

    def selfies(self, count: int, megapixels: int = 1) -> list[bytes]:
        return [as_from_a_phone(photo[..., :3], megapixels) for photo in islice(self.portraits, count)]

    def folder_of(self, files: list[bytes]) -> Path:
        folder = Path(mkdtemp(dir=self.scratch))
        for number, file in enumerate(files):
            (folder / f"{number}.jpg").write_bytes(file)
        return folder


def picture(fields: dict[str, Any], bench: Bench, times: int) -> Trial:
    people = min(times, MOST_PEOPLE) if "body" in fields else times
    [photo] = bench.selfies(1) if people == 1 else [as_from_a_phone(group_of(bench.portraits, people // 2, 2), 2)]
    fields = fields | ({"face": "all"} if times > 1 else {})
    options = {name: value for name, value in fields.items() if name != "format"}
    return Trial(
        f"{people} in the photo",
        lambda: make_file(read_photo(BytesIO(photo)), Output(fields.get("format", "png")), **options),
        ("draw", bench.folder_of([photo]), *(f"--{name}={value}" for name, value in fields.items())),
        partial(bench.customer.call, photo, **fields),
    )


def pack(bench: Bench, times: int) -> Trial:
    [photo] = bench.selfies(1, megapixels=times)
    return Trial(
        f"{times} MP",
        lambda: list(make_pack(read_photo(BytesIO(photo)), "toon")),
        ("stickers", bench.folder_of([photo]) / "0.jpg"),
        lambda: bench.customer.collect(bench.customer.order("packs", photo, style="toon")),
    )


def matching_set(bench: Bench, times: int) -> Trial:
    folder = bench.folder_of(photos := bench.selfies(3 * times))
    return Trial(
        f"{len(photos)} photos",
        lambda: list(make_set(folder, style="toon")),
        ("set", folder, "--style=toon"),
        partial(bench.customer.matching_set, photos, "toon"),
    )


def api(bench: Bench, times: int) -> Trial:
    photos = bench.selfies(times, megapixels=12)
    return Trial(
        f"{times} of 12 MP, up to {CALLS_AT_ONCE} at once",
        lambda: [make_file(read_photo(BytesIO(photo)), Output(), style="toon") for photo in photos],
        on_site=partial(_at_once, partial(bench.customer.call, style="toon"), photos, CALLS_AT_ONCE),
    )


def booth(bench: Bench, times: int) -> Trial:
    address, photos = bench.customer.open_event(BOOTH_STYLES), bench.selfies(times, megapixels=2)

    def take_turn(photo: bytes) -> None:
        phone, visit = Visitor(bench.customer.site.port), f"{address}visits/{uuid.uuid4()}"
        phone.get(address)
        assert phone.post(f"{visit}/photo", photo=("me.jpg", photo)).status == 200
        looks = [{"status": "queued"}]
        while any(look["status"] in PENDING for look in looks):
            time.sleep(0.3)  # as its script does
            looks = json.loads(phone.get(f"{visit}/progress").content)["looks"]
        assert phone.post(f"{visit}/choose", look=looks[0]["id"]).status == 200
        phone.post(f"{visit}/end")

    return Trial(f"{times} at once, in {len(BOOTH_STYLES)} looks", on_site=partial(_at_once, take_turn, photos))


def training(bench: Bench, times: int) -> Trial:
    drawings = map(cartoonist.drawing, range(100, 100 + 2 * times))
    folder = bench.folder_of([encoding.to_jpeg(drawing) for drawing in drawings])
    return Trial(
        f"{2 * times} program-drawn cartoons",
        lambda: synthesis.train_style(read_examples(folder), "cartoon"),
        ("train", "style", folder, "--method=cartoon"),
    )


FEATURES: dict[str, Callable[[Bench, int], Trial]] = {
    **{name: partial(picture, fields) for name, fields in PICTURES.items()},
    "A sticker pack": pack,
    "A matching set": matching_set,
    "Calls to the API": api,
    "Guests at a booth": booth,
    "Training a cartoonist": training,
}


def _at_once(work: Callable[[bytes], object], photos: list[bytes], most: int | None = None) -> None:
    with ThreadPoolExecutor(most or len(photos)) as pool:
        list(pool.map(work, photos))


def _command_seconds(arguments: tuple[object, ...]) -> float:
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    with TemporaryDirectory() as out:
        before = sum(os.times()[2:4])
        subprocess.check_output([TOONSITE, *map(str, arguments), f"--out={out}/result"], env=environment)
        return sum(os.times()[2:4]) - before


def _site_seconds(site: RunningSite, work: Work) -> str:
    served = Served(site.url, site.process.pid, site.data)
    before, start = cpu_seconds_of(served, ""), time.monotonic()
    work()
    waited = time.monotonic() - start
    return f"{cpu_seconds_of(served, '') - before:.2f} ({waited:.1f})"


def _warm_up(customer: Customer, photo: Image) -> None:
    """This process and both workers open the styles, and import the writers of each kind of file."""
    file = as_from_a_phone(photo, 1)
    for fields in PICTURES.values():  # The first time after an edit, this compiles.
        make_file(photo, Output(), **{name: fields[name] for name in fields.keys() - {"format", "size"}}, size=1100)
    for style, kind in (("toon", "svg"), ("flat", "png"), ("comic", "pdf"), ("watercolour", "png")):
        make_file(photo, Output(kind), style=style)
        _at_once(partial(customer.call, style=style, format=kind), [file, file])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="of portraits")
    parser.add_argument("--only", nargs="+", default=[""], metavar="WORD", help="the features with one in their name")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    portraits = cycle(photo for _, photo in photos_in(arguments.folder))
    with TemporaryDirectory() as scratch, RunningSite(Path(scratch), "--workers", "2") as site:
        bench = Bench(Customer(site.wait_until_ready(), pause=0.1), portraits, scratch)
        _warm_up(bench.customer, next(portraits))
        print(f"| Feature | Size | Python | Command | Site (and its wait) |\n{'|---' * 5}|")
        for name in (name for name in FEATURES if any(word in name for word in arguments.only)):
            for times in (1, 10):
                trial = FEATURES[name](bench, times)
                in_python = f"{cpu_seconds(trial.in_python):.2f}" if trial.in_python else ""
                command = f"{_command_seconds(trial.command):.2f}" if trial.command else ""
                on_site = _site_seconds(site, trial.on_site) if trial.on_site else ""
                print(f"| {name} | {trial.size} | {in_python} | {command} | {on_site} |", flush=True)


if __name__ == "__main__":
    main()
