"""The default caricature of a scene. People are measured as they are, and then carried along their warps."""

from dataclasses import replace
from functools import reduce
from weakref import WeakKeyDictionary

import cv2
import numpy as np

from synthesis.analysis import Analysis
from synthesis.caricature.carrying import CarriedSitter, Carrier
from synthesis.caricature.exaggeration import Exaggeration, room_for
from synthesis.caricature.files import open_artist
from synthesis.caricature.traits.choosing import pushes_for, standing_out
from synthesis.caricature.traits.fitting import Room
from synthesis.caricature.traits.measures import Reading, read
from synthesis.caricature.traits.plan import Plan
from synthesis.caricature.traits.warps import trait_warps
from synthesis.corrections import Corrections
from synthesis.imaging.arrays import Image
from synthesis.imaging.fields import blur, grown
from synthesis.imaging.view import View
from synthesis.options import Options
from synthesis.scene.choice import corrections_of
from synthesis.scene.composition import Scene, drafted, set_scene
from synthesis.scene.group import Group
from synthesis.scene.line_up import face_in_photo
from synthesis.sitter.crop import Sitter
from synthesis.sitter.description import measure

HALO = 4  # pixels round a figure, which go with it
STRIP_CELLS, FAINT_STEP = 48, 8  # From each cell of a plain strip to the next, no colour changes by more.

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


def caricature_scene(analysis: Analysis, group: Group, options: Options) -> tuple[Scene, list[CarriedSitter]]:
    """The scene, and what carries the measurements of each of its sitters."""
    manner, asked = open_artist(options.artist).manner, dict(options.traits)
    plans = {}
    for number, reading in readings_of(analysis, group, options).items():
        levels = dict.fromkeys(standing_out(reading, manner), 1.0)
        # In a group, a trait is steered only on those in whom it stands out.
        steered = {name: level for name, level in asked.items() if name in levels or len(group.subjects) == 1}
        pushes = pushes_for(reading, manner, steered | levels | steered)
        plans[number] = Plan(reading, pushes, options.caricature, manner.habits)
    return (_heads_alone if options.body else _in_place)(group, plans, options)


def _heads_alone(group: Group, plans: dict[int, Plan], options: Options) -> tuple[Scene, list[CarriedSitter]]:
    """People who are given small bodies leave the photo, so neither its edges nor their neighbours are in the way."""
    scene, carried = set_scene(group, options), []
    for number, sitter in enumerate(scene.sitters):
        warps = trait_warps(face_in_photo(sitter), plans[number]) if number in plans else []
        carried.append(CarriedSitter(Exaggeration(warps), sitter, _pushes(plans, number)))
    return replace(scene, sitters=[each.sitter for each in carried]), carried


def _in_place(group: Group, plans: dict[int, Plan], options: Options) -> tuple[Scene, list[CarriedSitter]]:
    """Only a figure that is drawn against a plain ground can outgrow its photo."""
    is_confined = options.style == "photo" or options.effective_background == "photo" or options.frame == "original"
    warps = []
    for number, plan in plans.items():
        face, whole = group.faces[number], View.whole(group.photo)
        room = Room(room_for(group.sitters[number], whole.box), options.frame != "original", _is_plain(group.photo[:2]))
        others = [other for other in group.faces + group.others if other is not face]
        warps += trait_warps(face, plan, room if is_confined else None, others)
    caricature = Exaggeration(warps)
    scene = set_scene(replace(group, caricature=caricature), options, complete=options.style != "photo")
    view = drafted(scene.viewport.drafted_box, scene.sitters[0])
    carried = [
        CarriedSitter(caricature, sitter, _pushes(plans, number), view.box)
        for number, sitter in enumerate(scene.sitters)
    ]
    carrier, sitters = Carrier(caricature, scene.view, view), [each.sitter for each in carried]
    image = carrier.picture(scene.image)
    scene = replace(
        scene,
        exaggeration=caricature,
        view=view,
        image=_before_scenery(image, view, scene, sitters) if scene.has_scenery else image,
        figure=carrier.picture(scene.figure),
        photographed=carrier.picture(scene.photographed),
        sitters=sitters,
        faces=[caricature.face(face) for face in scene.faces],
    )
    return scene, carried


def _is_plain(strip: Image) -> bool:
    row = cv2.resize(strip, (STRIP_CELLS, 1), interpolation=cv2.INTER_AREA).astype(int)
    return bool(np.abs(np.diff(row, axis=1)).max() <= FAINT_STEP)


def _pushes(plans: dict[int, Plan], number: int) -> dict[str, float]:
    return plans[number].pushes if number in plans else {}


def _before_scenery(warped: Image, view: View, plain: Scene, sitters: list[Sitter]) -> Image:
    """The scenery stays as it is, but for what a narrower figure uncovers."""
    people = reduce(cv2.max, (view.take(each.person, each.view, outside=0) for each in plain.sitters + sitters))
    people = blur(grown((people > 0.3).astype(np.float32), HALO), HALO / 2)
    return cv2.blendLinear(warped, view.take(plain.image, plain.view), people, 1 - people)
