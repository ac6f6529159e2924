"""Is a result in its cartoonist's hand?

Each cartoonist is learned from 12 of their drawings, with no corrections, and draws 8 sitters on white. The attribution
tool then says whose real drawings each result is most like; the plain draft of other sitters is a decoy. Drawings
after the twelfth are the real ones that it compares with. It needs: pip install huggingface_hub safetensors
"""

import argparse
import runpy
import shutil
import tempfile
from pathlib import Path

from PIL import Image as Pillow

import synthesis
from benchmarks.photos import photos_in
from synthesis.styles.files import save_style
from toonsite.photos.decoding import read_photo

DRAWINGS, SITTERS = 12, 8


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cartoons", type=Path, help="holds a folder of about 24 drawings for each cartoonist")
    parser.add_argument("photos", type=Path, help="a folder of at least 16 portraits")
    parser.add_argument("attribution", type=Path, help="the attribution tool's file")
    arguments = parser.parse_args()
    photos = [synthesis.Analysis(photo) for _, photo in photos_in(arguments.photos)]
    photos = photos[:: len(photos) // (2 * SITTERS)]
    with tempfile.TemporaryDirectory() as scratch:
        real, results = Path(scratch, "real"), Path(scratch, "results")
        _draw(photos[1::2], "draft", real / "draft")
        for folder in sorted(arguments.cartoons.iterdir()):
            paths = sorted(folder.iterdir())
            (real / folder.name).mkdir()
            for path in paths[DRAWINGS:]:
                shutil.copy(path, real / folder.name)
            examples = (synthesis.Example(path.stem, read_photo(path)) for path in paths[:DRAWINGS])
            save_style(synthesis.train_style(examples), style := Path(scratch, f"{folder.name}.toonstyle"))
            _draw(photos[::2], str(style), results / folder.name)
        found = runpy.run_path(arguments.attribution)["attributions"](real, results)

    print("| Cartoonist | Attributed to them | Otherwise to |\n|---|---|---|")
    for name, answers in found.items():
        print(f"| {name} | {answers.count(name)} of {len(answers)} | {', '.join(sorted(set(answers) - {name}))} |")


def _draw(photos: list[synthesis.Analysis], style: str, folder: Path) -> None:
    folder.mkdir(parents=True)
    for number, photo in enumerate(photos[:SITTERS]):
        Pillow.fromarray(synthesis.draw(photo, style, background="#ffffff")).save(folder / f"{number}.bmp")


if __name__ == "__main__":
    main()
