"""How rare an amount of a trait is, among people in general. `scripts/build_trait_norms.py` measures them."""

import json
from functools import cache
from pathlib import Path

import numpy as np

from synthesis.caricature.traits.measures import Reading

# For each trait: the `sway` of a sitter's bearing on its amount, and the `amounts` that have the last of `RARITIES`.
FILE = Path(__file__).parent / "norms.json"
RARITIES = np.linspace(-2.5, 2.5, 21)  # in standard deviations


def rarities(reading: Reading) -> dict[str, float]:
    """From -2.5 to 2.5, and 0 for the middle person. Those who lack a trait, such as a beard, count as having least."""
    found = {}
    for name, amount in reading.amounts.items():
        sway, amounts = _norms()[name]["sway"], _norms()[name]["amounts"]
        found[name] = float(np.interp(amount - reading.bearing @ sway, amounts, RARITIES[-len(amounts) :]))
    return found


@cache
def _norms() -> dict[str, dict[str, list[float]]]:
    return dict(json.loads(FILE.read_text()))
