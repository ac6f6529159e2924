"""What may be wrong with an example. A flag is advice: the curator decides."""

from typing import NamedTuple

MOST_YAW = 20  # degrees
# From forehead to chin, in pixels. A style needs to see the strokes, a cartoon its marks, an artist the shapes.
LEAST_FACE = {"style": 200, "cartoon": 120, "artist": 90}


class Flag(NamedTuple):
    label: str
    advice: str


FLAGS = {
    "no_face": Flag("No face", "Training cannot use it until you place the face."),
    "unsure_face": Flag("Unsure face", "What was found may not be a face. Move the key points, or reject it."),
    "several_faces": Flag("Several faces", "The largest is used. If that is the wrong one, place the face afresh."),
    "turned_head": Flag("Turned head", "Faces that look at the camera teach best."),
    "low_resolution": Flag("Low resolution", "The face is small, so what is learned from it will be soft."),
    "poor_fit": Flag("Poor fit", "It lies badly on its photo. Check the pair and its landmarks before you approve it."),
    "duplicate": Flag("Duplicate", "It looks like a copy of another example."),
}
