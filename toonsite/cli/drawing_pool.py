"""Running the engine in child processes, which use every core and keep its libraries' chatter to themselves."""

import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Generator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import synthesis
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
    if min(jobs, len(photos)) > 1:
        os.environ["OPENCV_FOR_THREADS_NUM"] = "1"  # The children have a core each already.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), initializer=_prepare_child)
    # Drawings come back as files. If a child died half-way through a long message, the pool would wait for ever.
    scratch = TemporaryDirectory()
    try:
        files = [Path(scratch.name, str(number)) for number in range(len(photos))]
        futures = [
            pool.submit(_draw_one, photo, options, output, file) for photo, file in zip(photos, files, strict=True)
        ]
        for photo, file, future in zip(photos, files, futures, strict=True):
            try:
                yield photo, future.result() or file.read_bytes()
                file.unlink(missing_ok=True)
            except BrokenProcessPool:
                yield photo, Failure("not drawn: a drawing process died; if memory ran out, try --jobs 1")
    finally:
        # The children write only scratch files, so after Ctrl-C there is nothing to wait for.
        for child in multiprocessing.active_children():
            child.kill()
        pool.shutdown()
        scratch.cleanup()


def _prepare_child() -> None:
    gc.set_threshold(50_000)  # Importing the engine makes many objects and no garbage.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # OpenCV and libtiff write straight to the descriptor, past `sys.stderr`.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())


def _draw_one(photo: Path, options: synthesis.Options, output: Output, file: Path) -> Failure | None:
    check_output(output, options)
    try:
        pixels = read_photo(photo)
    except PhotoError as error:
        return Failure(str(error))
    except OSError as error:
        return Failure(f"cannot be read: {error.strerror or error}")
    try:
        file.write_bytes(make_file(pixels, output, **asdict(options)))
    except synthesis.StyleError:
        raise  # not this photo's fault, and every other would fail too
    except synthesis.SynthesisError as error:
        return Failure(str(error))
    except Exception as error:  # A fault of ours with one photo must not cost the user the rest.
        return Failure(f"unexpected error: {error!r}")
    return None
