"""A roomful of guests on `toonsite serve`, with its default settings. Run it on an idle machine. Linux only.

Each scenario gets a new site. The guests are threads of this process, which shares the machine's cores with the site.
"""

import argparse
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from benchmarks.load import burst, crowds, early_download, roomful, slow_readers
from benchmarks.load.rows import Row
from benchmarks.photos import photos_in
from benchmarks.scratch_site import Served, serving
from synthesis.imaging.arrays import Image

SCENARIOS: dict[str, Callable[[Served, Sequence[Image]], Iterable[Row]]] = {
    "roomful": roomful.measure,
    "burst": burst.measure,
    "slow-readers": slow_readers.measure,
    "crowds": crowds.measure,
    "early-download": early_download.measure,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    parser.add_argument("folder", type=Path, help="of portraits")
    parser.add_argument("--only", nargs="+", choices=SCENARIOS, default=list(SCENARIOS))
    arguments = parser.parse_args()
    photos = [photo for _, photo in photos_in(arguments.folder)]
    print("| Scenario | What | Measured | Target |\n|---|---|---|---|")
    for name in arguments.only:
        with serving() as site:
            for row in SCENARIOS[name](site, photos):
                print(f"| {name} | {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
