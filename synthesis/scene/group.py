"""The people of a drawing: found in the photo, turned upright, and exaggerated for a caricature."""

from dataclasses import dataclass, replace

import numpy as np

from synthesis.analysis import Analysis, quarter_turns
from synthesis.caricature.carrying import CarriedSitter
from synthesis.caricature.exaggeration import NO_EXAGGERATION, Exaggeration, exaggeration_of
from synthesis.face.landmarks import Face
from synthesis.imaging.arrays import Array, Image
from synthesis.imaging.view import View
from synthesis.latest import Latest
from synthesis.options import Options
from synthesis.scene.choice import choose_faces, choose_subjects
from synthesis.sitter.crop import Sitter
from synthesis.sitter.light import shared_light


@dataclass(frozen=True, eq=False)
class Group:
    photo: Image  # upright, on white, and never warped
    alpha: Image | None  # of a photo that is a cut-out
    sitters: list[Sitter]  # largest first
    faces: list[Face]  # theirs, in the photo's pixels
    others: list[Face]  # of the people who are not sitters
    subjects: list[int]  # which of the sitters a caricature exaggerates
    latest: Latest  # of the steps that set their scene
    exaggeration: Exaggeration = NO_EXAGGERATION  # which `sitters` and `faces` have been through
    caricature: Exaggeration = NO_EXAGGERATION  # which they go through once they are framed and measured

    def as_drawn(self, sitters: list[Sitter]) -> list[Sitter]:
        """What the frame has to hold."""
        return [CarriedSitter(self.caricature, each).sitter for each in sitters] if self.caricature.warps else sitters


def find_group(analysis: Analysis, options: Options) -> Group:
    picture, photo = analysis.picture, analysis.on_white
    faces, others = choose_faces(analysis, options)
    asked_for = choose_subjects(analysis, options) if options.caricature else []
    subjects = [number for number, face in enumerate(faces) if face in asked_for]
    # Only a portrait of one person is turned to suit them alone.
    if turns := analysis.turns if options.frame == "original" else quarter_turns(faces):
        turn = _turning(photo, turns)
        faces, others = [face.moved(turn) for face in faces], [face.moved(turn) for face in others]
        picture, photo = np.rot90(picture, turns), np.ascontiguousarray(np.rot90(photo, turns))
    sitters = [analysis.sitter(photo, face, [other for other in faces + others if other is not face]) for face in faces]
    if len(sitters) > 1:
        lights = shared_light([sitter.light for sitter in sitters], [face.size for face in faces])
        sitters = [sitter.in_light(light, photo) for sitter, light in zip(sitters, lights, strict=True)]
    alpha = np.ascontiguousarray(picture[..., 3]) if analysis.is_cut_out else None
    # Several sitters are made anew each time, in their shared light, so nothing made of them would serve again.
    latest = analysis.stages.latest if len(sitters) == 1 else Latest()
    return Group(photo, alpha, sitters, faces, others, subjects, latest)


def exaggerate(group: Group, options: Options) -> Group:
    subjects = {group.faces[number]: group.sitters[number] for number in group.subjects}
    exaggeration = exaggeration_of(subjects, group.faces + group.others, View.whole(group.photo).box, options)
    faces = [exaggeration.face(face) for face in group.faces]
    sitters = [exaggeration.sitter(sitter, face) for sitter, face in zip(group.sitters, faces, strict=True)]
    return replace(group, sitters=sitters, faces=faces, exaggeration=exaggeration)


def _turning(photo: Image, turns: int) -> Array:
    """The transform of points that goes with `np.rot90(photo, turns)`."""
    last_x, last_y = photo.shape[1] - 1, photo.shape[0] - 1
    matrices = {1: [[0, 1, 0], [-1, 0, last_x]], 2: [[-1, 0, last_x], [0, -1, last_y]], 3: [[0, -1, last_y], [1, 0, 0]]}
    return np.array(matrices[turns % 4], np.float64)
