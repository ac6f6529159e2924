"""A sticker pack's CPU time in drawings of the same photo and style, with its largest files and narrowest margin."""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from statistics import median

import cv2
import PIL.Image
from threadpoolctl import threadpool_limits

import synthesis
from benchmarks.photos import photos_in
from benchmarks.timing import cpu_seconds
from synthesis.imaging.arrays import Image
from toonsite.outputs import Output, make_file
from toonsite.outputs.packs import make_pack

STYLES = ("toon", "anime", "clay", "line", "doodle", "flat", "comic", "watercolour")


def _figures(photo: Image, style: str) -> Iterator[tuple[str, float]]:
    """Both times run from the photo's pixels to finished files."""
    files: dict[str, bytes] = {}
    drawing = cpu_seconds(lambda: make_file(photo, Output(), style=style))
    yield "Stills", cpu_seconds(lambda: list(make_pack(photo, style=style, loops=False))) / drawing
    yield "With loops", cpu_seconds(lambda: files.update(make_pack(photo, style=style))) / drawing
    stills = [files[f"{name}.webp"] for name in synthesis.STICKERS]
    yield "Largest still, KB", max(map(len, stills)) / 1000
    yield "Largest loop, KB", max(len(content) for name, content in files.items() if "-loop" in name) / 1000
    boxes = [PIL.Image.open(BytesIO(still)).getbbox() or (0, 0, 0, 0) for still in stills]
    yield "Margin, px", min(min(left, top, 512 - right, 512 - bottom) for left, top, right, bottom in boxes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", help="of portraits")
    parser.add_argument("--every", type=int, default=1, help="use every Nth photo")
    parser.add_argument("--styles", nargs="+", default=STYLES)
    arguments = parser.parse_args()
    photos = [photo for folder in arguments.folders for _, photo in photos_in(folder, arguments.every)]
    cv2.setNumThreads(1)
    print(f"{len(photos)} photos; each figure is the median, and then the range")
    with threadpool_limits(1):
        for style in arguments.styles:
            dict(_figures(photos[0], style))  # to open the style and load the compiled loops
            rows = defaultdict(list)
            for name, figure in (each for photo in photos for each in _figures(photo, style)):
                rows[name].append(figure)
            print(
                style,
                *(f"{name} {median(row):.1f} ({min(row):.1f}-{max(row):.1f})" for name, row in rows.items()),
                sep=" | ",
            )


if __name__ == "__main__":
    main()
