"""Wall time of `toonsite draw`. It needs Linux, to hold the command to some of the cores."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import Figures, as_from_a_phone, yardstick
from synthesis.imaging.arrays import Image

BATCH, SINGLES = 100, 7


def measure(photos: Sequence[Image]) -> Figures:
    with TemporaryDirectory() as folder:
        paths = [Path(folder) / f"{number}.jpg" for number in range(BATCH)]
        for path, jpeg in zip(paths, cycle([as_from_a_phone(photo, 1) for photo in photos]), strict=False):
            path.write_bytes(jpeg)
        _seconds(paths[0], cores=2)  # to fill the caches of bytecode and machine code, as in any installation
        singles = [_seconds(path, 2) / yardstick(photo) for path, photo in zip(paths[:SINGLES], photos, strict=False)]
        one, two = (_seconds(Path(folder), cores) for cores in (1, 2))
    return {
        f"`toonsite draw` on {BATCH} photos: times faster on two cores than on one": [one / two],
        "`toonsite draw` on one photo, from a new process": singles,
    }


def _seconds(source: Path, cores: int) -> float:
    allowed = ",".join(map(str, sorted(os.sched_getaffinity(0))[:cores]))
    with TemporaryDirectory() as out:
        command = [str(Path(sys.executable).with_name("toonsite")), "draw", str(source), "--out", out]
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
        start = time.perf_counter()
        subprocess.check_output(["taskset", "--cpu-list", allowed, *command], env=environment)
        return time.perf_counter() - start
