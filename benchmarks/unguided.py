"""A sheet of styles with guided synthesis off and on: `python -m benchmarks.unguided OUT PAINTING PHOTO...`.

Each painting teaches a style, which draws the photo that follows it. The upper row has only the palette, the modelling
and the pens that were learned; the lower one has the example's patches too.
"""

import argparse
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image as Pillow

import synthesis
from synthesis.imaging.arrays import Image
from synthesis.pipeline import draft_of, scene_of
from synthesis.render.finishing import finish
from synthesis.styles.detailed import DetailedStyle
from toonsite.photos.decoding import read_photo

SIZE = 480


def unguided(style: DetailedStyle) -> DetailedStyle:
    return replace(style, medium=replace(style.medium, library=None, repertoire=None))


def draw_with(style: DetailedStyle, analysis: synthesis.Analysis, size: int, **choices: Any) -> Image:
    """As `synthesis.draw`, for a style that has no file."""
    options = synthesis.Options(size=size, **choices)
    return finish(
        style.paint(scene_of(analysis, options), partial(draft_of, analysis, options), options, False), options
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("pictures", type=Path, nargs="+", metavar="PAINTING PHOTO")
    arguments, columns = parser.parse_args(), []
    for painting, photo in zip(arguments.pictures[::2], arguments.pictures[1::2], strict=True):
        style = synthesis.train_style([synthesis.Example(painting.stem, read_photo(painting))])
        assert isinstance(style, DetailedStyle)
        analysis = synthesis.Analysis(read_photo(photo))
        columns.append(np.vstack([draw_with(each, analysis, SIZE) for each in (unguided(style), style.for_drawing())]))
    Pillow.fromarray(np.hstack(columns)).save(arguments.out, quality=84)


if __name__ == "__main__":
    main()
