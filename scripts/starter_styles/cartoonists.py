"""The starters that are learned from illustrators' drawings, as DiceBear renders them.

Needs: pip install dicebear-core==10.7.0 dicebear-styles==10.6.0 resvg-py
"""

import io
import json
import tomllib
from collections.abc import Iterator, Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image as Pillow

from synthesis.training.examples import Example
from synthesis.training.notes import CartoonNotes

# For each starter: which drawings to render, its settings, and what a curator would say of each drawing.
CARTOONISTS: dict[str, Any] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
SIDE = 1024


def cartoonist_examples(name: str) -> Iterator[Example]:
    recipe = CARTOONISTS[name]
    for number in range(recipe["count"]):
        variants = {component: names[number % len(names)] for component, names in recipe["variants"].items()}
        said = [recipe.get("notes", {}).get(f"{component}.{variant}", {}) for component, variant in variants.items()]
        verdicts = {kind: verdict for each in said for kind, verdict in each.items()}
        notes = CartoonNotes(
            dropped=tuple(kind for kind, verdict in verdicts.items() if verdict == "drop"),
            expressions={kind: verdict for kind, verdict in verdicts.items() if verdict != "drop"},
        )
        options = {f"{component}Variant": [variant] for component, variant in variants.items()} | recipe["options"]
        yield Example(
            f"{name}-{number + 1:02}", _rendered(recipe["work"], options | {"seed": str(number)}), notes=notes
        )


def _rendered(work: str, options: Mapping[str, Any]) -> np.ndarray:
    import resvg_py  # only this starter's builder needs them
    from dicebear import Avatar, Style

    style = Style(json.loads(files("dicebear_styles").joinpath(f"{work}.json").read_text("utf-8")))
    png = resvg_py.svg_to_bytes(svg_string=Avatar(style, dict(options)).to_string(), width=SIDE, height=SIDE)
    return np.asarray(Pillow.open(io.BytesIO(bytes(png))).convert("RGBA"))
