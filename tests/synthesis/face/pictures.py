"""Photos for the tests of face finding, from those that come with scikit-image and matplotlib."""

import cv2
import numpy as np
from matplotlib import cbook
from PIL import Image
from skimage import data

# The middles of the eyes and of the mouth, model-labelled by looking at the picture.
ASTRONAUT_FEATURES = np.array([(203, 101), (246, 103), (224, 144)])


def astronaut():
    return data.astronaut()


def hopper():
    with cbook.get_sample_data("grace_hopper.jpg") as file:
        return np.array(Image.open(file))


def scaled(picture, factor):
    return cv2.resize(picture, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)


def collage(width, height, *pieces):
    """Each piece is a picture, and the x and y of its corner on a grey ground."""
    ground = np.full((height, width, 3), 120, np.uint8)
    for picture, x, y in pieces:
        ground[y : y + picture.shape[0], x : x + picture.shape[1]] = picture
    return ground


def couple():
    """Grace Hopper on the right, a head's width from the astronaut, whose face is the larger."""
    return np.hstack([astronaut()[:300, 60:300], scaled(hopper(), 0.5)[:, 55:]])
