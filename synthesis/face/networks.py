"""Run MediaPipe's networks, and our own, with LiteRT.

MediaPipe's own package is slow to import, hangs after a fork, and hides the mesh behind a detector that misses small
and turned faces. LiteRT runs the same weights with none of that, and needs no closing.
"""

import functools
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np
from ai_edge_litert.interpreter import Interpreter

from synthesis.imaging.arrays import Array, Field

MODELS = Path(__file__).parent / "models"

_lock = threading.Lock()  # A network keeps its input and its working memory between calls.
if hasattr(os, "register_at_fork"):
    # A child must not inherit a lock that another thread holds, or a network in the middle of a run.
    os.register_at_fork(before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release)


class _Network(NamedTuple):
    interpreter: Interpreter
    input: int
    outputs: dict[str, int]


def run(name: str, picture: Field, *outputs: str) -> list[Array]:
    """The named outputs of a network, or all of them, for a (height, width, channels) input. Channels come last."""
    batch = np.ascontiguousarray(picture[None], np.float32)
    with _lock:
        network = _load(name)
        network.interpreter.set_tensor(network.input, batch)
        network.interpreter.invoke()
        return [network.interpreter.get_tensor(network.outputs[output])[0] for output in outputs or network.outputs]


@functools.cache
def _load(name: str) -> _Network:
    """`name` is the stem of a file of `MODELS`."""
    with _silence():
        # From bytes, because LiteRT cannot open every path that Python can.
        interpreter = Interpreter(model_content=(MODELS / f"{name}.tflite").read_bytes(), num_threads=1)
        interpreter.allocate_tensors()
    outputs = {output["name"]: output["index"] for output in interpreter.get_output_details()}
    return _Network(interpreter, interpreter.get_input_details()[0]["index"], outputs)


@contextmanager
def _silence() -> Iterator[None]:
    """LiteRT announces itself on standard error, and none of its settings stops that."""
    if sys.__stderr__ is None:
        yield
        return
    with os.fdopen(os.dup(2)) as original, Path(os.devnull).open("w") as nowhere:
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(original.fileno(), 2)
