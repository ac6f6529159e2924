"""What is to be drawn: who, in what frame, and against what."""

from dataclasses import dataclass

import cv2
import numpy as np

from synthesis.arrays import Array, Image, Mask
from synthesis.errors import NoFaceError, OptionError, ProfileError
from synthesis.face.detection import faces_near, find_faces, find_largest_face, is_profile
from synthesis.face.landmarks import Face
from synthesis.face.person import people_mask
from synthesis.face.sitter import Sitter, study_sitter
from synthesis.fields import blur, ramp
from synthesis.framing import portrait_box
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
    faces, others = _choose_faces(photo, options)
    # A head may lean a long way, but a photo in which it lies past the diagonal is on its side.
    turns = round(faces[0].roll / 90) if abs(faces[0].roll) > 58 else 0
    if turns:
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

    figure = np.ones(view.shape, np.float32) if has_scenery else _people(image, view, sitters, options)
    if picture.shape[2] == 4 and not has_scenery:
        figure = np.minimum(figure, view.take(np.ascontiguousarray(picture[..., 3])) / np.float32(255))
    frame = view if options.frame == "portrait" else View.whole(photo)
    return Scene(photo, frame, view, image, np.minimum(figure, _panel(view, whole)), has_scenery, sitters, faces)


def _choose_faces(photo: Image, options: Options) -> tuple[list[Face], list[Face]]:
    """Those to draw, largest first, and the others."""
    if options.face is None and options.frame == "portrait":
        largest = find_largest_face(photo)
        if largest and not is_profile(largest):
            return [largest], faces_near(photo, largest)
    found = find_faces(photo)
    if not found:
        raise NoFaceError
    wanted = found
    if options.face not in (None, "all"):
        number = int(options.face or 0)
        if number > len(found):
            raise OptionError(f"there is no face {number}: the photo has {len(found)}, counted from 1 on the left")
        roll = np.radians(90 * round(found[0].roll / 90))
        wanted = [sorted(found, key=lambda face: face.centre @ (np.cos(roll), np.sin(roll)))[number - 1]]
    faces = [face for face in wanted if not is_profile(face)]
    if not faces:
        raise ProfileError
    if options.face is None and options.frame == "portrait":
        faces = faces[:1]
    return faces, [face for face in found if face not in faces]


def _people(image: Image, view: View, sitters: list[Sitter], options: Options) -> Mask:
    figure = np.max([view.take(sitter.person, sitter.view, outside=0) for sitter in sitters], axis=0)
    studied = np.max([view.take(np.ones_like(sitter.person), sitter.view, outside=0) for sitter in sitters], axis=0)
    if options.frame == "original" or len(sitters) > 1:
        return np.asarray(
            np.maximum(
                figure,
                people_mask(image, [sitter.face.moved(sitter.view.to(view)) for sitter in sitters]) * (studied < 1),
            )
        )
    return np.asarray(view.take(sitters[0].person, sitters[0].view))


def _panel(view: View, photo_box: Array) -> Mask:
    """Where the frame has real pixels. Where it runs past the photo, the drawing ends in a rounded panel."""
    margin = 60
    corners = (photo_box.reshape(2, 2) - view.box[:2]) * view.scale
    corners = np.where(
        np.abs(corners - np.clip(corners, 2, np.array(view.shape[::-1]) - 2)) > 0, [[-999], [9999]], corners
    )
    (left, top), (right, bottom) = (corners + margin).astype(int).tolist()
    real = np.zeros((view.height + 2 * margin, view.width + 2 * margin), np.float32)
    cv2.rectangle(real, (left, top), (right, bottom), 1, -1)
    return ramp(blur(real, 16), 0.44, 0.52)[margin:-margin, margin:-margin]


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
