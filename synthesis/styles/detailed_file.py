"""The medium of a `detailed` style, as the header and arrays of its file."""

from collections.abc import Mapping
from dataclasses import asdict, fields
from typing import Any

import cv2
import numpy as np

from synthesis.guided.bent.cuttings import Cuttings
from synthesis.guided.detailed.guides import CELL, FIRMNESS, PIXEL_GAINS, SHUNNED, SIDE, Guides
from synthesis.guided.detailed.library import MOST_EXEMPLARS, Exemplar
from synthesis.guided.detailed.settings import DetailedSettings
from synthesis.imaging.arrays import Array, Image
from synthesis.medium.medium import PLAIN, Medium
from synthesis.medium.palette import Palette
from synthesis.styles.compact import compacted, expanded
from synthesis.styles.cuttings_file import CUTTINGS_PARTS, pack_cuttings, unpack_cuttings
from synthesis.styles.decoding import decode_jpeg

JPEG_QUALITY = 86
CELL_STEP = 1 / 80  # cells lie between -1.5 and 1.5, and are stored as signed bytes
ARRAYS = ("pens", "tones", "backdrop", "modelling")
OPTIONAL_ARRAYS = ("grain", "habits")  # left out when they are all zero
EXEMPLAR_PARTS = ("pixels", "cells", "texture", "picture")
COMPACT_VERSION = 2


def pack(medium: Medium, compact_quality: int | None) -> tuple[dict[str, Any], dict[str, Array]]:
    assert medium.exemplars, "a style that was opened for drawing has none; use `load_style`"
    header = {
        "settings": asdict(medium.settings),
        "bleed": medium.bleed,
        "ceiling": medium.ceiling,
        "coarseness": medium.coarseness,
        "bareness": medium.bareness,
        "names": medium.names,
        "swatches": [exemplar.name for exemplar in medium.exemplars],
    }
    if np.isfinite(medium.reach):
        header["reach"] = medium.reach
    arrays = {name: getattr(medium, name) for name in ARRAYS}
    arrays |= {name: values for name in OPTIONAL_ARRAYS if (values := getattr(medium, name)).any()}
    arrays |= {f"palette/{name}": values for name, values in asdict(medium.palette).items()}
    for number, exemplar in enumerate(medium.exemplars):
        pixels = np.moveaxis(exemplar.guides.pixels, 2, 0).copy()
        cells = np.moveaxis(exemplar.guides.cells / CELL_STEP, 2, 0).round().astype(np.int8, "C")
        whole = (pixels, cells, exemplar.texture, exemplar.picture)
        parts = _stored(*whole) if compact_quality is None else compacted(*whole, compact_quality)
        arrays |= {f"{number}/{name}": part for name, part in zip(EXEMPLAR_PARTS, parts, strict=True)}
    for number, cuttings in medium.cuttings.items():
        arrays |= {f"{number}/{name}": part for name, part in pack_cuttings(cuttings, _encoded).items()}
    return header, arrays


def unpack(header: Mapping[str, Any], arrays: Mapping[str, Array]) -> Medium:
    """Raises `ValueError`, among others, for anything that training would not have written."""
    coarseness = header["coarseness"]
    if coarseness not in (1, 2) or not 0 < len(header["swatches"]) <= MOST_EXEMPLARS * coarseness**2 + 1:
        raise ValueError("the exemplars are too many, too few or of an unknown size")
    learned: dict[str, Any] = {name: arrays[name] for name in ARRAYS}
    learned |= {name: arrays.get(name, getattr(PLAIN, name)) for name in OPTIONAL_ARRAYS}
    medium = Medium(
        palette=Palette(**{field.name: arrays[f"palette/{field.name}"] for field in fields(Palette)}),
        **learned,
        bleed=float(header["bleed"]),
        ceiling=float(header["ceiling"]),
        coarseness=int(coarseness),
        names=[str(name) for name in header["names"]],
        exemplars=[_exemplar(header, arrays, number) for number in range(len(header["swatches"]))],
        settings=DetailedSettings(**header["settings"]),
        cuttings={
            number: _cuttings(arrays, number)
            for number in range(len(header["swatches"]))
            if f"{number}/points" in arrays
        },
        bareness=float(header.get("bareness", 0)),
        reach=float(header.get("reach", np.inf)),
    )
    if _layout(medium) != _layout(PLAIN) or not (0 <= medium.bleed <= 20 and 0 < medium.ceiling <= PLAIN.ceiling):
        raise ValueError("the palette, pens, tones, backdrop or modelling are malformed")
    if not (medium.reach > 0 and 0 <= medium.bareness <= 1):
        raise ValueError("the artist's reach or bareness is malformed")
    if not (np.abs(medium.pens[:, 0] - 2) <= 2).all():
        raise ValueError("a pen is too broad")
    return medium


def _stored(pixels: Image, cells: Array, texture: Image, picture: Image) -> tuple[Array, ...]:
    return pixels, cells, _encoded(texture), _encoded(picture)


def _restored(pixels: Array, cells: Array, texture: Array, picture: Array) -> tuple[Array, ...]:
    return pixels, cells, *(decode_jpeg(encoded, (2 * SIDE, 2 * SIDE)) for encoded in (texture, picture))


def _encoded(picture: Image) -> Array:
    options = [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY, cv2.IMWRITE_JPEG_OPTIMIZE, 1]
    return np.asarray(cv2.imencode(".jpg", picture[..., ::-1] if picture.ndim == 3 else picture, options)[1])


def _exemplar(header: Mapping[str, Any], arrays: Mapping[str, Array], number: int) -> Exemplar:
    name, coarseness = str(header["swatches"][number]), header["coarseness"]
    parts = (arrays[f"{number}/{part}"] for part in EXEMPLAR_PARTS)
    pixels, cells, texture, picture = (expanded if header["version"] == COMPACT_VERSION else _restored)(*parts)
    _, height, width = pixels.shape
    # The inner loops do not check their bounds, so every size must be right.
    expected = [
        (len(PIXEL_GAINS), height, width),
        (SHUNNED + 1, height * coarseness // CELL, width * coarseness // CELL),
        (2 * height, 2 * width, 3),
    ]
    if pixels.dtype != np.uint8 or cells.dtype != np.int8 or [pixels.shape, cells.shape, texture.shape] != expected:
        raise ValueError("an exemplar's parts do not fit together")
    if not all(side * coarseness in range(64, SIDE + 1, 32) for side in (height, width)):
        raise ValueError("an exemplar has the wrong size")
    if cells[FIRMNESS].min() < 0:
        raise ValueError("an exemplar's firmness is negative")
    guides = Guides(cv2.merge(list(pixels)), np.moveaxis(cells, 0, 2) * np.float32(CELL_STEP))
    return Exemplar(name, guides, texture, picture)


def _cuttings(arrays: Mapping[str, Array], number: int) -> Cuttings:
    return unpack_cuttings({part: arrays[name] for part in CUTTINGS_PARTS if (name := f"{number}/{part}") in arrays})


def _layout(medium: Medium) -> list[object]:
    arrays = [
        medium.pens,
        medium.tones,
        medium.backdrop[:1, :1],
        medium.modelling,
        medium.grain,
        medium.habits,
        *asdict(medium.palette).values(),
    ]
    return [(values.shape, values.dtype, (np.abs(values) < 1000).all()) for values in arrays]
