"""Telling a cartoonist's plain pictures from photos and drawings that were only misnamed. Needs no database."""

import random
from collections.abc import Callable
from functools import cache

from synthesis import Image
from synthesis.training import CartoonNotes, is_cartoon

LOOKED_AT, CARTOONS_TO_EACH_OTHER = 12, 3


def cartoons_among(paths: list[str], read: Callable[[str], Image | None]) -> list[str]:
    """Empty unless a sample is nearly all cartoons. Those in which no face is found come last.

    One that looks realistic is always left out, since it may be somebody's photo.
    """

    @cache
    def verdict(path: str) -> bool | None:
        picture = read(path)
        return None if picture is None else is_cartoon(picture, CartoonNotes())

    sample = [*map(verdict, random.Random(0).sample(paths, min(len(paths), LOOKED_AT)))]
    if sample.count(True) <= CARTOONS_TO_EACH_OTHER * sample.count(False):
        return []
    return [path for wanted in (True, None) for path in paths if verdict(path) == wanted]
