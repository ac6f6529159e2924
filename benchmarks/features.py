"""CPU time and peak memory of groups, the animation and training, on a usual input and on one ten times larger.

PAIRS holds eight program-drawn pairs at 1024 px, as `python -m scripts.starter_styles --examples FOLDER` writes them.
They are read again to make up the count. A group is a grid of portraits, 400 px each.
"""

import argparse
import multiprocessing
import resource
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import cv2
from threadpoolctl import threadpool_limits

import synthesis
from benchmarks.photos import group_of, photos_in
from benchmarks.timing import cpu_seconds
from synthesis.styles.files import save_style
from toonsite.cli.examples import read_examples
from toonsite.photos import shapes


def group(portraits: Path, count: int) -> dict[str, float]:
    columns = 2 if count == 4 else 8
    analysis = synthesis.Analysis(group_of((photo for _, photo in photos_in(portraits)), columns, count // columns))
    seconds = cpu_seconds(partial(synthesis.draw, analysis, frame="original"))
    return {f"A group of {len(analysis.faces)}": seconds}


def animation(portraits: Path, megapixels: int) -> dict[str, float]:
    photos = [shapes.resized(photo, round(1000 * megapixels**0.5)) for _, photo in islice(photos_in(portraits), 5)]
    times = [cpu_seconds(partial(synthesis.animate, photo, caricature=1)) for photo in photos]
    return {f"The animation, from {megapixels} megapixels": median(times)}


def training(pairs: Path, portraits: Path, count: int) -> dict[str, float]:
    """A folder with too few pairs is read again."""
    examples = islice((example for folder in cycle([pairs]) for example in read_examples(folder)), count)
    with TemporaryDirectory() as folder:
        path = Path(folder) / "timed.toonstyle"
        seconds = cpu_seconds(lambda: save_style(synthesis.train_style(examples), path))
        photos = [photo for _, photo in islice(photos_in(portraits), 9)]
        drawing = median(cpu_seconds(partial(synthesis.draw, photo, str(path))) for photo in photos)
    return {f"Training on {count} of `{pairs.name}`": seconds, "Drawing in that style": drawing}


def _alone(job: Callable[[], dict[str, float]]) -> tuple[dict[str, float], float]:
    cv2.setNumThreads(1)
    threadpool_limits(1)
    synthesis.warm_up()
    return job(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("portraits", type=Path, help="a folder of at least 40")
    parser.add_argument("pairs", type=Path, nargs="*", help="folders to train on")
    arguments = parser.parse_args()
    jobs = [partial(group, arguments.portraits, count) for count in (4, 40)]
    jobs += [partial(animation, arguments.portraits, megapixels) for megapixels in (1, 10)]
    jobs += [
        partial(training, pairs, arguments.portraits, count) for pairs in arguments.pairs for count in (2, 10, 100)
    ]
    print("| What | CPU seconds | The process's peak, MB |\n|---|---|---|")
    for job in jobs:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            rows, megabytes = process.submit(_alone, job).result()
        for name, seconds in rows.items():
            print(f"| {name} | {seconds:.2f} | {megabytes:.0f} |", flush=True)


if __name__ == "__main__":
    main()
