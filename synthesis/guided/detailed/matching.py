"""`detailed` guided synthesis: the paper's equation 1, coarse to fine, with the draft in place of the patch mean."""

from typing import NamedTuple

import numpy as np

from synthesis.guided.detailed.averaging import average
from synthesis.guided.detailed.folding import unfolded
from synthesis.guided.detailed.guides import Guides
from synthesis.guided.detailed.library import PATCH, REDUCTIONS, STEP, Level, Library, make_levels
from synthesis.guided.detailed.search import KEPT, sweep
from synthesis.imaging.arrays import Array, Image
from synthesis.imaging.compiling import compiled

SWEEPS = {8: 3, 4: 3, 2: 2}  # at each reduction
NEAREST = {8: 8, 4: 6, 2: 3}  # candidates from the index


class Matches(NamedTuple):
    """The patches chosen at the last scale."""

    target: Level
    source: Level
    choices: Array  # (rows, columns, KEPT, 3): picture, top and left, the best first
    costs: Array  # (rows, columns, KEPT)


def synthesise(guides: Guides, library: Library, coarseness: int = 1) -> Image:
    """The texture for a draft, at twice the size of the guides over the coarseness, which is 1 or 2."""
    textures = library.textures if coarseness == library.coarseness else library.coarse_textures
    return unfolded(average(*match(guides, library, coarseness), textures))


def match(guides: Guides, library: Library, coarseness: int) -> Matches:
    choices, targets = None, make_levels(guides, None, library.settings)
    for reduction in REDUCTIONS[: REDUCTIONS.index(coarseness) + 1]:
        target, source = targets[reduction], library.levels[reduction]
        grid = (target.extents[0] - PATCH) // STEP + 1
        nothing = np.empty((*grid, 0, 3), np.int32)
        # The finest scale only refines, and so does the last of a preview, which stops short of it.
        refining = reduction == 1 or reduction == coarseness > library.coarseness
        nearest = nothing if refining else library.indexes[reduction].nearest(target, NEAREST[reduction])
        start = nearest[:, :, 0] if choices is None else _doubled(choices, *grid, source.extents)
        choices = np.repeat(start[:, :, None], KEPT, axis=2)
        snap = max(1, library.settings.screen // (2 * reduction)) if reduction == coarseness else 1
        reuse = float(library.settings.reuse)
        for number in range(1 if refining else SWEEPS[reduction]):
            costs = sweep(target, source, choices, nearest if number < 2 else nothing, snap, reuse, number % 2 == 1)
    assert choices is not None
    return Matches(target, source, choices, costs)


@compiled
def _doubled(coarse: Array, rows: int, columns: int, extents: Array) -> Array:
    """The best choices of the coarser scale, carried to the patches of this one."""
    fine = np.empty((rows, columns, 3), np.int32)
    for row in range(rows):
        for column in range(columns):
            j, i = min(row // 2, coarse.shape[0] - 1), min(column // 2, coarse.shape[1] - 1)
            picture = fine[row, column, 0] = coarse[j, i, 0, 0]
            fine[row, column, 1] = min(2 * coarse[j, i, 0, 1] + (row - 2 * j) * STEP, extents[picture, 0] - PATCH)
            fine[row, column, 2] = min(2 * coarse[j, i, 0, 2] + (column - 2 * i) * STEP, extents[picture, 1] - PATCH)
    return fine
