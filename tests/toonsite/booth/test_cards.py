import random
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from tests.toonsite.booth.steps import pixels_of
from tests.toonsite.pictures import encoded
from toonsite.booth.models import LONGEST_CAPTION, LONGEST_NAME
from toonsite.photos.cards import logo_from, make_card

BLUE, RED = (90, 160, 240), (220, 0, 0)
TRIMMED = 40  # by a borderless printer


def logo(width, height, colour=RED):
    return logo_from(encoded(np.pad(np.full((height, width, 4), (*colour, 255), np.uint8), [(50, 50), (9, 9), (0, 0)])))


def where(card, colour):
    return np.abs(card.astype(int) - colour).max(axis=2) < 30


@pytest.mark.parametrize("seed", range(8))
def test_any_words_and_logo_fit_and_cover_neither_the_drawing_nor_each_other(seed):
    chance = random.Random(seed)
    letters = chance.choice(["W", "WMΩЖ ", "abcdeλμ  "]) if seed else "W"
    name, caption = ("".join(chance.choices(letters, k=most)).split() for most in (LONGEST_NAME, LONGEST_CAPTION))
    shape = (800, chance.randint(1150, 1600)) if seed % 2 else (1024, 1024)
    mark = logo(*chance.choice([(2000, 40), (40, 2000), (300, 300), (8, 8)]))
    file = make_card(np.full((*shape, 3), BLUE, np.uint8), " ".join(name), " ".join(caption), mark, "By Ada. " * 15)
    card = pixels_of(file)
    assert card.shape[:2] == ((1200, 1800) if seed % 2 else (1800, 1200))
    assert Image.open(BytesIO(file)).info["dpi"] == (300, 300)
    dark = card.max(axis=2) < 110
    assert dark.sum() == dark[TRIMMED:-TRIMMED, TRIMMED:-TRIMMED].sum()
    assert where(card, BLUE).sum() > 0.995 * shape[0] * shape[1]
    rows, columns = np.nonzero(where(card, RED))
    assert not dark[rows.min() : rows.max(), columns.min() : columns.max()].any()


def test_a_logo_loses_its_empty_margins_and_a_white_one_gets_a_plate():
    assert Image.open(BytesIO(logo(200, 60))).size == (200, 60)
    letters = np.zeros((60, 200, 4), np.uint8)
    letters[:, ::4] = 255
    assert pixels_of(logo_from(encoded(letters))).mean() < 128
