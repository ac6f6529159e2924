"""Rebuild the starter styles: python -m scripts.starter_styles [NAME...] [--examples FOLDER]"""

import argparse
from pathlib import Path

from PIL import Image as Pillow

from scripts.starter_styles.examples import MEDIA, draw_examples
from scripts.starter_styles.previews import save_preview
from scripts.starter_styles.sitters import example_photos
from synthesis.styles.catalogue import STARTER_FOLDER, SUFFIX
from synthesis.styles.files import save_style
from synthesis.styles.training import train_style


def main() -> None:
    parser = argparse.ArgumentParser(description="Draw the starter styles' examples and train on them.")
    parser.add_argument("names", nargs="*", default=list(MEDIA), help=f"from {', '.join(MEDIA)}; default: all")
    parser.add_argument("--examples", type=Path, help="also keep the pairs in this folder")
    arguments = parser.parse_args()
    photos = example_photos()
    save_preview("photo")
    for name in arguments.names:
        pairs = draw_examples(name, photos)
        path = STARTER_FOLDER / f"{name}{SUFFIX}"
        save_style(train_style(pairs, MEDIA[name].SETTINGS), path)
        save_preview(name)
        print(f"{name}: {path.stat().st_size / 1e6:.1f} MB")
        for number, pair in enumerate(pairs if arguments.examples else []):
            for kind, picture in zip(("photos", "drawings"), pair, strict=True):
                folder = arguments.examples / name / kind
                folder.mkdir(parents=True, exist_ok=True)
                Pillow.fromarray(picture).save(folder / f"{number}.png", compress_level=1)


if __name__ == "__main__":
    main()
