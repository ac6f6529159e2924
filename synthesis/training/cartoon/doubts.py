"""Why a set of cartoons may not have been learned well, in words for its curator."""

import numpy as np

from synthesis.shapes.parts.choice import SPOILED, everyday_parts
from synthesis.shapes.parts.kit import Kit
from synthesis.training.cartoon.handling import Handling
from synthesis.training.cartoon.reading import Reading

FEW = 4
SOFT = 3.5  # in CIELAB
MIXED_HEADS, MIXED_POSES = 4.5, 0.15  # in units, and in half widths
LACKING = {
    "eyes": "No drawing has two open, calm eyes that could be cut out, so everyone gets plain dots.",
    "mouth": "No drawing has a calm or smiling mouth that could be cut out, so everyone gets a plain line.",
}


def doubts_about(kit: Kit, readings: list[Reading], handling: Handling, unread: int) -> tuple[str, ...]:
    doubts = [
        f"{words} Add such a drawing, or correct the {kind} of one."
        for kind, words in LACKING.items()
        if not everyday_parts(kit, kind)
    ]
    doubts += [
        f"No {kind} could be cut out cleanly, so results may show stray marks. Add a drawing with a bare face."
        for kind in ("eyes", "nose", "mouth")
        if (parts := everyday_parts(kit, kind)) and min(part.doubt for part in parts) > SPOILED
    ]
    if unread > len(readings) / 2:
        doubts.append(
            f"Only {len(readings)} of {len(readings) + unread} drawings could be read. See why the rest were not."
        )
    if len(readings) < FEW:
        doubts.append(f"With fewer than {FEW} drawings, everyone gets much the same features. A dozen is enough.")
    if handling.softness > SOFT:
        doubts.append("The drawings are shaded softly or have a grain. A cartoon style keeps only their flat colours.")
    heads = np.median([np.abs(reading.outline.radii - kit.radii).mean() for reading in readings])
    other_poses = np.mean([abs(reading.turn - kit.turn) > MIXED_POSES for reading in readings])
    if heads > MIXED_HEADS or other_poses > 1 / 3:
        doubts.append("The heads differ widely in shape or pose, so their parts may not fit together. Keep one kind.")
    return tuple(doubts)
