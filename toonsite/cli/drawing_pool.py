"""Drawing photos in a pool of processes."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

import synthesis
from toonsite.cli.pool import DIED, Pool, Result
from toonsite.outputs import Output, check_output, make_file
from toonsite.photos.decoding import read_photo
from toonsite.photos.errors import PhotoError


@dataclass(frozen=True)
class Failure:
    cause: str


def draw_each(
    photos: Sequence[Path], options: synthesis.Options, output: Output, jobs: int
) -> Generator[tuple[Path, bytes | Failure], None, None]:
    """Each photo with its file or the reason why there is none, in order. Raises if no photo could be drawn so."""
    with Pool(min(jobs, len(photos) or 1)) as pool:
        outcomes = pool.map(partial(_draw_one, options, output), photos, if_lost=lambda photo: Failure(DIED))
        yield from zip(photos, outcomes, strict=True)


def _draw_one(options: synthesis.Options, output: Output, photo: Path) -> bytes | Failure:
    check_output(output, options)
    return attempt(photo, lambda pixels: make_file(pixels, output, **asdict(options)))


def attempt(photo: Path, make: Callable[["synthesis.Image"], Result]) -> Result | Failure:
    try:
        pixels = read_photo(photo)
    except PhotoError as error:
        return Failure(str(error))
    except OSError as error:
        return Failure(f"cannot be read: {error.strerror or error}")
    try:
        return make(pixels)
    except synthesis.StyleError:
        raise  # not this photo's fault, and every other would fail too
    except synthesis.SynthesisError as error:
        return Failure(str(error))
    except Exception as error:  # A fault of ours with one photo must not cost the user the rest.
        return Failure(f"unexpected error: {error!r}")
