"""The photos in a folder."""

from collections.abc import Iterable, Iterator
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from synthesis.imaging.arrays import Image
from toonsite.photos import shapes
from toonsite.photos.decoding import read_photo

NOT_PHOTOS = ("", ".csv", ".md", ".txt")
TILE = 400  # pixels for each person in a group


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.is_file() and path.suffix not in NOT_PHOTOS)


def photos_in(folder: Path, every: int = 1) -> Iterator[tuple[Path, Image]]:
    return ((path, read_photo(path)) for path in files_in(folder)[::every])


def group_of(portraits: Iterable[Image], columns: int, rows: int, side: int = TILE) -> Image:
    """Side by side in one photo. If they are too few, they come round again."""
    tiles = (shapes.stretched(portrait[..., :3], side, side) for portrait in cycle(portraits))
    return np.vstack([np.hstack(list(islice(tiles, columns))) for _ in range(rows)])
