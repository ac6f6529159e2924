"""What is to be drawn: who, in what frame, and against what."""

from dataclasses import dataclass

import cv2
import numpy as np

from synthesis.arrays import Array, Image, Mask
from synthesis.face.choice import choose_faces, quarter_turns
from synthesis.face.landmarks import Face
from synthesis.face.person import people_mask
from synthesis.face.sitter import Sitter, study_sitter
from synthesis.fields import blur, ramp
from synthesis.framing import panel, portrait_box
from synthesis.options import Options
from synthesis.view import View

# The longest side on which clothes and scenery are drafted.
SCENE_SIDE = 800


@dataclass(frozen=True, eq=False)
class Scene:
    photo: Image  # upright
    frame: View  # what the drawing shows, in its exact proportions
    view: View  # the frame at the scale at which it is drafted
    image: Image  # the frame's pixels, with the light corrected
    figure: Mask  # what is drawn: the sitters, or the whole photo when it has scenery
    has_scenery: bool
    sitters: list[Sitter]  # largest first
    faces: list[Face]  # theirs, in the photo's pixels

    def opacity(self, canvas: View) -> Image:
        return np.asarray(255 * ramp(canvas.take(blur(self.figure, 1), self.view), 0.4, 0.6), np.uint8)


def set_scene(picture: Image, options: Options) -> Scene:
    """`picture` is RGB or RGBA."""
    photo = _on_white(picture)
    faces, others = choose_faces(photo, options)
    if turns := quarter_turns(faces[0]):
        turn = _turning(photo, turns)
        faces, others = [face.moved(turn) for face in faces], [face.moved(turn) for face in others]
        picture, photo = np.rot90(picture, turns), np.ascontiguousarray(np.rot90(photo, turns))

    everyone = faces + others
    sitters = [study_sitter(photo, face, [other for other in everyone if other is not face]) for face in faces]
    has_scenery = options.backdrop == "photo"
    whole = View.whole(photo).box
    box = portrait_box(sitters, whole, has_scenery) if options.frame == "portrait" else whole
    view = View.of_box(box, min(sitters[0].view.scale, SCENE_SIDE / max(box[2:] - box[:2])))
    sitters = [sitter.within(view.box) for sitter in sitters]
    image = sitters[0].light.corrected(view.take(photo))

    # The mask of whole bodies cannot tell one person from another, so it is no use when someone is left out.
    whole_bodies = len(sitters) > 1 or (options.frame == "original" and not others)
    figure = np.ones(view.shape, np.float32) if has_scenery else _people(image, view, sitters, whole_bodies)
    if picture.shape[2] == 4 and not has_scenery:
        figure = np.minimum(figure, view.take(np.ascontiguousarray(picture[..., 3])) / np.float32(255))
    frame = view if options.frame == "portrait" else View.whole(photo)
    return Scene(photo, frame, view, image, np.minimum(figure, panel(view, whole)), has_scenery, sitters, faces)


def _people(image: Image, view: View, sitters: list[Sitter], whole_bodies: bool) -> Mask:
    masks = [view.take(sitter.person, sitter.view) * panel(view, sitter.view.box) for sitter in sitters]
    if whole_bodies:
        masks.append(people_mask(image, [sitter.face.moved(sitter.view.to(view)) for sitter in sitters]))
    return np.asarray(np.max(masks, axis=0))


def _on_white(picture: Image) -> Image:
    if picture.shape[2] == 3:
        return np.ascontiguousarray(picture)
    ink = cv2.multiply(255 - picture[..., :3], np.repeat(picture[..., 3:], 3, axis=2), scale=1 / 255)
    return np.asarray(255 - ink)


def _turning(photo: Image, turns: int) -> Array:
    """The transform of points that goes with `np.rot90(photo, turns)`."""
    last_x, last_y = photo.shape[1] - 1, photo.shape[0] - 1
    matrices = {1: [[0, 1, 0], [-1, 0, last_x]], 2: [[-1, 0, last_x], [0, -1, last_y]], 3: [[0, -1, last_y], [1, 0, 0]]}
    return np.array(matrices[turns % 4], np.float64)
