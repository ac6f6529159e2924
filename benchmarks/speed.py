"""CPU time of a warm drawing on one thread, as a ratio to `cv2.stylization` on the same photo in the same run."""

import argparse
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2
import numpy as np
from threadpoolctl import threadpool_limits

import synthesis
from benchmarks.photos import photos_in
from synthesis.view import View

SIZE = 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="of portraits")
    parser.add_argument("--every", type=int, default=4, help="use every Nth photo")
    parser.add_argument("--styles", nargs="+", default=synthesis.style_names())
    arguments = parser.parse_args()
    photos = [
        View.whole(photo).with_longest_side(SIZE).take(photo)
        for _, photo in photos_in(arguments.folder, arguments.every)
    ]
    synthesis.warm_up()
    cv2.setNumThreads(1)
    with threadpool_limits(1):
        cv2.stylization(photos[0])
        yardsticks = np.array([cpu_seconds(partial(cv2.stylization, photo)) for photo in photos])
        print(f"{len(photos)} photos; cv2.stylization takes {np.median(yardsticks):.3f} s\n")
        print("| Style | Seconds | Ratio, median | Ratio, worst |\n|---|---|---|---|")
        for style in arguments.styles:
            synthesis.warm_up(style)
            seconds = np.array([cpu_seconds(partial(synthesis.draw, photo, style, SIZE)) for photo in photos])
            ratios = seconds / yardsticks
            print(f"| `{style}` | {np.median(seconds):.2f} | {np.median(ratios):.2f} | {ratios.max():.2f} |")


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


if __name__ == "__main__":
    main()
