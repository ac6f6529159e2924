"""Measure how common each amount of each trait is. Every other person of london is left out, to check the caricature.

python -m scripts.build_trait_norms DATA
"""

import argparse
import json
from pathlib import Path

import numpy as np
from scipy.stats import norm

from benchmarks.photos import photos_in
from synthesis import Analysis, Options, SynthesisError
from synthesis.caricature.traits.measures import read
from synthesis.caricature.traits.norms import FILE, RARITIES
from synthesis.imaging.arrays import Image
from synthesis.scene.group import find_group
from synthesis.sitter.description import measure
from synthesis.steering import TRAITS

# Each set of folders counts the same, or the usual person would be a senator. With each is the step between photos.
SETS = [
    (["london/neutral", "london/smiling"], 2),
    (["portraits/congress"], 1),
    (["portraits/synthetic-frontal", "portraits/synthetic-hard"], 1),
    (["caricatures/photos"], 1),
]
# Whoever does not show one of these has none. Any other trait is there even when it is hidden.
OPTIONAL = ("bald-head", "tall-hair", "big-hair", "big-ears", "big-glasses", "big-moustache", "big-beard", "long-neck")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds portraits/, london/ and caricatures/")
    data = parser.parse_args().data
    sets = [
        [amounts for name in names for _, photo in photos_in(data / name, every) if (amounts := amounts_of(photo))]
        for names, every in SETS
    ]
    write_norms(sets)
    print(f"{FILE.name}: {sum(map(len, sets))} photos")


def amounts_of(photo: Image) -> dict[str, float]:
    try:
        return read(measure(find_group(Analysis(photo), Options()).sitters[0])).amounts
    except SynthesisError:
        return {}


def write_norms(sets: list[list[dict[str, float]]]) -> None:
    people = [each for members in sets for each in members]
    weights = np.array([1 / len(members) / len(sets) for members in sets for _ in members])
    lines = []
    for name in TRAITS:
        amounts = np.array([each.get(name, -np.inf) for each in people])
        order = np.argsort(amounts)[np.isinf(amounts).sum() :]
        total = 1 if name in OPTIONAL else weights[order].sum()
        shares = 1 - (weights[order].sum() - np.cumsum(weights[order]) + weights[order] / 2) / total
        wanted = norm.cdf(RARITIES)
        steps = np.interp(wanted[wanted >= shares[0]], shares, amounts[order])
        lines.append(f'  "{name}": {json.dumps(steps.round(4).tolist())}')
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
