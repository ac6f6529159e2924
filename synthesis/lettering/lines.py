"""Breaking text into lines."""

from collections.abc import Callable
from itertools import accumulate


def wrapped(text: str, measure: Callable[[str], float], width: float) -> list[str]:
    """Broken at spaces, and within a word only if it is longer than a line. `measure` gives a character's width."""
    lines = []
    while text:
        fits = max(1, sum(reach <= width for reach in accumulate(map(measure, text))))
        space = text.rfind(" ", 0, fits + 1)
        end = space if space > 0 and fits < len(text) else fits
        lines.append(text[:end])
        text = text[end:].lstrip()
    return lines
