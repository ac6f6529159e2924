"""The style file: a NumPy archive of JSON, arrays and encoded pictures. It holds no pickles."""

import json
import zlib
from dataclasses import asdict, fields
from functools import lru_cache
from pathlib import Path
from zipfile import BadZipFile

import cv2
import numpy as np

from synthesis.arrays import Array, Image
from synthesis.colour.palette import Palette
from synthesis.errors import StyleError
from synthesis.guided.guides import CELL, FIRMNESS, PIXEL_GAINS, SIDE, Guides
from synthesis.guided.library import Example
from synthesis.guided.settings import Settings
from synthesis.styles.catalogue import find_style
from synthesis.styles.style import PLAIN, Style

VERSION = 1
TEXTURE_QUALITY = 86
CELL_STEP = 1 / 80  # cells lie between -1.5 and 1.5, and are stored as signed bytes


def open_style(name_or_file: str) -> Style:
    """A starter style, a style file, or `draft`. Each process keeps the last few that it used."""
    if name_or_file == "draft":
        return PLAIN
    path = find_style(name_or_file)
    return _remembered(path.resolve(), path.stat().st_mtime_ns)


@lru_cache(maxsize=3)
def _remembered(path: Path, modified: int) -> Style:
    return load_style(path)


def save_style(style: Style, path: Path) -> None:
    header = {
        "version": VERSION,
        "settings": asdict(style.settings),
        "bleed": style.bleed,
        "examples": len(style.examples),
    }
    arrays = {
        "header": np.array(json.dumps(header)),
        "pens": style.pens,
        "tones": style.tones,
        "backdrop": style.backdrop,
    }
    arrays |= {f"palette/{name}": values for name, values in asdict(style.palette).items()}
    for number, example in enumerate(style.examples):
        arrays[f"{number}/pixels"] = np.moveaxis(example.guides.pixels, 2, 0).copy()
        arrays[f"{number}/cells"] = (
            np.moveaxis(example.guides.cells / CELL_STEP, 2, 0).round().astype(np.int8, order="C")
        )
        arrays[f"{number}/texture"] = _encoded(example.texture)
    with path.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)


def load_style(path: Path) -> Style:
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
            header = json.loads(str(arrays["header"]))
            if header["version"] > VERSION:
                raise StyleError(f"the style {path.name} was made by a newer Toonsite; upgrade to use it")
            palette = Palette(**{field.name: arrays[f"palette/{field.name}"] for field in fields(Palette)})
            examples = [
                _example(*(arrays[f"{number}/{part}"] for part in ("pixels", "cells", "texture")))
                for number in range(header["examples"])
            ]
            style = Style(
                palette,
                arrays["pens"],
                float(header["bleed"]),
                arrays["tones"],
                arrays["backdrop"],
                examples,
                Settings(**header["settings"]),
            )
            _check(style)
            return style
    except (OSError, EOFError, KeyError, TypeError, ValueError, BadZipFile, zlib.error, cv2.error) as error:
        raise StyleError(f"{path.name} is not a style file, or it is damaged") from error


def _encoded(texture: Image) -> Array:
    return np.asarray(
        cv2.imencode(
            ".jpg", texture[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, TEXTURE_QUALITY, cv2.IMWRITE_JPEG_OPTIMIZE, 1]
        )[1]
    )


def _example(pixels: Array, cells: Array, encoded: Array) -> Example:
    texture = cv2.imdecode(encoded, cv2.IMREAD_COLOR_RGB)
    _, height, width = pixels.shape
    # The inner loops do not check their bounds, so every size must be right.
    expected = [
        (len(PIXEL_GAINS), height, width),
        (FIRMNESS + 1, height // CELL, width // CELL),
        (2 * height, 2 * width, 3),
    ]
    if texture is None or pixels.dtype != np.uint8 or [pixels.shape, cells.shape, texture.shape] != expected:
        raise ValueError("an example's parts do not fit together")
    if not all(side % 32 == 0 and 64 <= side <= SIDE for side in (height, width)):
        raise ValueError("an example has the wrong size")
    return Example(Guides(cv2.merge(list(pixels)), np.moveaxis(cells, 0, 2) * np.float32(CELL_STEP)), texture)


def _check(style: Style) -> None:
    def layout(style: Style) -> list[object]:
        arrays = [style.pens, style.tones, style.backdrop[:1, :1], *asdict(style.palette).values()]
        return [(values.shape, values.dtype, np.isfinite(values).all()) for values in arrays]

    if layout(style) != layout(PLAIN):
        raise ValueError("the palette, pens, tones or backdrop are malformed")
