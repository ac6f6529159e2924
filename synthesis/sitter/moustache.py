"""Finding a moustache that is too sparse or grizzled for the parser."""

import numpy as np

from synthesis.imaging.arrays import Array
from synthesis.imaging.fields import sample
from synthesis.sitter.head import Head

# On each side: landmarks along the lip, those above them, and the cheek's.
SIDES = (([37, 39, 40], [97, 98, 203], [205, 50, 101, 207]), ([267, 269, 270], [326, 327, 423], [425, 280, 330, 427]))
RISES = np.array([0.25, 0.4, 0.55])[:, None, None]  # from the lip towards the nose
DARKER, GREYER = 0.78, 0.9  # as shares of the cheek's lightness and saturation
BRISTLY, BUSHY = 0.011, 0.03  # as in `ImageMaps.valleys`


def has_sparse_moustache(head: Head) -> bool:
    """The nose's shadow is dark too, but it lies to one side, is smooth, and keeps the skin's colour."""
    if "beard" in head.corrections.without or head.sitter.light.monochrome:
        return False
    lightness, saturation, bristles = _upper_lip(head)
    return bool(lightness.max() < DARKER and saturation.mean() < GREYER and bristles.mean() > BRISTLY)


def has_bushy_lip(head: Head) -> bool:
    """Mixed grey and black bristles are no darker than skin, and the parser takes them for stubble."""
    return bool(_upper_lip(head)[2].mean() > BUSHY)


def _upper_lip(head: Head) -> Array:
    """Its lightness and saturation against the cheek's, and its bristles, on each side."""
    sides = []
    for lip, nose, cheek in SIDES:
        low, high = head.curve(lip, 10), head.curve(nose, 10)
        places = (low + RISES * (high - low)).reshape(-1, 2)
        here, there = (np.median(sample(head.maps.lab, each), axis=0) for each in (places, head.points[cheek]))
        saturations = [np.hypot(*colour[1:]) / (colour[0] + 16) + 1e-3 for colour in (here, there)]
        bristles = np.abs(sample(head.maps.valleys, places)).mean()
        sides.append((here[0] / max(there[0], 1), saturations[0] / saturations[1], bristles))
    return np.transpose(sides)
