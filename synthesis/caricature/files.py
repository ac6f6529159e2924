"""The artist file: the settings, and each pair's name, coordinates and growths. It holds no pixels."""

from dataclasses import asdict
from functools import lru_cache
from pathlib import Path

import numpy as np

from synthesis.archive import read_archive, write_archive
from synthesis.caricature.artist import Artist
from synthesis.caricature.catalogue import find_artist
from synthesis.caricature.pairs import ShapePair
from synthesis.caricature.settings import MOST_PAIRS, ArtistSettings
from synthesis.errors import ExampleError
from synthesis.face.detection.mesh import ALL_POINTS
from synthesis.face.key_points import KEY_POINTS
from synthesis.face.landmarks import Face
from synthesis.imaging.arrays import Array
from synthesis.options import OUTER_TRAITS

KIND, VERSION = "artist", 1
LARGEST_COORDINATE = 1e6


def open_artist(name_or_file: str | Path) -> Artist:
    """A starter artist or an artist file. Each process keeps the last few that it used."""
    path = find_artist(name_or_file)
    return _remembered(path.resolve(), path.stat().st_mtime_ns)


@lru_cache(maxsize=8)
def _remembered(path: Path, modified: int) -> Artist:
    return load_artist(path)


def save_artist(artist: Artist, path: Path) -> None:
    arrays = {
        "points": np.array([pair.face.points for pair in artist.pairs], np.float32),
        "depths": np.array([pair.face.depth for pair in artist.pairs], np.float32),
        "drawn": np.array([pair.drawn for pair in artist.pairs], np.float32),
    }
    growths = [{name: round(growth, 4) for name, growth in pair.growths.items()} for pair in artist.pairs]
    header = {"names": artist.names, "settings": asdict(artist.settings), "growths": growths}
    write_archive(path, KIND, VERSION, header, arrays)


def load_artist(path: Path) -> Artist:
    with read_archive(path, KIND, VERSION) as (header, arrays):
        names = header["names"]
        if not isinstance(names, list) or len(names) > MOST_PAIRS or not all(isinstance(name, str) for name in names):
            raise ValueError("the names are malformed")
        points = _checked(arrays["points"], len(names), ALL_POINTS, 2)
        depths = _checked(arrays["depths"], len(names), ALL_POINTS)
        drawn = _checked(arrays["drawn"], len(names), len(KEY_POINTS), 2)
        growths = [_checked_growths(each) for each in header.get("growths", [{}] * len(names))]
        try:
            pairs = [
                ShapePair(name, Face(points[row], depths[row]), drawn[row], growths[row]).checked()
                for row, name in enumerate(names)
            ]
            return Artist.of(pairs, ArtistSettings(**header["settings"]))
        except ExampleError as error:
            raise ValueError("a pair is malformed") from error


def _checked_growths(growths: dict[str, float]) -> dict[str, float]:
    """A later release may know more traits."""
    if not all(abs(growth) < LARGEST_COORDINATE for growth in growths.values()):
        raise ValueError("the growths are malformed")
    return {name: growth for name, growth in growths.items() if name in OUTER_TRAITS}


def _checked(values: Array, *shape: int) -> Array:
    if values.shape != shape or values.dtype != np.float32 or not np.all(np.abs(values) < LARGEST_COORDINATE):
        raise ValueError("the coordinates are malformed")
    return values
