"""MediaPipe's tasks, one of each to a process."""

import atexit
import functools
from pathlib import Path
from typing import Any

import numpy as np

from synthesis.arrays import Array, Image, Mask

MODELS = Path(__file__).parent / "models"


@functools.cache
def _task(kind: str, model: str) -> Any:
    from mediapipe.tasks.python import BaseOptions, vision  # type: ignore[import-untyped]

    extra = {"num_faces": 8} if kind == "FaceLandmarker" else {}
    options = getattr(vision, f"{kind}Options")(BaseOptions(model_asset_path=str(MODELS / model)), **extra)
    task = getattr(vision, kind).create_from_options(options)
    atexit.register(task.close)
    return task


def _image(image: Image) -> Any:
    import mediapipe  # type: ignore[import-untyped]

    return mediapipe.Image(mediapipe.ImageFormat.SRGB, np.ascontiguousarray(image))


def fit_meshes(image: Image) -> list[Array]:
    height, width = image.shape[:2]
    meshes = _task("FaceLandmarker", "face_landmarker.task").detect(_image(image)).face_landmarks
    return [np.array([(p.x * width - 0.5, p.y * height - 0.5, p.z * width) for p in m], np.float32) for m in meshes]


def segment(image: Image) -> Mask:
    result = _task("ImageSegmenter", "selfie_segmentation.tflite").segment(_image(image))
    return np.array(result.confidence_masks[-1].numpy_view()).reshape(image.shape[:2])
