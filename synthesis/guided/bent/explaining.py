"""The large patches behind a point of a drawing, with their four weights."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from synthesis.guided.bent.cuttings import Piece
from synthesis.guided.bent.laying import Laid, Strewn
from synthesis.guided.detailed.library import Library
from synthesis.guided.influence import Influence
from synthesis.imaging.arrays import Array

NEGLIGIBLE = 0.02  # a share
MARGIN = 0.03  # round a patch's outline, in face sizes


def with_large_patches(small: list[Influence], laid: Laid, library: Library, point: Array) -> list[Influence]:
    """`small` are the patches under them. `point` is in the view of what was laid. Largest share first."""
    x, y = np.clip(point.round().astype(int), 0, (laid.view.width - 1, laid.view.height - 1))
    found, left = [], 1.0
    for piece, cover in _front_to_back(laid, int(x), int(y)):
        found.append(_influence(piece, library, left * cover))
        left *= 1 - cover
    found += [replace(each, share=left * each.share) for each in small]
    if left < 1:
        found = [each for each in found if each.share > NEGLIGIBLE]
    total = sum(each.share for each in found)
    return sorted((replace(each, share=each.share / total) for each in found), key=lambda each: -each.share)


def _front_to_back(laid: Laid, x: int, y: int) -> Iterator[tuple[Piece, float]]:
    """Each patch that lies over a pixel, and how much of it the patch covers."""

    def strips(layers: list[Strewn]) -> Iterator[tuple[Piece, float]]:
        for owners, cover, pieces in reversed(layers):
            if owners[y, x] >= 0 and cover[y, x]:
                yield pieces[owners[y, x]], float(cover[y, x]) / 255

    yield from strips([each for each in (laid.hatching, laid.ink) if each])
    for part in reversed(laid.parts):
        rows, columns = part.place
        if rows.start <= y < rows.stop and columns.start <= x < columns.stop:
            yield part.piece, float(part.weight[y - rows.start, x - columns.start])
    yield from strips(laid.strokes)


def _influence(piece: Piece, library: Library, share: float) -> Influence:
    number, margin = piece.source.exemplar, MARGIN * piece.source.face_size
    corners = np.array([piece.outline.min(axis=0) - margin, piece.outline.max(axis=0) + margin])
    left, top, right, bottom = (
        (corners * piece.source.zoom / piece.source.texture.shape[1::-1]).clip(0, 1).ravel().tolist()
    )
    w1, w2, w3, w4 = np.exp(-piece.costs).tolist()
    return Influence(
        library.names[number], library.picture(number), (left, top, right, bottom), share, (w1, w2, w3, w4)
    )
