"""What `POST draw` costs beyond the same drawing in Python: `python -m benchmarks.api PHOTO...` (Linux only).

It starts a site of its own, and counts the CPU time of all its processes, idle polling included.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from io import BytesIO
from pathlib import Path
from statistics import median

import cv2
import urllib3

from benchmarks.timing import SIZE, as_from_a_phone, cpu_seconds, yardstick
from toonsite.outputs import Output, make_file
from toonsite.photos import encoding, shapes
from toonsite.photos.decoding import read_photo

TOONSITE = Path(sys.executable).with_name("toonsite")
STYLES = ("toon", "comic")
SECONDS_TO_TIDY = 0.2  # A worker is still at it when the answer has gone.


@contextmanager
def site() -> Iterator[Callable[[bytes, str], float]]:
    """Gives a function that has a file drawn in a style, and returns the CPU time that the site took."""
    with tempfile.TemporaryDirectory() as folder:
        environment = {name: value for name, value in os.environ.items() if not name.startswith("TOONSITE_")}
        environment |= {"TOONSITE_DATA": folder, "OPENCV_FOR_THREADS_NUM": "1"}
        serve = [str(TOONSITE), "serve", "--port", "0", "--workers", "1", "--only", "web", "drawings"]
        run = partial(subprocess.check_output, env=environment, text=True)
        with subprocess.Popen(serve, env=environment, stdout=subprocess.PIPE, text=True) as server:
            try:
                url = next(found[1] for line in server.stdout or () if (found := re.search(r"ready at (\S+)", line)))
                run([TOONSITE, "createsuperuser", "--noinput", "--username", "timer", "--email", ""])
                token = run([TOONSITE, "token", "timer"]).strip()
                yield partial(_call, server.pid, url, token)
            finally:
                server.terminate()


def _call(pid: int, url: str, token: str, file: bytes, style: str) -> float:
    before, headers = _cpu_seconds_of(pid), {"Authorization": f"Bearer {token}"}
    fields: dict[str, str | tuple[str, bytes]] = {"photo": ("photo", file), "style": style}
    response = urllib3.request("POST", f"{url}api/v1/draw", fields=fields, headers=headers, timeout=120)
    assert response.status == 200, response.data
    time.sleep(SECONDS_TO_TIDY)
    return _cpu_seconds_of(pid) - before


def _cpu_seconds_of(pid: int) -> float:
    """With its descendants."""
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    children = subprocess.run(["pgrep", "-P", str(pid)], capture_output=True).stdout.split()
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK") + sum(_cpu_seconds_of(int(each)) for each in children)


def _in_python(file: bytes, style: str) -> None:
    make_file(read_photo(BytesIO(file)), Output(), style=style)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", nargs="+", type=Path)
    photos = [read_photo(path) for path in parser.parse_args().photos]
    cv2.setNumThreads(1)
    unit = median(map(yardstick, photos))
    uploads = {
        "1024 px": [encoding.to_jpeg(shapes.resized(photo, SIZE)) for photo in photos],
        "12 MP": [as_from_a_phone(photo, 12) for photo in photos],
    }
    print(f"Medians, in units of {unit:.2f} s.\n\n| Style | Photo | Python, file to file | API | More |\n{'|---' * 5}|")
    with site() as call:
        for style in STYLES:
            for kind, files in uploads.items():
                call(files[0], style)  # to warm up
                _in_python(files[0], style)
                pairs = [(cpu_seconds(partial(_in_python, file, style)), call(file, style)) for file in files]
                columns = zip(*((python, api, api - python) for python, api in pairs), strict=True)
                print(f"| {style} | {kind} | {' | '.join(f'{median(each) / unit:.2f}' for each in columns)} |")


if __name__ == "__main__":
    main()
