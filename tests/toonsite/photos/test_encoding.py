from io import BytesIO

import numpy as np
from PIL import Image

from tests.toonsite.pictures import UPRIGHT
from toonsite.photos.encoding import to_png, to_preview


def test_a_cut_out_does_not_carry_its_background():
    cut_out = np.dstack([UPRIGHT, np.full(UPRIGHT.shape[:2], 255, np.uint8)])
    cut_out[:32, :, 3] = 0
    saved = np.asarray(Image.open(BytesIO(to_png(cut_out))))
    assert (saved[:32] == (255, 255, 255, 0)).all()
    assert np.array_equal(saved[32:], cut_out[32:])


def test_a_preview_is_small_and_keeps_the_shape():
    assert Image.open(BytesIO(to_preview(np.zeros((1000, 2000, 3), np.uint8)))).size == (480, 240)
