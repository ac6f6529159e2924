"""The default caricature of a scene. People are measured as they are, and then carried along their warps."""

from dataclasses import replace
from weakref import WeakKeyDictionary

import cv2
import numpy as np

from synthesis.analysis import Analysis
from synthesis.caricature.carrying import CarriedSitter, Carrier
from synthesis.caricature.exaggeration import Exaggeration, room_for
from synthesis.caricature.files import open_artist
from synthesis.caricature.traits.choosing import pushes_for, standing_out
from synthesis.caricature.traits.measures import Reading, read
from synthesis.caricature.traits.warps import trait_warps
from synthesis.corrections import Corrections
from synthesis.imaging.fields import blur, grown
from synthesis.imaging.view import View
from synthesis.options import Options
from synthesis.scene.choice import corrections_of
from synthesis.scene.composition import Scene
from synthesis.scene.group import Group
from synthesis.sitter.crop import Sitter
from synthesis.sitter.description import measure

HALO = 4  # pixels round a figure, which go with it

# An analysis keeps its last sitter, whose reading then serves for every strength.
_readings: WeakKeyDictionary[Sitter, dict[tuple[str, ...], Reading]] = WeakKeyDictionary()


def readings_of(analysis: Analysis, group: Group, options: Options) -> dict[int, Reading]:
    """Of each subject, by their place in the group. What the user leaves out is no trait of theirs."""
    corrections, readings = corrections_of(analysis, options), {}
    for number in group.subjects:
        sitter, without = group.sitters[number], corrections[number].without
        known = _readings.setdefault(sitter, {})
        if without not in known:
            known[without] = read(measure(sitter, Corrections(without=without)))
        readings[number] = known[without]
    return readings


def with_caricature(analysis: Analysis, group: Group, options: Options) -> Group:
    """Only a figure that is drawn against a plain ground can outgrow its photo."""
    manner, asked, warps = open_artist(options.artist).manner, dict(options.traits), []
    is_confined = options.style == "photo" or options.effective_background == "photo" or options.frame == "original"
    for number, reading in readings_of(analysis, group, options).items():
        face, levels = group.faces[number], dict.fromkeys(standing_out(reading, manner), 1.0)
        # In a group, a trait is steered only on those in whom it stands out.
        steered = {name: level for name, level in asked.items() if name in levels or len(group.subjects) == 1}
        pushes = pushes_for(reading, manner, steered | levels | steered)
        room = room_for(group.sitters[number], View.whole(group.photo).box) if is_confined else None
        others = [other for other in group.faces + group.others if other is not face]
        warps += trait_warps(face, reading, pushes, options.caricature, room, others)
    return replace(group, caricature=Exaggeration(warps))


def caricatured(scene: Scene, caricature: Exaggeration) -> tuple[Scene, list[CarriedSitter]]:
    """`scene` is of the people as they are, in a frame that holds their caricatures."""
    carried = [CarriedSitter(caricature, sitter) for sitter in scene.sitters]
    carrier = Carrier(caricature, scene.view, scene.view)
    image, sitters = carrier.picture(scene.image), [each.sitter for each in carried]
    if scene.has_scenery:
        # The scenery stays as it is, but for what a narrower figure uncovers.
        people = np.zeros(scene.view.shape, np.float32)
        for sitter in scene.sitters + sitters:
            people = np.maximum(people, scene.view.take(sitter.person, sitter.view, outside=0))
        people = blur(grown((people > 0.3).astype(np.float32), HALO), HALO / 2)
        image = cv2.blendLinear(image, scene.image, people, 1 - people)
    return replace(
        scene,
        exaggeration=caricature,
        image=image,
        figure=carrier.picture(scene.figure),
        photographed=carrier.picture(scene.photographed),
        sitters=sitters,
        faces=[caricature.face(face) for face in scene.faces],
    ), carried
