"""Does each method that predicts move a face as the artist did? And does a smile change what `blend` exaggerates?

Each pair is left out in turn, with its mirror image. Photo and drawing are aligned with the mean face by a 2D
similarity, and the artist's movement keeps its lopsidedness. The smiles are those of the London people whom the shape
model has not seen.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np

import synthesis
from benchmarks.photos import photos_in
from synthesis.caricature.artist import Artist
from synthesis.caricature.blend import personal
from synthesis.caricature.methods import movement_for
from synthesis.imaging.arrays import Array
from synthesis.training.artist.evaluation import (
    Score,
    cosine,
    folds,
    leave_one_out,
    predicted_movement,
    score,
    seen_movement,
)
from toonsite.cli.examples import read_examples, report_skipped


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds caricatures/ and london/")
    data = parser.parse_args().data
    artist = synthesis.train_artist(read_examples(data / "caricatures"), on_skip=report_skipped)
    print(f"{len(artist.pairs)} pairs, {len(artist.prototypes.all)} prototypes\n")
    print_scores(artist)
    print_steadiness(artist, data / "london")


def print_scores(artist: Artist) -> None:
    scores = leave_one_out(artist)
    for weight in (1, 2.5):
        other = Artist(artist.pairs, replace(artist.settings, personal=weight))
        scores[f"blend, personal={weight}"] = leave_one_out(other)["blend"]
    scores["blend's guess, neither enlarged nor restrained"] = plain_guess(artist)
    print("| Method | Cosine | Personal | Size |\n|---|---|---|---|")
    for method, row in scores.items():
        print(f"| {method} | {row.cosine:.3f} | {row.personal:.3f} | {row.size:.2f} |")


def plain_guess(artist: Artist) -> Score:
    scores = []
    for pair, rest, average in folds(artist):
        guess = predicted_movement(pair, rest.regression.habit + personal(rest, pair.traits))
        scores.append(score(guess, seen_movement(pair, pair.drawn), average))
    return Score(*np.mean(scores, axis=0))


def print_steadiness(artist: Artist, london: Path) -> None:
    neutral, smiling = (held_out_movements(artist, london / kind) for kind in ("neutral", "smiling"))
    average = np.mean([*neutral, *smiling], axis=0)
    print(f"\n| {len(neutral)} people | Same person | Two people | Own photo is nearest |\n|---|---|---|---|")
    for name, less in (("Cosine", 0), ("Personal", average)):
        cosines = np.array([[cosine(one - less, other - less) for other in smiling] for one in neutral])
        same = np.eye(len(cosines), dtype=bool)
        nearest = np.sum(cosines.argmax(axis=1) == np.arange(len(cosines)))
        print(f"| {name} | {cosines[same].mean():.2f} | {cosines[~same].mean():.2f} | {nearest} |")


def held_out_movements(artist: Artist, folder: Path) -> Array:
    """The shape model learned from the first person and every other one after. These are the rest."""
    photos = [photo for _, photo in photos_in(folder)][1::2]
    return np.array([movement_for(artist, synthesis.Analysis(photo).largest_and_near[0]) for photo in photos])


if __name__ == "__main__":
    main()
