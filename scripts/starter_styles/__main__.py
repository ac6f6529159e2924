"""Rebuild the starter styles: python -m scripts.starter_styles [NAME...] [--examples FOLDER]"""

import argparse
from pathlib import Path

from PIL import Image as Pillow

from scripts.starter_styles.cartoonists import CARTOONISTS, cartoonist_examples
from scripts.starter_styles.previews import save_preview
from synthesis.styles.catalogue import STARTER_FOLDER, STYLE_SUFFIX
from synthesis.styles.detailed import DetailedStyle
from synthesis.styles.files import save_compact_style, save_style
from synthesis.styles.rigged import RIGGED_STYLES
from synthesis.training.methods import train_style
from synthesis.training.starters import PAINTERS, TEXTURE_QUALITIES, starter_examples, starter_settings

NAMES = [*RIGGED_STYLES, *CARTOONISTS, *PAINTERS]


def main() -> None:
    parser = argparse.ArgumentParser(description="Draw the starter styles' examples and train on them.")
    parser.add_argument("names", nargs="*", default=NAMES, help=f"from {', '.join(NAMES)}; default: all")
    parser.add_argument("--examples", type=Path, help="also keep the pairs in this folder")
    arguments = parser.parse_args()
    save_preview("photo")
    for name in arguments.names:
        path = STARTER_FOLDER / f"{name}{STYLE_SUFFIX}"
        examples = []
        if name in RIGGED_STYLES:
            save_style(RIGGED_STYLES[name], path)
        elif name in CARTOONISTS:
            examples = list(cartoonist_examples(name))
            save_style(train_style(examples, "cartoon", CARTOONISTS[name]["settings"], print), path)
        else:
            examples = list(starter_examples(name))
            style = train_style(examples, "detailed", starter_settings(name), print)
            assert isinstance(style, DetailedStyle)
            save_compact_style(style, path, TEXTURE_QUALITIES[name])
        save_preview(name)
        print(f"{name}: {path.stat().st_size / 1e3:.0f} KB")
        for example in examples if arguments.examples else []:
            for kind, picture in (("photos", example.photo), ("drawings", example.drawing)):
                if picture is not None:
                    folder = arguments.examples / name / kind
                    folder.mkdir(parents=True, exist_ok=True)
                    Pillow.fromarray(picture).save(folder / f"{example.name}.png", compress_level=1)


if __name__ == "__main__":
    main()
