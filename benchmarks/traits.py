"""Is a caricature about its sitter? On the London people whom neither the shape model nor the traits' norms have seen.

Each is drawn at strength 1 in the style photo. Their 468 landmarks are aligned with the mean by a similarity, before
and after. They are taken from the warp, and also found again in the result, which understates a movement. The mean face
is that of all of london/neutral. Someone is recognised if the nearest of london/smiling, for dlib, is themselves.
"""

import argparse
from pathlib import Path
from typing import NamedTuple

import numpy as np

import synthesis
from benchmarks.photos import photos_in
from benchmarks.recogniser import Recogniser
from synthesis.face.landmarks import Face
from synthesis.face.shape_model import shape_model
from synthesis.imaging.arrays import Array, Image
from synthesis.imaging.procrustes import aligned
from synthesis.options import EXAGGERATIONS
from synthesis.pipeline import scene_of
from synthesis.training.artist.evaluation import cosine

LANDMARKS, SIZE = 468, 512
UNSEEN = np.s_[1::2]


class Caricature(NamedTuple):
    picture: Image
    movements: dict[str, Array]  # in face heights, by where the landmarks come from


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds london/")
    parser.add_argument("--methods", nargs="+", choices=EXAGGERATIONS, default=EXAGGERATIONS[:2])
    arguments = parser.parse_args()
    neutral, smiling = (
        [synthesis.Analysis(photo) for _, photo in photos_in(arguments.data / "london" / kind)]
        for kind in ("neutral", "smiling")
    )
    shapes = np.array([shape_of(each.largest_and_near[0]) for each in neutral])
    differences, recogniser = (shapes - shapes.mean(axis=0))[UNSEEN], Recogniser()
    gallery = np.array([recogniser.embed(each.picture) for each in smiling])
    print("| Method | Landmarks | Two people | Own difference | Movement | Neutral and smiling | Recognised |")
    print("|---|---|---|---|---|---|---|")
    for method in arguments.methods:
        at_rest, with_smile = ([caricature(each, method) for each in people[UNSEEN]] for people in (neutral, smiling))
        seen = [recogniser.embed(each.picture) for each in at_rest]
        guesses = [None if each is None else np.linalg.norm(gallery - each, axis=1).argmin() for each in seen]
        hits = sum(guess == person for guess, person in zip(guesses, range(len(neutral))[UNSEEN], strict=True))
        for source in at_rest[0].movements:
            moves, smiles = ([each.movements[source] for each in drawn] for drawn in (at_rest, with_smile))
            two = np.mean([cosine(one, other) for place, one in enumerate(moves) for other in moves[:place]])
            own, steady = (np.mean(list(map(cosine, moves, others))) for others in (differences, smiles))
            size = np.linalg.norm(moves, axis=2).mean()
            print(
                f"| `{method}` | {source} | {two:.3f} | {own:.3f} | {size:.4f} | {steady:.3f} | {hits} of {len(seen)} |"
            )


def caricature(analysis: synthesis.Analysis, method: str) -> Caricature:
    warped = scene_of(analysis, synthesis.Options("photo", caricature=1, exaggeration=method)).faces[0]
    pictures = [synthesis.draw(analysis, "photo", SIZE, caricature=each, exaggeration=method) for each in (0, 1)]
    before, after = (shape_of(synthesis.Analysis(picture).largest_and_near[0]) for picture in pictures)
    by_warp = shape_of(warped) - shape_of(analysis.largest_and_near[0])
    return Caricature(pictures[1], {"From the warp": by_warp, "Found again": after - before})


def shape_of(face: Face) -> Array:
    return aligned(face.points[:LANDMARKS].astype(np.float64), shape_model().mean[:LANDMARKS, :2])


if __name__ == "__main__":
    main()
