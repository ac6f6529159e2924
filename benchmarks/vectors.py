"""How closely each SVG and PDF matches its PNG, and how large it is.

    python -m benchmarks.vectors PHOTO_FOLDER... [--every N] [--varied]

The error is the mean absolute difference over all pixels and channels, in levels out of 255, at 1024 px. A picture
with transparency is compared on white and on black, and the worse counts. `--varied` gives each drawing the next of
`VARIED`, in place of the default portrait.
"""

import argparse
import shutil
import time
from base64 import b64encode
from collections import defaultdict
from io import BytesIO
from itertools import cycle
from pathlib import Path
from typing import Any

import numpy as np
import pypdfium2
import resvg_py
from PIL import Image
from playwright.sync_api import Page as Tab
from playwright.sync_api import sync_playwright

from benchmarks.photos import photos_in
from synthesis import Analysis, NoFaceError, Options, ProfileError
from toonsite.outputs import Output, make_file
from toonsite.outputs.credits import required_credit, starter_credits
from toonsite.outputs.pdf import Page

STYLES = ("toon", "anime", "line", "doodle", "flat", "cel")
VARIED: tuple[dict[str, Any], ...] = (
    {"background": "transparent"},
    {"background": "#204060", "frame": "bust"},
    {"background": "photo"},
    {"frame": "original"},
    {"frame": "original", "background": "style"},
    {"turn": 20, "zoom": 1.4},
    {"caricature": 1.5},
    {"body": "waving", "caricature": 1},
    {"expression": "smile", "face": "all"},
    {"expression": "laugh", "shapes": "toon"},
    {"shapes": "traced"},
    {"shape": "avatar", "face": "all"},
    {"shape": "sticker"},
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--every", type=int, default=1)
    parser.add_argument("--varied", action="store_true")
    arguments = parser.parse_args()
    choices = cycle(VARIED if arguments.varied else [{}])
    rows = defaultdict(list)
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for path, photo in (each for folder in arguments.folders for each in photos_in(folder, arguments.every)):
            analysis = Analysis(photo)
            for style, chosen in zip(STYLES, choices, strict=False):
                try:
                    rows[style].append(row := measure(analysis, tab, style=style, **chosen))
                except (NoFaceError, ProfileError):
                    continue
                print(path.name, style, chosen, np.round(row, 2).tolist(), flush=True)
    print("| Style | Drawings | resvg | Chromium | PDF | KB | CPU seconds |  (median / worst)")
    for style, table in rows.items():
        cells = (f"{np.median(column):.2f} / {column.max():.2f}" for column in np.transpose(table))
        print("|", style, "|", len(table), "|", " | ".join(cells), "|")


def measure(analysis: Analysis, tab: Tab, shape: str = "picture", **choices: Any) -> list[float]:
    png = Image.open(BytesIO(make_file(analysis, Output("png", shape), **choices)))
    started = time.process_time()
    svg = make_file(analysis, Output("svg", shape), **choices)
    seconds = time.process_time() - started
    by_resvg = Image.open(BytesIO(bytes(resvg_py.svg_to_bytes(svg_string=svg.decode()))))
    tab.set_viewport_size({"width": png.width, "height": png.height})
    tab.goto(f"data:image/svg+xml;base64,{b64encode(svg).decode()}")
    by_chromium = Image.open(BytesIO(tab.screenshot(omit_background=True)))
    printed = printed_picture(analysis, Output("pdf", shape), png.size, choices)
    errors = [error(png, by_resvg), error(png, by_chromium), error(png, printed, ["white"])]
    return [*errors, len(svg) / 1000, seconds]


def printed_picture(analysis: Analysis, output: Output, size: tuple[int, int], choices: dict[str, Any]) -> Image.Image:
    """The picture's part of the page, as PDFium renders it."""
    page = Page(output, size[0] / size[1], required_credit(starter_credits(Options(**choices))))
    left, bottom, width, height = page.box
    scale, top = 2 * size[0] / width, page.size[1] - bottom - height
    rendered = pypdfium2.PdfDocument(make_file(analysis, output, **choices))[0].render(scale).to_pil()
    box = np.array([left, top, left + width, top + height]) * np.tile(np.divide(rendered.size, page.size), 2)
    picture: Image.Image = rendered.resize(size, Image.Resampling.HAMMING, tuple(box))
    return picture


def error(first: Image.Image, second: Image.Image, grounds: Any = ("white", "black")) -> float:
    def on(picture: Image.Image, ground: str) -> Any:
        whole = Image.alpha_composite(Image.new("RGBA", picture.size, ground), picture.convert("RGBA"))
        return np.asarray(whole.convert("RGB"), np.int16)

    return max(float(np.abs(on(first, ground) - on(second, ground)).mean()) for ground in grounds)


if __name__ == "__main__":
    main()
