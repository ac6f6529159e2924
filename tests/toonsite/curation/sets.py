"""Example sets for curation's tests: program-drawn from the public-domain portraits, or flat colours with no face."""

import functools
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import cv2
import numpy as np
import skimage.data

from tests.synthesis import cartoonist
from tests.synthesis.sitters import hopper
from tests.toonsite.pictures import encoded

SIDE = 512


@functools.cache
def photo(number=0):
    """Each is framed a little differently."""
    matrix = cv2.getRotationMatrix2D((224, 125), 7 * (number % 3 - 1), 2.1 - 0.04 * number)
    matrix[:, 2] += np.array([32 + 25 * (number % 2), 95 + 12 * (number % 4)])
    turned = cv2.warpAffine(skimage.data.astronaut(), matrix, (SIDE, SIDE), borderMode=cv2.BORDER_REFLECT)
    return np.ascontiguousarray(turned[:, :: -1 if number % 2 else 1])


def sketch(number=0, ink=(40, 40, 40)):
    return sketch_of(photo(number), ink)


def sketch_of(picture, ink=(40, 40, 40)):
    grey = cv2.GaussianBlur(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), (0, 0), 1).astype(np.float32)
    paper = (np.clip(grey / (cv2.GaussianBlur(grey, (0, 0), 8) + 1), 0, 1) ** 2 * (0.6 + grey / 640))[..., None]
    return (255 * paper + np.array(ink) * (1 - paper)).astype(np.uint8)


def caricature(number=0):
    """The lower face is stretched."""
    y, x = np.indices((SIDE, SIDE), np.float32)
    bulge = np.exp(-((x - 256) ** 2 + (y - 340) ** 2) / (2 * 70**2))
    return cv2.remap(photo(number), x - (x - 256) * bulge * 0.03 * (number % 4), y - (12 + number) * bulge, 1)


def wide_cartoon(seed, mouth=None):
    """No human face is found in it."""
    return cv2.resize(cartoonist.drawing(seed, mouth=mouth), None, fx=1.8, fy=1)


def halved(picture):
    return cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def faceless(number=0):
    return np.random.default_rng(number).integers(0, 256, (4, 4, 3), np.uint8).repeat(3, axis=0).repeat(3, axis=1)


def file_of(picture, name="picture.png"):
    file = BytesIO(picture) if isinstance(picture, bytes) else encoded(picture)
    file.name = name
    return file


def zip_of(files, compression=ZIP_DEFLATED):
    """`files` are pixels or bytes, by path."""
    file = BytesIO()
    with ZipFile(file, "w", compression) as archive:
        for path, content in files.items():
            archive.writestr(path, file_of(content).read())
    return file_of(file.getvalue(), "set.zip")


def pairs(count, draw=sketch, take=photo):
    return {
        f"{folder}/{number:02}.png": make(number)
        for number in range(count)
        for folder, make in (("photos", take), ("drawings", draw))
    }


def cartoons(count):
    return {f"{number:02}.png": cartoonist.drawing(number) for number in range(count)}


def faceless_pairs(count):
    return pairs(count, lambda number: faceless(100 + number), faceless)


def pair_of(name, picture):
    return {f"photos/{name}.png": picture, f"drawings/{name}.png": sketch_of(picture)}


def two_sitters():
    return pair_of("eileen", photo()) | pair_of("grace", hopper())


def saved_again(files, name, change=lambda picture: picture):
    """One pair under another name, as JPEGs."""
    changed = {path.split("/")[0]: np.ascontiguousarray(change(picture)) for path, picture in files.items()}
    return {f"{folder}/{name}.jpg": encoded(each, "JPEG", quality=70).read() for folder, each in changed.items()}
