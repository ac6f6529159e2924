"""A cartoon style's kit, medium and pictures, as a header and arrays. The file may come from anyone."""

from collections.abc import Mapping
from dataclasses import asdict
from itertools import islice
from typing import Any

import cv2
import numpy as np

from synthesis.imaging.arrays import Array, Image
from synthesis.imaging.polygons import Shape, even_odd, rings
from synthesis.medium.cartoon import CartoonMedium
from synthesis.shapes.parts.kit import RAYS, TRAITS, Kit, Mark, Part, Piece, Role
from synthesis.styles.decoding import decode_webp

GRID = 64  # steps to a unit
PICTURE_SIDE, PICTURE_QUALITY = 192, 60
MOST_DRAWINGS, MOST_PARTS, MOST_MARKS, MOST_POINTS = 50, 300, 40, 4000  # the last two to a piece, and to a mark
PIECES = {"eyes": 2, "brows": 2, "nose": 1, "mouth": 1, "cheeks": 1, "ears": 2, "body": 1}  # at most
RANGES = {"turn": (-1, 1), "head_share": (0, 20), "hair_volume": (0.5, 2), "hair_points": (0, 1), "hairline": (0, 1)}
LENGTHS, COLOURS, WIDEST_PEN = (-300, 300), (-130, 130), 5


def can_be_stored(piece: Piece) -> bool:
    outlines = [np.concatenate(rings(mark.shape)) for mark in piece.marks]
    return len(outlines) <= MOST_MARKS and all(
        len(points) <= MOST_POINTS and np.abs(points).max() < LENGTHS[1] for points in outlines
    )


def pack(kit: Kit, medium: CartoonMedium, pictures: Mapping[str, Image]) -> tuple[dict[str, Any], dict[str, Array]]:
    marks = [mark for part in kit.parts for piece in part.pieces for mark in piece.marks]
    outlines = [ring for mark in marks for ring in rings(mark.shape)]
    header = {
        "names": list(pictures),
        "medium": asdict(medium),
        "places": {kind: places.tolist() for kind, places in kit.places.items()},
        "parts": [_packed(part) for part in kit.parts],
        **{name: getattr(kit, name) for name in RANGES},
    }
    arrays = {
        "head": np.array([kit.radii, kit.outline], np.float32),
        "colours": np.array([mark.colour for mark in marks], np.float32).reshape(-1, 3),
        "ring_ends": np.cumsum([len(ring) for ring in outlines], dtype=np.int32),
        "points": np.round(GRID * np.concatenate([np.zeros((0, 2)), *outlines])).astype(np.int16),
    }
    for number, picture in enumerate(pictures.values()):
        encoded = cv2.imencode(".webp", picture[..., ::-1], [cv2.IMWRITE_WEBP_QUALITY, PICTURE_QUALITY])[1]
        arrays[f"picture_{number}"] = np.asarray(encoded)
    return header, arrays


def unpack(header: Mapping[str, Any], arrays: Mapping[str, Array]) -> tuple[Kit, CartoonMedium, dict[str, Image]]:
    """Raises what `synthesis.archive` reports as damage."""
    if len(header["names"]) > MOST_DRAWINGS or len(header["parts"]) > MOST_PARTS:
        raise ValueError("there are too many drawings or parts")
    pictures = {
        str(name): decode_webp(arrays[f"picture_{number}"], (PICTURE_SIDE, PICTURE_SIDE))
        for number, name in enumerate(header["names"])
    }
    points = _within(arrays["points"] / GRID, LENGTHS).reshape(-1, 2)
    outlines = iter(np.split(points, arrays["ring_ends"][: MOST_PARTS * MOST_POINTS]))
    colours = iter(_within(arrays["colours"], COLOURS).reshape(-1, 3))
    parts = []
    for part in header["parts"]:
        if not 1 <= len(part["pieces"]) <= PIECES[part["kind"]] or max(map(len, part["pieces"])) > MOST_MARKS:
            raise ValueError("a part has too many pieces or marks")
        pieces = tuple(
            Piece(
                tuple(
                    Mark(_shape(list(islice(outlines, count))), Role(role), colour)
                    for (role, count), colour in zip(marks, colours, strict=False)
                )
            )
            for marks in part["pieces"]
        )
        if not all(piece.shape.area for piece in pieces):
            raise ValueError("a piece is empty")
        box, traits = _within(part["box"], (0, 1)).reshape(4), _within(part["traits"], LENGTHS).reshape(TRAITS)
        doubt = float(_within(part["doubt"], (0, 1e6)))
        parts.append(
            Part(
                part["kind"], str(part["example"]), pieces, tuple(box.tolist()), str(part["expression"]), traits, doubt
            )
        )
    radii, outline = arrays["head"].reshape(2, RAYS)
    kinds = ["eyes", "nose", "mouth", *(["brows"] if "brows" in header["places"] else [])]
    places = {kind: _within(header["places"][kind], (-99, 99)).reshape(PIECES[kind], 2) for kind in kinds}
    numbers = {name: float(_within(header[name], limits)) for name, limits in RANGES.items()}
    kit = Kit(_within(radii, (5, 99)), _within(outline, (0, WIDEST_PEN)), places, tuple(parts), **numbers)
    return kit, _medium(header["medium"]), pictures


def _packed(part: Part) -> dict[str, Any]:
    return {
        "kind": part.kind,
        "example": part.example,
        "expression": part.expression,
        "box": part.box,
        "traits": part.traits.round(3).tolist(),
        "doubt": round(part.doubt, 3),
        "pieces": [[(mark.role, len(rings(mark.shape))) for mark in piece.marks] for piece in part.pieces],
    }


def _shape(outlines: list[Array]) -> Shape:
    """A ring inside another is a hole."""
    if sum(map(len, outlines)) > MOST_POINTS:
        raise ValueError("a mark has too many points")
    return even_odd(outlines)


def _medium(stored: Mapping[str, Any]) -> CartoonMedium:
    def colour(name: str) -> tuple[float, ...]:
        return tuple(_within(stored[name], COLOURS).reshape(3).tolist())

    return CartoonMedium(
        float(_within(stored["pen"], (0, WIDEST_PEN))),
        colour("ink") if stored["ink"] else None,
        colour("paper") if stored["paper"] else None,
        colour("ground"),
        bool(stored["has_shade"]),
        bool(stored["has_hair_shade"]),
        bool(stored["has_black_hair"]),
        float(_within(stored["strands"], (0, 1e3))),
    )


def _within(stored: Any, limits: tuple[float, float]) -> Array:
    numbers = np.array(stored, float)
    if not ((limits[0] <= numbers) & (numbers <= limits[1])).all():
        raise ValueError("a number is out of range")
    return numbers
