"""How rare an amount of a trait is, among people in general. `scripts/build_trait_norms.py` measures them."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

FILE = Path(__file__).parent / "norms.json"
# In standard deviations. For each trait, the file has the amounts that are this rare, less those that are nothing.
RARITIES = np.linspace(-2.5, 2.5, 21)


def rarities(amounts: Mapping[str, float]) -> dict[str, float]:
    """From -2.5 to 2.5, and 0 for the middle person. Those who lack a trait, such as a beard, count as having least."""
    return {name: float(np.interp(amount, *_norms()[name])) for name, amount in amounts.items()}


@cache
def _norms() -> dict[str, tuple[list[float], list[float]]]:
    return {name: (each, RARITIES[-len(each) :].tolist()) for name, each in json.loads(FILE.read_text()).items()}
