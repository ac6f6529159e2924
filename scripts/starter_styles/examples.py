"""Program-drawn pairs in each medium."""

from collections.abc import Sequence

import numpy as np

from scripts.starter_styles.easel import Easel
from scripts.starter_styles.media import cel, comic, ink, paint, pencil, watercolour
from synthesis.arrays import Image

MEDIA = {"comic": comic, "cel": cel, "ink": ink, "paint": paint, "pencil": pencil, "watercolour": watercolour}


def draw_examples(medium: str, photos: Sequence[Image]) -> list[tuple[Image, Image]]:
    drawings = [MEDIA[medium].draw(Easel(photo, seed)) for seed, photo in enumerate(photos)]
    return [
        (photo, (255 * np.clip(drawing, 0, 1)).round().astype(np.uint8))
        for photo, drawing in zip(photos, drawings, strict=True)
    ]
