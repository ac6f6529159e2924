"""Running the engine in child processes, which use every core and keep its libraries' chatter to themselves."""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self, TypeVar

import synthesis

Item = TypeVar("Item")
Result = TypeVar("Result")

DIED = "not drawn: a drawing process died; if memory ran out, try --jobs 1"
# A forked child need not import again what its parent has. Only on Linux is that safe.
START = "fork" if sys.platform == "linux" else "spawn"


class Pool:
    def __init__(self, jobs: int) -> None:
        """Make it before the engine is used: OpenCV's threads do not survive a fork."""
        if jobs > 1:
            os.environ["OPENCV_FOR_THREADS_NUM"] = "1"  # The children have a core each already.
        self.executor = ProcessPoolExecutor(jobs, multiprocessing.get_context(START), initializer=_prepare_child)
        self.executor.submit(int)  # The first piece of work starts the children.
        # Results come back as files. If a child died half-way through a long message, the pool would wait for ever.
        self.scratch = TemporaryDirectory()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        # The children write only scratch files, so after Ctrl-C there is nothing to wait for.
        for child in multiprocessing.active_children():
            child.kill()
        self.executor.shutdown()
        self.scratch.cleanup()

    def map(
        self, work: Callable[[Item], Result], items: Sequence[Item], if_lost: Callable[[Item], Result]
    ) -> Iterator[Result]:
        """Each item's result, in order. Once a child has died, `if_lost` stands in for the work."""
        files = [Path(self.scratch.name, str(number)) for number in range(len(items))]
        futures: dict[Path, Future[None]] = {}
        with suppress(BrokenProcessPool):
            for item, file in zip(items, files, strict=True):
                futures[file] = self.executor.submit(_work_into, file, work, item)
        for item, file in zip(items, files, strict=True):
            if file not in futures or isinstance(futures[file].exception(), BrokenProcessPool):
                yield if_lost(item)
                continue
            futures[file].result()
            yield pickle.loads(file.read_bytes())
            file.unlink()


def _prepare_child() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    # OpenCV and libtiff write straight to the descriptor, past `sys.stderr`.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
    # Importing the engine makes many objects and no garbage.
    gc.disable()
    with suppress(Exception):  # The work will meet the same fault, and can report it.
        synthesis.draw  # noqa: B018 (it is loaded on first use)
    gc.freeze()
    gc.enable()


def _work_into(file: Path, work: Callable[[Item], object], item: Item) -> None:
    file.write_bytes(pickle.dumps(work(item)))
