"""The nose, in a few strokes."""

import numpy as np

from synthesis.draft.curves import smoothed, tapered
from synthesis.draft.head import Head
from synthesis.draft.marks import Layer, Line

# Left, then right. Wings run from the top round to the base, nostrils from the outside in.
WINGS = ([49, 129, 64, 98], [279, 358, 294, 327])
NOSTRILS = ([235, 59, 60, 20, 242], [455, 289, 290, 250, 462])
UNDER_TIP = [242, 141, 94, 370, 462]
BRIDGES = ([122, 196, 3, 51, 45, 44], [351, 419, 248, 281, 275, 274])


def draw_nose(layer: Layer, head: Head) -> None:
    if head.hidden(head.points[WINGS[0] + WINGS[1] + UNDER_TIP]).mean() > 0.5:
        return
    yaw = head.sitter.face.yaw
    for side, wing, nostril, bridge in zip((-1, 1), WINGS, NOSTRILS, BRIDGES, strict=True):
        turned_away = side * yaw
        if turned_away < 28:
            layer.lines[Line.FEATURE].append(tapered(smoothed(head.curve(wing, 20), 2.5), 0.8, 9))
            layer.lines[Line.FEATURE].append(tapered(smoothed(head.curve(nostril, 16), 2), 1.35, 7))
        if turned_away > 16:
            weight = float(np.interp(turned_away, (16, 35), (0.5, 1.0)))
            layer.lines[Line.FEATURE].append(tapered(smoothed(head.curve(bridge, 32), 2), weight, 22))
    layer.lines[Line.DETAIL].append(tapered(smoothed(head.curve(UNDER_TIP, 12), 1.5), 0.7))
