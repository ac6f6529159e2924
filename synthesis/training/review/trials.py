"""Pictures by which to judge a style or an artist, given by name or file."""

import skimage.data

from synthesis.analysis import Analysis
from synthesis.imaging.arrays import Image
from synthesis.imaging.view import View
from synthesis.options import Options
from synthesis.pipeline import draw, scene_of
from synthesis.training.examples import Example
from synthesis.training.review.scores import shape_scores, style_scores

TRIAL_SIZE = 640


def trial_drawing(photo: Image | Analysis, kind: str, name_or_file: str, frame: str = "portrait") -> Image:
    """An artist is shown with no style, so that only the shape changes."""
    if kind == "style":
        return draw(photo, name_or_file, TRIAL_SIZE, frame=frame, background="style")
    return draw(photo, "photo", TRIAL_SIZE, frame=frame, caricature=1, artist=name_or_file)


def sample_drawing(kind: str, name_or_file: str) -> Image:
    return trial_drawing(skimage.data.astronaut(), kind, name_or_file)


def trial_scores(ours: Image, example: Example, kind: str, name_or_file: str) -> dict[str, float]:
    """`ours` is the attempt at a located pair's photo, in its original framing."""
    assert example.photo is not None and example.photo_face and example.drawing_face
    if kind == "artist":
        options = Options("photo", frame="original", caricature=1, artist=name_or_file)
        [our_face] = scene_of(Analysis.of_face(example.photo, example.photo_face), options).faces
        return shape_scores(example.photo_face, our_face, example.drawing_face)
    face = example.photo_face.moved(View.whole(example.photo).with_longest_side(max(ours.shape)).matrix)
    return style_scores(ours, face, example.drawing, example.drawing_face)
