"""Program-drawn cartoons, in two hands that the network was not trained on."""

import cv2
import numpy as np
from PIL import Image, ImageDraw

SIDE, FINER = 512, 3
SKINS = ["#f6d3b3", "#e0a877", "#b9794c", "#8a5636"]
HAIRS = ["#3a2a22", "#8a4b22", "#d9a441", "#5b5b66"]
CLOTHES = ["#e4572e", "#29b6a8", "#5a6fd8", "#f3c13a"]
MOUTHS = ("smile", "laugh", "neutral", "smile", "sad", "laugh")
INK = "#111111"
PEN = 7  # pixels across, on a head of about 230


def key_points(hand="flat"):
    aside = 30 * (hand == "ink")
    return np.array([(211 + aside, 235), (301 + 0.6 * aside, 235), (256 + aside, 272), (256 + aside, 312), (256, 360)])


def drawing(seed, hand="flat", mouth=None, ground="white"):
    """`flat` is frontal and in colour, with no outlines and large eyes. `ink` is turned, in black line, with dots."""
    random, is_ink = np.random.default_rng(seed), hand == "ink"
    picture = Image.new("RGBA", (SIDE * FINER,) * 2, ground or (0, 0, 0, 0))
    pen = _Pen(ImageDraw.Draw(picture), INK if is_ink else None)
    skin, hair, cloth = (
        ("white", INK, "white") if is_ink else (each[random.integers(4)] for each in (SKINS, HAIRS, CLOTHES))
    )
    left, right, nose, lips, _ = key_points(hand)
    pen.oval((256, 530), 150, 135, cloth)
    pen.box((226, 330, 286, 415), skin)
    for x in (138,) if is_ink else (138, 374):
        pen.oval((x, 250), 22, 28, skin)
    pen.oval((256, 230), 115, 130, skin)
    pen.draw.chord(_scaled([134, 78 - random.integers(25), 378, 270 + random.integers(20)]), 185, 355, hair)
    size = random.uniform(0.85, 1.2)
    for eye in (left, right):
        if is_ink:
            pen.oval(eye, 6 * size, 10 * size, INK, bare=True)
        else:
            pen.oval(eye, 21 * size, 19, "white")
            pen.oval(eye, 11, 12, INK)
        pen.arc(eye - (0, 22), 24, 15, 215, 325, hair, PEN * random.uniform(0.8, 1.3))
    pen.arc(nose, 11 * size, 9, -60 if is_ink else 20, 130 if is_ink else 160, INK if is_ink else "#6b3a22", 5)
    _mouth(pen, lips, mouth or MOUTHS[seed % len(MOUTHS)], random.uniform(26, 36), is_ink)
    result = np.array(picture.reduce(FINER))
    return result[..., :3].copy() if ground else result


def photographed(picture, seed=0):
    """On cream paper, unevenly lit, a little turned, soft and noisy."""
    random = np.random.default_rng(seed)
    turn = cv2.getRotationMatrix2D((SIDE / 2, SIDE / 2), random.uniform(-4, 4), 0.9)
    page = cv2.warpAffine(picture, turn, picture.shape[1::-1], borderValue=(255, 255, 255))
    y, x = np.indices(page.shape[:2]) / len(page)
    light = (0.92 - 0.25 * x * y - 0.12 * (x > 0.6) * (x - 0.6))[..., None] * (1, 0.96, 0.86)
    page = cv2.GaussianBlur(35 + page * 0.86, (0, 0), 0.9) * light + random.normal(0, 4, (*page.shape[:2], 1))
    return page.clip(0, 255).astype(np.uint8)


def _mouth(pen, place, expression, half, is_ink):
    line = INK if is_ink else "#4a1c1c"
    if expression == "laugh":
        pen.draw.chord(_scaled([*(place - (half, 40)), *(place + (half, 22))]), 0, 180, line)
        pen.box((*(place - (0.7 * half, 5)), *(place + (0.7 * half, 3))), "white", bare=True)
    elif expression == "neutral":
        pen.box((*(place - (0.7 * half, 3)), *(place + (0.7 * half, 3))), line, bare=True)
    elif expression == "smile":
        pen.arc(place - (0, 14), half, 22, 25, 155, line, 6)
    else:
        pen.arc(place + (0, 14), half, 22, 205, 335, line, 6)


class _Pen:
    def __init__(self, draw, ink):
        self.draw, self.ink = draw, ink

    def oval(self, centre, across, down, colour, bare=False):
        x, y = centre
        box = _scaled([x - across, y - down, x + across, y + down])
        self.draw.ellipse(box, colour, None if bare else self.ink, PEN * FINER)

    def box(self, corners, colour, bare=False):
        self.draw.rounded_rectangle(_scaled(corners), 22 * FINER, colour, None if bare else self.ink, PEN * FINER)

    def arc(self, centre, across, down, start, end, colour, width):
        x, y = centre
        self.draw.arc(_scaled([x - across, y - down, x + across, y + down]), start, end, colour, round(width * FINER))


def _scaled(box):
    return [round(FINER * float(value)) for value in box]
