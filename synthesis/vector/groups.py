"""Gathering patches into a few named groups without changing the picture."""

from collections import Counter
from collections.abc import Sequence

import shapely

from synthesis.vector.artwork import Patch


def named_groups(patches: Sequence[Patch]) -> dict[str, list[Patch]]:
    """From the back to the front.

    Hair lies both behind and before a face, so a part can need several groups. The one with the most patches has the
    part's own name, and the others are numbered, as in `hair-2`.
    """
    groups, names = _gathered(patches), {}
    seen: Counter[str] = Counter()
    for number in sorted(range(len(groups)), key=lambda number: -_weight(groups[number])):
        part = groups[number][0].part
        seen[part] += 1
        names[number] = part if seen[part] == 1 else f"{part}-{seen[part]}"
    return {names[number]: group for number, group in enumerate(groups)}


def _weight(group: list[Patch]) -> float:
    return float(sum(patch.shape.length for patch in group))


def _gathered(patches: Sequence[Patch]) -> list[list[Patch]]:
    """Each patch joins the rearmost group of its part that has nothing before it which the patch must cover."""
    tree = shapely.STRtree([patch.shape for patch in patches])
    groups: list[list[Patch]] = []
    homes: list[int] = []
    for number, patch in enumerate(patches):
        reach = shapely.buffer(patch.shape, 2 * patch.softness, quad_segs=2) if patch.softness else patch.shape
        floor = max((homes[other] for other in tree.query(reach, "intersects") if other < number), default=0)
        home = next((at for at in range(floor, len(groups)) if groups[at][0].part == patch.part), len(groups))
        if home == len(groups):
            groups.append([])
        groups[home].append(patch)
        homes.append(home)
    return groups
