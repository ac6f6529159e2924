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
from synthesis.caricature.traits.measures import Reading, read
from synthesis.caricature.traits.norms import FILE, RARITIES
from synthesis.imaging.arrays import Array, Image
from synthesis.options import FACE_TRAITS, TRAITS
from synthesis.scene.group import find_group
from synthesis.sitter.description import measure

# Each set of folders counts the same, or the usual person would be a senator. With each is the step between photos.
SETS = [
    (["london/neutral", "london/smiling"], 2),
    (["portraits/congress"], 1),
    (["portraits/synthetic-frontal", "portraits/synthetic-hard"], 1),
    (["caricatures/photos"], 1),
]
# Whoever does not show one of these has none. Any other trait is there even when it is hidden.
OPTIONAL = (
    "bald-head",
    "tall-hair",
    "big-hair",
    "big-ears",
    "big-glasses",
    "big-moustache",
    "big-beard",
    "long-neck",
    "big-bow-tie",
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds portraits/, london/ and caricatures/")
    data = parser.parse_args().data
    sets = [
        [reading for name in names for _, photo in photos_in(data / name, every) if (reading := reading_of(photo))]
        for names, every in SETS
    ]
    write_norms(sets)
    print(f"{FILE.name}: {sum(map(len, sets))} photos")


def reading_of(photo: Image) -> Reading | None:
    try:
        return read(measure(find_group(Analysis(photo), Options()).sitters[0]))
    except SynthesisError:
        return None


def write_norms(sets: list[list[Reading]]) -> None:
    people = [each for members in sets for each in members]
    weights = np.array([1 / len(members) / len(sets) for members in sets for _ in members])
    lines = [f'  "{name}": {json.dumps(norms_of(name, people, weights))}' for name in TRAITS]
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def norms_of(trait: str, people: list[Reading], weights: Array) -> dict[str, list[float]]:
    weights = weights[[trait in each.amounts for each in people]]
    amounts = np.array([each.amounts[trait] for each in people if trait in each.amounts])
    bearings = np.array([each.bearing for each in people if trait in each.amounts])
    sway = np.linalg.lstsq(bearings - bearings.mean(axis=0), amounts, rcond=None)[0] * (trait in FACE_TRAITS)
    amounts -= bearings @ sway
    order, total = np.argsort(amounts), 1 if trait in OPTIONAL else weights.sum()
    shares = 1 - (weights.sum() - np.cumsum(weights[order]) + weights[order] / 2) / total
    wanted = norm.cdf(RARITIES)
    steps = np.interp(wanted[wanted >= min(shares[0], wanted[-1])], shares, amounts[order])
    return {"sway": (sway.round(5) + 0).tolist(), "amounts": steps.round(4).tolist()}


if __name__ == "__main__":
    main()
