"""The CPU time and peak memory of a 4096 px PNG, each in a process of its own that has drawn the photo once.

python -m benchmarks.large_pictures PHOTO STYLE...
"""

import argparse
import multiprocessing
import resource
import time
from pathlib import Path

import synthesis
from toonsite.outputs import Output, make_file
from toonsite.photos.decoding import read_photo


def measure(photo: Path, style: str, turn: float) -> str:
    analysis = synthesis.Analysis(read_photo(photo))
    synthesis.draw(analysis, style, turn=turn)
    started = time.process_time()
    png = make_file(analysis, Output(), style=style, size=4096, turn=turn)
    seconds, peak = time.process_time() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    return f"{style}: {seconds:.1f} s, {peak:.0f} MB at the peak, a file of {len(png) / 1e6:.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photo", type=Path)
    parser.add_argument("styles", nargs="+")
    parser.add_argument("--turn", type=float, default=0, help="45 doubles the pixels that are painted")
    arguments = parser.parse_args()
    for style in arguments.styles:
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            print(pool.apply(measure, (arguments.photo, style, arguments.turn)), flush=True)


if __name__ == "__main__":
    main()
